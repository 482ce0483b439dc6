// The private fields of timer handles, for programs that name one.
'use strict';
const { complete } = require('web/members');
const { Immediate, Timeout } = require('node/timers');

complete(Timeout.prototype, 'timeout');
complete(Immediate.prototype, 'immediate');
