// Guards the built-ins that can draw a conclusion from a value without touching any Proxy trap.
'use strict';
const kernel = require('kernel');
const { wrap } = require('language/wrapping');

const { apply, construct } = Reflect;
const { unknowns } = kernel;

function notice(value) {
  const facts = typeof value === 'function' && unknowns.get(value);
  if (facts) require('unknown/value').assume(facts, `Assumes a value for ${facts.label}, which is unknown`);
  return value;
}

function noticeAll(values) {
  for (let index = 0; index < values.length; index++) notice(values[index]);
}

/** `inspect` gets the receiver and the arguments, and may change the latter. */
function guard(owner, names, inspect) {
  wrap(owner, names, (method, receiver, args) => (inspect(receiver, args), apply(method, receiver, args)));
}

const byArguments = (_, args) => noticeAll(args);
const byKey = (_, args) => notice(args[0]);
const byResults = (_, args) => {
  const callback = args[0];
  if (typeof callback !== 'function') return;
  args[0] = function (...inputs) {
    return notice(apply(callback, this, inputs));
  };
};
const { isArray } = Array;
const PREDICATES = 'every filter find findIndex findLast findLastIndex flatMap some';

guard(Array.prototype, 'includes indexOf lastIndexOf flat join sort toSorted', (receiver, args) => {
  noticeAll(args);
  if (isArray(receiver) && !kernel.proxyTarget(receiver)) noticeAll(receiver);
});
guard(Array.prototype, PREDICATES, byResults);
guard(globalThis.Iterator?.prototype ?? {}, PREDICATES, byResults);
guard(Array, 'isArray', byArguments);
guard(ArrayBuffer, 'isView', byArguments);
guard(Error, 'isError', byArguments);
guard(Number, 'isFinite isInteger isNaN isSafeInteger', byArguments);
guard(Object, 'is', byArguments);
guard(JSON, 'stringify', (_, args) => {
  const [, replacer] = args;
  noticeAll(args);
  if (replacer == null) args[1] = (_key, value) => notice(value);
});
guard(Map.prototype, 'delete get has set', byKey);
guard(Set.prototype, 'add delete has', byKey);
kernel.define(
  globalThis,
  'Boolean',
  new Proxy(Boolean, {
    apply: (target, _, args) => target(notice(args[0])),
    construct: (target, args, newTarget) => construct(target, [notice(args[0])], newTarget),
  }),
);
