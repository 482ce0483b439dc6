// What an object is called when it is printed, judged by its prototype chain.
'use strict';
const kernel = require('kernel');
const { hasOwn } = require('language/intrinsics');

const { getOwnPropertyDescriptor, getPrototypeOf } = Object;

const LANGUAGE_CLASS =
  /^(Object|Function|Number|Boolean|String|Symbol|BigInt|Date|Promise|RegExp|Proxy|Iterator|DataView|FinalizationRegistry|(Weak)?(Map|Set)|WeakRef|ArrayBuffer|(Aggregate|Eval|Range|Reference|Syntax|Type|URI)?Error|((Big)?(Int|Uint)|Float)\d+(Clamped)?Array|Array)$/;

const ownConstructor = (object) => getOwnPropertyDescriptor(object, 'constructor')?.value;

/** @type {(prototype: object) => boolean} */
function belongsToLanguage(prototype) {
  const constructor = ownConstructor(prototype);
  return typeof constructor === 'function' && LANGUAGE_CLASS.test(constructor.name);
}

/** @type {(value: object, constructor: unknown) => boolean} */
function isInstance(value, constructor) {
  try {
    return value instanceof constructor;
  } catch {
    return false;
  }
}

/** The nearest named class that `value` is an instance of. @type {(value: object) => string | undefined} */
function className(value) {
  for (let holder = value; holder !== null && !kernel.isUnknown(holder); holder = getPrototypeOf(holder)) {
    const constructor = ownConstructor(holder);
    if (kernel.isUnknown(constructor)) return kernel.describe(constructor);
    if (constructor && constructor.name !== '' && isInstance(value, constructor)) return String(constructor.name);
  }
  return undefined;
}

/** @type {(object: object) => boolean} */
const isNamespace = (object) =>
  getPrototypeOf(object) === null && !Object.isExtensible(object) && object[Symbol.toStringTag] === 'Module';

/** The object behind any number of proxies, or null if one is revoked. @type {(value: object) => object | null} */
function behindProxies(value) {
  while (!kernel.isUnknown(value) && kernel.brand(value) === 'Proxy') {
    try {
      Array.isArray(value);
    } catch {
      return null;
    }
    value = kernel.proxyTarget(value);
  }
  return value;
}

/** Whether `%s` uses the object's own conversion to a string. @type {(value: object) => boolean} */
function convertsItself(value) {
  const target = behindProxies(value);
  if (target === null) return false;
  const methods = ['toString', Symbol.toPrimitive].filter((key) => typeof target[key] === 'function');
  for (let holder = target; holder !== null; holder = getPrototypeOf(holder)) {
    if (methods.some((key) => hasOwn(holder, key))) return holder === target || !belongsToLanguage(holder);
  }
  return false;
}

/** The `Symbol.toStringTag` worth showing beside the name, or ''. */
function visibleTag(value, name, showHidden) {
  const tag = value[Symbol.toStringTag];
  if (typeof tag !== 'string' || tag === name) return '';
  const own = getOwnPropertyDescriptor(value, Symbol.toStringTag);
  return own && (showHidden || own.enumerable) ? '' : tag;
}

/** `Name(size) [tag]`. A null `name` means no prototype, and `kind` stands in for it. */
function title({ name, tag }, kind, size = '') {
  if (name === null) return `[${kind}${size}: null prototype]${tag && tag !== kind ? ` [${tag}]` : ''}`;
  return name + size + (tag && !nameImpliesTag(name, tag) ? ` [${tag}]` : '');
}

/** Node 22 and 24 leave out a tag that the name holds, if the name ends there or goes on with a capital. */
function nameImpliesTag(name, tag) {
  const at = kernel.node === 22 || kernel.node === 24 ? name.indexOf(tag) : -1;
  const following = name[at + tag.length];
  return at >= 0 && (following === undefined || following !== following.toLowerCase());
}

module.exports = {
  behindProxies,
  belongsToLanguage,
  className,
  convertsItself,
  isInstance,
  isNamespace,
  title,
  visibleTag,
};
