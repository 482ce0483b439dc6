// What V8 says of text that is not JSON, and of an object that holds itself.
'use strict';
const kernel = require('kernel');

/** A message quotes this much on each side of the fault. */
const CONTEXT = 10;
const QUOTED_WHOLE = ['undefined', 'NaN', 'Infinity', '[object Object]'];
const WORDS = { __proto__: null, t: 'true', f: 'false', n: 'null' };
const SPACE = /[ \t\n\r]*/y;
const STRING_BODY = /"(?:[ !#-[\]-\uffff]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\d.eE])/y;

/** The first fault: its position, and V8's phrase if it has one. Undefined for faults that are not told apart here. */
function findFault(text) {
  let at = 0;
  const skip = (pattern) => ((pattern.lastIndex = at), pattern.test(text) && ((at = pattern.lastIndex), true));
  const takes = (character) => (skip(SPACE), text[at] === character && ++at);
  const fail = (phrase) => {
    throw { at, phrase };
  };
  const giveUp = () => {
    throw undefined;
  };
  function string(phrase) {
    skip(SPACE);
    if (!skip(STRING_BODY)) fail(phrase);
    if (at === text.length) fail('Unterminated string in JSON');
    if (text[at++] !== '"') giveUp();
  }
  function members() {
    if (takes('}')) return;
    let isFirst = true;
    do {
      string(isFirst ? "Expected property name or '}' in JSON" : 'Expected double-quoted property name in JSON');
      if (!takes(':')) fail(isFirst || kernel.node !== 20 ? "Expected ':' after property name in JSON" : undefined);
      value();
      isFirst = false;
    } while (takes(','));
    if (!takes('}')) fail("Expected ',' or '}' after property value in JSON");
  }
  function items() {
    if (takes(']')) return;
    do value();
    while (takes(','));
    if (!takes(']')) fail("Expected ',' or ']' after array element in JSON");
  }
  function value() {
    if (takes('{')) members();
    else if (takes('[')) items();
    else if (/[-\d]/.test(text.charAt(at))) skip(NUMBER) || giveUp();
    else if (WORDS[text[at]]) for (const letter of WORDS[text[at]]) text[at] === letter ? at++ : fail();
    else string();
  }
  try {
    value();
    skip(SPACE);
    return at < text.length ? { at, phrase: 'Unexpected non-whitespace character after JSON' } : undefined;
  } catch (fault) {
    return fault;
  }
}

function place(text, at) {
  if (kernel.node === 10 || kernel.node === 20) return `at position ${at}`;
  const lines = text.slice(0, at).split(/\r\n|\r|\n/);
  return `at position ${at} (line ${lines.length} column ${lines[lines.length - 1].length + 1})`;
}

function excerpt(text, at) {
  if (text.length <= 2 * CONTEXT) return `"${text}"`;
  const quoted = `"${text.slice(Math.max(at - CONTEXT, 0), at + CONTEXT)}"`;
  return `${at >= CONTEXT ? '...' : ''}${quoted}${at < text.length - CONTEXT ? '...' : ''}`;
}

function parsing(text) {
  const { at, phrase } = findFault(text) ?? {};
  if (at === undefined) return undefined;
  const isOld = kernel.node === 10;
  if (phrase && !isOld) return `${phrase} ${place(text, at)}`;
  if (at === text.length) return 'Unexpected end of JSON input';
  const token = text[at] === '"' ? 'string' : /[-\d]/.test(text[at]) ? 'number' : undefined;
  if (token || isOld) return `Unexpected ${token ?? `token ${text[at]}`} in JSON ${place(text, at)}`;
  if (QUOTED_WHOLE.includes(text)) return `"${text}" is not valid JSON`;
  return `Unexpected token '${text[at]}', ${excerpt(text, at)} is not valid JSON`;
}

/** The `[key, object]` steps of the first cycle. Null if finding it would run the program's code. */
function findCycle(value, key, path) {
  if (typeof value !== 'object' || value === null) return undefined;
  if (kernel.proxyTarget(value) || 'toJSON' in value) return kernel.brand(value) === 'Date' ? undefined : null;
  const steps = [...path, [key, value]];
  const start = path.findIndex(([, object]) => object === value);
  if (start >= 0) return steps.slice(start);
  for (const name of Object.keys(value)) {
    const member = Object.getOwnPropertyDescriptor(value, name);
    const step = Array.isArray(value) ? `index ${name}` : `property '${name}'`;
    const cycle = member.get || name === '' ? null : findCycle(member.value, step, steps);
    if (cycle !== undefined) return cycle;
  }
  return undefined;
}

function circling(root) {
  const head = 'Converting circular structure to JSON';
  if (kernel.node === 10) return head;
  const cycle = findCycle(root, '', []);
  if (!cycle) return undefined;
  const describe = (object) => `object with constructor '${object.constructor?.name || 'Object'}'`;
  const links = cycle.slice(1, -1).map(([key, object]) => `|     ${key} -> ${describe(object)}`);
  if (links.length > 3) links.splice(2, links.length - 3, '|     ...');
  const [start, end] = [
    `--> starting at ${describe(cycle[0][1])}`,
    `--- ${cycle[cycle.length - 1][0]} closes the circle`,
  ];
  return [head, start, ...links, end].join('\n    ');
}

module.exports = { circling, parsing };
