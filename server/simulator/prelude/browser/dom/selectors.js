// Parses the common CSS selectors and matches elements against them.
'use strict';
const {
  attribute,
  childElements,
  focusedElement,
  hasAttribute,
  isElement,
  lineage,
  read,
  sibling,
  tagOf,
  textOf,
  words,
  world,
} = require('browser/dom/state');

/**
 * @typedef {object} Compound Simple selectors that all apply to one element, such as `li.done`.
 * @property {string} combinator How it relates to the compound before it: ' ', '>', '+' or '~'.
 * @property {Array<(element: object, scope: object) => boolean>} tests
 * @property {string} [tag]
 * @property {Array<[string, string]>} attributes With `tag`, what an element needs in order to match.
 */

const NAME = '(?:--|-?[a-zA-Z_\\u0080-\\uffff])[\\w\\u0080-\\uffff-]*';
const TOKEN = new RegExp(
  `\\s*(?<combinator>[>+~,])\\s*|(?<space>\\s+)|(?<tag>\\*|${NAME})|#(?<id>${NAME})|\\.(?<className>${NAME})` +
    `|\\[\\s*(?<name>${NAME})\\s*(?:(?<operator>[~|^$*]?)=\\s*(?<value>"[^"\\\\]*"|'[^'\\\\]*'|${NAME})\\s*)?\\]` +
    `|:(?<pseudo>${NAME})(?:\\((?<argument>(?:[^()]|\\([^()]*\\))*)\\))?`,
  'y',
);

const OPERATORS = {
  '': (actual, wanted) => actual === wanted,
  '~': (actual, wanted) => words(actual).includes(wanted),
  '|': (actual, wanted) => `${actual}-`.startsWith(`${wanted}-`),
  '^': (actual, wanted) => wanted !== '' && actual.startsWith(wanted),
  $: (actual, wanted) => wanted !== '' && actual.endsWith(wanted),
  '*': (actual, wanted) => wanted !== '' && actual.includes(wanted),
};

const STATES = {
  __proto__: null,
  root: (element) => read(element).parent === world.document,
  scope: (element, scope) => element === (scope === world.document ? scope.documentElement : scope),
  empty: (element) => childElements(element).length === 0 && textOf(element) === '',
  focus: (element) => element === focusedElement(),
  checked: (element) => (tagOf(element) === 'option' ? hasAttribute(element, 'selected') : element.checked === true),
  disabled: (element) => element.disabled === true,
  enabled: (element) => element.disabled === false,
  'only-child': (element) => !sibling(element, -1, isElement) && !sibling(element, 1, isElement),
};

/** The test for `:first-child`, `:nth-last-of-type(2n+1)` and their kin; undefined for anything else. */
function positionTest(pseudo, argument = '1') {
  const [, from, kind] = /^(first|last|nth|nth-last)-(child|of-type)$/.exec(pseudo) ?? [];
  const formula = argument.replace(/\s/g, '').replace('odd', '2n+1').replace('even', '2n');
  const parts = /^(?:([+-]?)(\d*)n)?([+-]?\d+)?$/.exec(formula);
  if (!from || !parts) return undefined;
  const stride = parts[1] === undefined ? 0 : Number(parts[1] + (parts[2] || '1'));
  const offset = Number(parts[3] ?? 0);
  return (element) => {
    const { parent, tag } = read(element);
    const peers = (parent ? childElements(parent) : [element]).filter(
      (peer) => kind === 'child' || tagOf(peer) === tag,
    );
    const distance = (from.endsWith('last') ? peers.reverse() : peers).indexOf(element) + 1 - offset;
    return stride === 0 ? distance === 0 : distance % stride === 0 && distance / stride >= 0;
  };
}

function pseudoTest(pseudo, argument) {
  if (!['not', 'is', 'where'].includes(pseudo)) return STATES[pseudo] ?? positionTest(pseudo, argument);
  const inner = parse(argument ?? '');
  return inner && ((element, scope) => matches(element, inner, scope) !== (pseudo === 'not'));
}

/** Adds one simple selector to `compound`. @returns {boolean} False if it is not understood. */
function extend(compound, { tag, id, className, name, operator, value, pseudo, argument }) {
  const needs = (key, how, wanted) => {
    compound.attributes.push([key, wanted ?? '']);
    return (element) =>
      hasAttribute(element, key) && (how === undefined || OPERATORS[how](`${attribute(element, key)}`, wanted));
  };
  let test;
  if (tag) {
    if (tag !== '*') compound.tag = tag.toLowerCase();
    test = (element) => tag === '*' || tagOf(element) === compound.tag;
  } else if (id) test = needs('id', '', id);
  else if (className) test = needs('class', '~', className);
  else if (name) test = needs(name.toLowerCase(), operator, value?.replace(/^["']|["']$/g, ''));
  else test = pseudoTest(pseudo, argument);
  compound.tests.push(test);
  return test !== undefined;
}

/** @returns {Compound[][] | undefined} One chain for each alternative; undefined if invalid or not supported. */
function parse(selector) {
  const text = selector.trim();
  const start = (combinator) => ({ combinator, tests: [], attributes: [] });
  const chains = [[start(' ')]];
  for (let offset = 0; offset < text.length;) {
    TOKEN.lastIndex = offset;
    const token = TOKEN.exec(text);
    if (!token) return undefined;
    offset += token[0].length;
    const { combinator, space } = token.groups;
    if (combinator === ',') chains.push([start(' ')]);
    else if (combinator || space) chains.at(-1).push(start(combinator ?? ' '));
    else if (!extend(chains.at(-1).at(-1), token.groups)) return undefined;
  }
  return chains.flat().every((compound) => compound.tests.length > 0) ? chains : undefined;
}

function relatives(element, combinator) {
  const { parent } = read(element);
  if (!parent) return [];
  if (combinator === ' ') return lineage(parent);
  if (combinator === '>') return [parent];
  if (combinator === '+') return [sibling(element, -1, isElement)];
  const { children } = read(parent);
  return children.slice(0, children.indexOf(element));
}

function matchesChain(element, chain, index, scope) {
  const { tests, combinator } = chain[index];
  if (!isElement(element) || !tests.every((test) => test(element, scope))) return false;
  return index === 0 || relatives(element, combinator).some((other) => matchesChain(other, chain, index - 1, scope));
}

const matches = (node, chains, scope) => chains.some((chain) => matchesChain(node, chain, chain.length - 1, scope));

module.exports = { matches, parse };
