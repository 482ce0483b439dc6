// `classList`, `dataset` and `style`: objects that read and write an element's attributes.
'use strict';
/* global DOMException */
const kernel = require('kernel');
const { DOMTokenList, liveList } = require('browser/dom/collections');
const { setAttribute } = require('browser/dom/edit');
const { asText, attribute, hasAttribute, read, unknownMember, words } = require('browser/dom/state');

const dashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const camel = (name) => name.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());

const owners = new WeakMap();
const classesOf = (element) => [...new Set(words(attribute(element, 'class')))];

function checkedTokens(method, values) {
  return values.map(String).map((token) => {
    const refuse = (reason, name) =>
      new DOMException(`Failed to execute '${method}' on 'DOMTokenList': The token provided ${reason}.`, name);
    if (token === '') throw refuse('must not be empty', 'SyntaxError');
    if (!/[ \t\n\f\r]/.test(token)) return token;
    throw refuse(`('${token}') contains HTML space characters, which are not valid in tokens`, 'InvalidCharacterError');
  });
}

function writeTokens(list, tokens) {
  const element = owners.get(list);
  if (tokens.length > 0 || hasAttribute(element, 'class'))
    setAttribute(element, 'class', [...new Set(tokens)].join(' '));
}

Object.assign(DOMTokenList.prototype, {
  contains(token) {
    return [...this].includes(`${token}`);
  },
  add(...tokens) {
    writeTokens(this, [...this, ...checkedTokens('add', tokens)]);
  },
  remove(...tokens) {
    const unwanted = checkedTokens('remove', tokens);
    writeTokens(
      this,
      [...this].filter((token) => !unwanted.includes(token)),
    );
  },
  toggle(value, force = undefined) {
    const [token] = checkedTokens('toggle', [value]);
    const isPresent = this.contains(token);
    const isWanted = force === undefined ? !isPresent : Boolean(force);
    if (isWanted !== isPresent) this[isWanted ? 'add' : 'remove'](token);
    return isWanted;
  },
  replace(...tokens) {
    const [from, to] = checkedTokens('replace', tokens);
    if (!this.contains(from)) return false;
    writeTokens(
      this,
      [...this].map((token) => (token === from ? to : token)),
    );
    return true;
  },
  toString() {
    return this.value;
  },
});
Object.defineProperty(DOMTokenList.prototype, 'value', {
  get() {
    return attribute(owners.get(this), 'class') ?? '';
  },
  set(value) {
    setAttribute(owners.get(this), 'class', asText(value));
  },
});

function classList(element) {
  const list = liveList(DOMTokenList, () => classesOf(element));
  owners.set(list, element);
  return list;
}

function dataset(element) {
  const nameOf = (key) => `data-${dashed(key)}`;
  const has = (key) => typeof key === 'string' && hasAttribute(element, nameOf(key));
  const write = (key, value) => {
    setAttribute(element, nameOf(key), value);
    return true;
  };
  return new Proxy(Object.create({ [Symbol.toStringTag]: 'DOMStringMap' }), {
    get(target, key) {
      if (has(key)) return attribute(element, nameOf(key));
      const mayExist = read(element).assumedFor !== undefined && typeof key === 'string' && !(key in target);
      return mayExist ? unknownMember(element, `dataset.${key}`) : target[key];
    },
    set: (_, key, value) => write(key, asText(value)),
    deleteProperty: (_, key) => write(key, null),
    has: (target, key) => has(key) || key in target,
    ownKeys: () =>
      [...read(element).attributes.keys()]
        .filter((name) => name.startsWith('data-'))
        .map((name) => camel(name.slice(5))),
    getOwnPropertyDescriptor: (_, key) =>
      has(key)
        ? { value: attribute(element, nameOf(key)), enumerable: true, writable: true, configurable: true }
        : undefined,
  });
}

// A browser drops invalid CSS and rewrites much of the rest. These common declarations it keeps as they are.
const PLAIN_DECLARATION = new RegExp(
  '^(--.*|(width|height|left|top|right|bottom|font-size|(margin|padding)-(left|top|right|bottom)): (0|[1-9]\\d{0,5})(px|%)' +
    '|(background-)?color: (red|green|blue|yellow|orange|purple|pink|black|white|gr[ae]y)' +
    '|display: (none|block|inline|inline-block|flex|grid)|visibility: (hidden|visible)|opacity: (0|1|0\\.[1-9]))$',
);

function declarationsOf(text) {
  const pairs = `${text ?? ''}`.split(';').map((part) => /^\s*([\w-]+)\s*:\s*(.*\S)/s.exec(part));
  return new Map(pairs.filter(Boolean).map(([, name, value]) => [name, value]));
}

const isPlain = (declarations) => [...declarations].every((pair) => PLAIN_DECLARATION.test(pair.join(': ')));
const cssText = (declarations) => [...declarations].map(([name, value]) => `${name}: ${value};`).join(' ');

/** To call when the program reads the styles of `element`. */
function noteStyleRead(element) {
  if (read(element).hasUnknownStyle || !isPlain(declarationsOf(attribute(element, 'style')))) {
    kernel.inexact('A browser may rewrite or drop this CSS');
  }
}

function style(element) {
  const current = () => declarationsOf(attribute(element, 'style'));
  const write = (declarations) => {
    const isObserved = setAttribute(element, 'style', cssText(declarations));
    if (isObserved && !isPlain(declarations)) kernel.assume('Assumes that the browser accepts this CSS');
  };
  // Looking at an unknown value would raise a caveat for a style that the program may never read back.
  const textFor = (value) => {
    if (!kernel.isUnknown(value)) return `${value ?? ''}`.trim();
    read(element).hasUnknownStyle = true;
    return 'unknown';
  };
  const members = {
    [Symbol.toStringTag]: 'CSSStyleDeclaration',
    get cssText() {
      noteStyleRead(element);
      return cssText(current());
    },
    set cssText(text) {
      write(declarationsOf(textFor(text)));
    },
    getPropertyValue(name) {
      noteStyleRead(element);
      return current().get(name) ?? '';
    },
    setProperty(name, value) {
      const declarations = current();
      const text = textFor(value);
      if (text === (declarations.get(name) ?? '')) return;
      if (text === '') declarations.delete(name);
      else declarations.set(name, text);
      write(declarations);
    },
    removeProperty(name) {
      const old = current().get(name) ?? '';
      members.setProperty(name, '');
      return old;
    },
  };
  kernel.unmodelled(members, 'style', 'length item parentRule getPropertyPriority');
  const isCssName = (key) => typeof key === 'string' && !(key in members);
  return new Proxy(members, {
    get: (_, key) => (isCssName(key) ? members.getPropertyValue(dashed(key)) : members[key]),
    set(_, key, value) {
      if (!isCssName(key)) return Reflect.set(members, key, value);
      members.setProperty(dashed(key), value);
      return true;
    },
  });
}

module.exports = { classList, dataset, noteStyleRead, style };
