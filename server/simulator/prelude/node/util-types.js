// `util.types`: tests of what an object really is, whatever its prototype says.
'use strict';
const kernel = require('kernel');

const BOXES = 'Number String Boolean Symbol BigInt';
const TYPED_ARRAYS =
  'Uint8Array Uint8ClampedArray Uint16Array Uint32Array Int8Array Int16Array Int32Array Float16Array Float32Array Float64Array BigInt64Array BigUint64Array';
const SELF_NAMED = `ArrayBuffer SharedArrayBuffer DataView Date Map Set WeakMap WeakSet Promise Proxy RegExp ${TYPED_ARRAYS}`;

const brandsOf = {
  AnyArrayBuffer: ['ArrayBuffer', 'SharedArrayBuffer'],
  ArgumentsObject: ['Arguments'],
  ArrayBufferView: ['DataView', ...TYPED_ARRAYS.split(' ')],
  AsyncFunction: ['AsyncFunction', 'AsyncGeneratorFunction'],
  BoxedPrimitive: BOXES.split(' '),
  CryptoKey: [],
  External: [],
  GeneratorFunction: ['GeneratorFunction', 'AsyncGeneratorFunction'],
  GeneratorObject: ['Generator', 'AsyncGenerator'],
  KeyObject: [],
  MapIterator: ['Map Iterator'],
  ModuleNamespaceObject: ['Module'],
  NativeError: ['Error'],
  SetIterator: ['Set Iterator'],
  TypedArray: TYPED_ARRAYS.split(' '),
};
for (const brand of SELF_NAMED.split(' ')) brandsOf[brand] = [brand];
for (const brand of BOXES.split(' ')) brandsOf[`${brand}Object`] = [brand];

for (const [name, brands] of Object.entries(brandsOf)) {
  module.exports[`is${name}`] = (value) => {
    if (kernel.isUnknown(value)) return kernel.unknown(`util.types.is${name}()`);
    if (name === 'GeneratorObject' && require('language/async-generator').isGenerator(value)) return true;
    return Object(value) === value && brands.includes(kernel.brand(value));
  };
}
