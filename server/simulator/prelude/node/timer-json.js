// A real timer that waits is part of a circular list, which `JSON.stringify` refuses.
'use strict';
const kernel = require('kernel');
const { Timeout } = require('node/timers');

Object.defineProperty(Object.getPrototypeOf(Timeout.prototype), 'toJSON', {
  get: () => kernel.assume('Assumes that this timer can be turned into JSON, but one that waits is circular'),
});
