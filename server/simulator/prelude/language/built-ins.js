// The built-in methods that would show the splices, or where the engine's own would be told from V8's.
'use strict';
const native = require('native');
const kernel = require('kernel');

const { toString } = Function.prototype;
kernel.define(
  Function.prototype,
  'toString',
  {
    toString() {
      const text = Reflect.apply(toString, this, []);
      if (text.endsWith('[native code]\n}')) {
        kernel.inexact("The source of the runtime's own functions is not predicted");
        return `function ${this.name}() { [native code] }`;
      }
      return (text.includes('$ll') && native.original(text)) || text;
    },
  }.toString,
);

const { sort, toSorted } = Array.prototype;
const sorting = {
  sort(comparator) {
    if (typeof comparator !== 'function' || !Array.isArray(this)) return Reflect.apply(sort, this, [comparator]);
    return require('language/sorting').sort(this, comparator, sort);
  },
  toSorted(comparator) {
    if (typeof comparator !== 'function' || !Array.isArray(this)) return Reflect.apply(toSorted, this, [comparator]);
    return require('language/sorting').sort([...this], comparator, sort);
  },
};
for (const name in sorting) kernel.define(Array.prototype, name, sorting[name]);
