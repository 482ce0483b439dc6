// Notes the use of functions whose last digit depends on the engine's maths library. Calling them costs nothing more.
'use strict';
const kernel = require('kernel');

const ROUGH =
  'acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 sin sinh tan tanh';

for (const name of ROUGH.split(' ')) {
  const rough = Math[name];
  kernel.lazy(Math, name, () => ((kernel.hasRoughNumbers = true), rough));
}
