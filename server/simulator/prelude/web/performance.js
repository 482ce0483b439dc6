// `performance`, on the virtual clock.
'use strict';
const kernel = require('kernel');

/** About how long a runtime has been up when the program starts. */
const START_MS = 25;
const UNMODELLED =
  'clearMarks clearMeasures eventLoopUtilization getEntries getEntriesByName getEntriesByType mark measure nodeTiming timeOrigin timerify timing';

const performance = kernel.unmodelled({ now: () => START_MS + kernel.now() }, 'performance', UNMODELLED);

module.exports = { performance: kernel.opaque(performance, 'performance') };
