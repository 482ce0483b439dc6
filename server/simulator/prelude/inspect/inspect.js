// Prints any value as Node does: walks it, minding depth, cycles, proxies and custom inspectors.
'use strict';
const kernel = require('kernel');
const { arrange } = require('inspect/layout');
const { behindProxies, belongsToLanguage, className, isNamespace, title, visibleTag } = require('inspect/names');
const primitives = require('inspect/primitives');
const { shapeOf } = require('inspect/shapes');

const { counted, defaultOptions, escapeText, inexactInNode10, isObject, primitiveText, quote } = primitives;
const { getOwnPropertyDescriptor, getPrototypeOf } = Object;
const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const VERSION = kernel.node || 26;
const SAME_IN_NODE_10 = /^(Object|Array|Function|Map|Set|Promise|Date|RegExp)$/;

const unpainted = (text) => text;

function ownKeys(object, showHidden) {
  if (showHidden || isNamespace(object)) {
    return Reflect.ownKeys(object).filter((key) => showHidden || typeof key === 'string');
  }
  const symbols = Object.getOwnPropertySymbols(object);
  return Object.keys(object).concat(symbols.filter((key) => getOwnPropertyDescriptor(object, key).enumerable));
}

/** With `showHidden`, the data and accessors of the program's three nearest prototypes, as `[key, descriptor]`. */
function inheritedProperties(object) {
  const found = [];
  const taken = new Set(Reflect.ownKeys(object)).add('constructor');
  let holder = getPrototypeOf(object);
  for (let left = 3; left > 0 && holder !== null && !belongsToLanguage(holder); left--) {
    for (const key of Reflect.ownKeys(holder)) {
      const descriptor = getOwnPropertyDescriptor(holder, key);
      if (!taken.has(key) && typeof descriptor.value !== 'function') found.push([key, descriptor]);
      taken.add(key);
    }
    holder = getPrototypeOf(holder);
  }
  return found;
}

/** The state of one call to `inspect`. */
class Printer {
  constructor(options) {
    this.options = options;
    this.paint = options.stylize ?? (options.colors ? require('inspect/colors').paint : unpainted);
    this.indent = 0;
    /** The objects being printed, outermost first. */
    this.ancestors = [];
    this.lastOpenedLevel = 0;
    /** The number of each object that a cycle leads back to. */
    this.references = new Map();
  }

  get levelsLeft() {
    return (this.options.depth ?? Infinity) - this.ancestors.length;
  }

  sizeLabel(size) {
    return VERSION === 10 ? '' : `(${size})`;
  }

  nested(extraIndent, print) {
    this.indent += extraIndent;
    try {
      return print();
    } finally {
      this.indent -= extraIndent;
    }
  }

  child(value, extraIndent = 2) {
    return isObject(value) || typeof value === 'string'
      ? this.nested(extraIndent, () => this.print(value))
      : this.primitive(value);
  }

  arrange(entries, frame) {
    const height = this.lastOpenedLevel - this.ancestors.length;
    return arrange(entries, { head: '', ...frame }, this.indent, height, this.options);
  }

  primitive(value, paint = this.paint) {
    const { breakLength, compact, maxStringLength, numericSeparator } = this.options;
    if (typeof value !== 'string') {
      return paint(primitiveText(value, numericSeparator), value === null ? 'null' : typeof value);
    }
    const text = value.slice(0, maxStringLength);
    const rest = text.length < value.length ? `... ${counted(value.length - text.length, 'more character')}` : '';
    const splits = compact !== true && text.length > Math.max(16, breakLength - this.indent - 4);
    if (!splits) return paint(quote(text), 'string') + rest;
    const lines = text.split(/(?<=\n)/).map((line) => paint(quote(line), 'string'));
    return lines.join(` +\n${' '.repeat(this.indent + 2)}`) + rest;
  }

  print(value, hints) {
    if (!isObject(value)) return this.primitive(value);
    if (kernel.isUnknown(value)) return kernel.describe(value);
    if (kernel.brand(value) !== 'Proxy') return this.target(value, value, hints);

    const target = behindProxies(value);
    if (target === null) return this.paint('<Revoked Proxy>', 'special');
    if (kernel.isUnknown(target)) return kernel.describe(target);
    const inner = kernel.proxyTarget(value);
    if (VERSION === 10) inexactInNode10();
    if (this.options.showProxy) kernel.inexact("A proxy's handler is not shown in predicted text");
    if (VERSION < 26 && inner !== target) kernel.assume('Printing a proxy of a proxy runs none of its traps');
    return this.target(target, value, hints);
  }

  /** Prints `object`, which the program knows as `receiver`: itself or a proxy of it. */
  target(object, receiver, hints) {
    const custom = this.custom(object, receiver);
    if (custom !== undefined) return custom;
    let text = this.ancestors.includes(object) ? this.cycle(object) : this.object(object, hints);
    for (let layer = receiver; VERSION >= 26 && layer !== object; layer = kernel.proxyTarget(layer)) {
      text = this.paint('Proxy(', 'special') + text + this.paint(')', 'special');
    }
    return text;
  }

  custom(object, receiver) {
    if (!this.options.customInspect) return undefined;
    const method = object[CUSTOM];
    if (VERSION === 10 && !method && typeof object.inspect === 'function') inexactInNode10();
    if (typeof method !== 'function' || method === inspect) return undefined;
    if (getOwnPropertyDescriptor(object, 'constructor')?.value?.prototype === object) return undefined;
    const depth = this.options.depth === null ? null : this.levelsLeft;
    const result = Reflect.apply(method, receiver, [depth, { stylize: this.paint, ...this.options }, inspect]);
    if (result === receiver) return undefined;
    if (typeof result !== 'string') return this.print(result);
    return result.replace(/\n/g, `\n${' '.repeat(this.indent)}`);
  }

  cycle(object) {
    if (VERSION === 10) return '[Circular]';
    if (!this.references.has(object)) this.references.set(object, this.references.size + 1);
    return this.paint(`[Circular *${this.references.get(object)}]`, 'special');
  }

  /** The class name, null without a prototype, or else a sketch of the prototype chain. */
  nameOf(object, levelsLeft = this.levelsLeft) {
    const name = className(object);
    const prototype = getPrototypeOf(object);
    if (name !== undefined || prototype === null) return name ?? null;
    const kind = typeof object === 'function' ? 'Function' : kernel.brand(object);
    if (levelsLeft < 0) return `${kind} <Complex prototype>`;
    if (kernel.isUnknown(prototype)) return `${kind} <${kernel.describe(prototype)}>`;
    const sketch = this.nameOf(prototype, levelsLeft - 1);
    return `${kind} <${sketch ?? inspect(prototype, { ...this.options, customInspect: false, depth: -1 })}>`;
  }

  object(object, { withoutBytes } = {}) {
    const { showHidden, sorted, compact } = this.options;
    const name = this.nameOf(object);
    const identity = { name, tag: visibleTag(object, name, showHidden) };
    const allKeys = ownKeys(object, showHidden);
    const shape = shapeOf(this, object, identity, allKeys, withoutBytes);
    const { keys = allKeys, open = '{', close = '}', list } = shape;
    const inherited = showHidden && this.levelsLeft >= 0 && name !== null ? inheritedProperties(object) : [];
    if (VERSION === 10) this.checkNode10(shape, identity, keys);
    if (showHidden && (object === Math || object === JSON || belongsToLanguage(object))) {
      kernel.inexact('The hidden properties of a built-in object differ between engines');
    }
    if (shape.alone !== undefined && keys.length + inherited.length === 0) return shape.alone;
    if (this.levelsLeft < 0) {
      const label = title(identity, shape.kind);
      return shape.tooDeep ?? this.paint(name === null ? label : `[${label}]`, 'special');
    }

    this.lastOpenedLevel = this.ancestors.push(object);
    try {
      const items = shape.entries?.() ?? [];
      const properties = keys.map((key) => this.property(object, key, Boolean(list)));
      for (const [key, descriptor] of inherited) {
        const text = this.property(object, key, false, descriptor);
        properties.push(this.options.colors ? `\x1b[2m${text}\x1b[22m` : text);
      }
      const order = sorted === true ? undefined : sorted;
      const entries = items.concat(sorted && list ? properties.sort(order) : properties);
      if (sorted && !list) entries.sort(order);

      const frame = { head: shape.head ?? '', open, close, list };
      if (this.references.has(object)) {
        const reference = this.paint(`<ref *${this.references.get(object)}>`, 'special');
        const part = compact === true ? 'open' : 'head';
        frame[part] = frame[part] ? `${reference} ${frame[part]}` : reference;
      }
      return this.arrange(entries, frame);
    } finally {
      this.ancestors.pop();
    }
  }

  checkNode10({ kind, head }, { name, tag }, keys) {
    const unusual = name === null || tag || name.includes('<') || (kind !== 'Object' && name !== kind);
    const crowded = keys.length > 0 && head !== undefined;
    if (unusual || crowded || this.options.showHidden || !SAME_IN_NODE_10.test(kind)) inexactInNode10();
  }

  keyText(key, enumerable) {
    if (typeof key === 'symbol') {
      const text = this.paint(escapeText(String(key)), 'symbol');
      return VERSION >= 24 && enumerable ? text : `[${text}]`;
    }
    if (key === '__proto__' && VERSION !== 10 && enumerable) return "['__proto__']";
    const text = /^[a-z_]\w*$/i.test(key) ? this.paint(key, 'name') : this.paint(quote(key), 'string');
    if (enumerable) return text;
    return VERSION >= 24 ? `[${text}]` : `[${escapeText(key)}]`;
  }

  property(object, key, inList, descriptor) {
    try {
      descriptor ??= getOwnPropertyDescriptor(object, key) ?? { value: object[key], enumerable: true };
    } catch {
      // Only an export that its module has not reached yet throws here.
      return `${this.keyText(key, true)}: ${this.paint('<uninitialized>', 'special')}`;
    }
    const hanging = this.options.compact === true && !inList;
    const text = this.propertyValue(object, key, hanging ? 3 : 2, descriptor);
    const tooLong = hanging && !descriptor.get && require('inspect/width').width(text) > this.options.breakLength;
    return `${this.keyText(key, descriptor.enumerable)}:${tooLong ? `\n${' '.repeat(this.indent + 3)}` : ' '}${text}`;
  }

  propertyValue(object, key, extraIndent, { value, get, set } = getOwnPropertyDescriptor(object, key)) {
    if (!get) return set ? this.paint('[Setter]', 'special') : this.child(value, extraIndent);
    const special = (text) => this.paint(text, 'special');
    const label = set ? '[Getter/Setter' : '[Getter';
    const { getters } = this.options;
    if (getters !== true && getters !== (set ? 'set' : 'get')) return special(`${label}]`);
    try {
      const result = Reflect.apply(get, object, []);
      if (isObject(result)) return `${special(`${label}]`)} ${this.child(result)}`;
      return `${special(`${label}:`)} ${this.child(result)}${special(']')}`;
    } catch (error) {
      return `${special(`${label}:`)} <Inspection threw (${VERSION >= 24 ? this.child(error) : error.message})>${special(']')}`;
    }
  }
}

/** Also takes the older `inspect(value, showHidden, depth, colors)`. @type {(value: unknown, options?: object) => string} */
function inspect(value, given, ...[depth, colors]) {
  const options = { ...defaultOptions };
  if (depth !== undefined) options.depth = depth;
  if (colors !== undefined) options.colors = colors;
  Object.assign(options, typeof given === 'boolean' ? { showHidden: given } : given);
  options.maxArrayLength ??= Infinity;
  options.maxStringLength ??= Infinity;
  if (options.depth === undefined) options.depth = Infinity;
  const text = new Printer(options).print(value);
  if (VERSION === 10 && (text.includes('\n') || options.compact !== true)) inexactInNode10();
  return text;
}

Object.defineProperties(inspect, {
  custom: { value: CUSTOM, enumerable: true },
  defaultOptions: {
    get: () => defaultOptions,
    set: (options) => {
      Object.assign(defaultOptions, options);
    },
  },
  colors: { get: () => require('inspect/colors').colors },
  styles: { get: () => require('inspect/colors').styles },
});

module.exports = { inspect };
