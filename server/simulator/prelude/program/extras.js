// The parts of the prelude that are set up once the program is known.
'use strict';
const kernel = require('kernel');

module.exports = { load: () => require('language/slow-built-ins'), looksIntoRequire: () => kernel.node > 0 };
