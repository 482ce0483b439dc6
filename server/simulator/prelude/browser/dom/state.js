// What each node holds, and the ways to read the tree.
'use strict';
const kernel = require('kernel');
const { makeTarget } = require('web/events');
const { illegalThis } = require('web/interface');

const ELEMENT = 1;
const TEXT = 3;
const COMMENT = 8;
const DOCUMENT = 9;
const FRAGMENT = 11;

/**
 * @typedef {object} NodeState
 * @property {number} type
 * @property {object | null} parent
 * @property {object[]} children
 * @property {string} [tag] In lower case.
 * @property {Map<string, string>} [attributes] A value may be an unknown.
 * @property {string} [data] May be an unknown.
 * @property {string} [assumedFor] The selector for which this element was assumed to exist.
 * @property {boolean} [isOpen] The real node may hold elements that we have not seen.
 */

/** @type {WeakMap<object, NodeState>} */
const states = new WeakMap();

/** `version` rises with each change, so that live collections know when to look again. */
const world = { document: null, focused: null, isParsing: false, version: 0 };

function focusedElement() {
  if (kernel.page) require('browser/page').noticeFocus();
  return world.focused;
}

/** @returns {NodeState} */
function read(node) {
  const state = states.get(node);
  if (!state) throw illegalThis('Node');
  return state;
}

function createNode({ prototype }, fields) {
  const node = makeTarget(Object.create(prototype));
  states.set(node, { parent: null, children: [], ...fields });
  return node;
}

const isNode = (value) => states.has(value);
const isElement = (node) => states.get(node)?.type === ELEMENT;
const tagOf = (node) => states.get(node)?.tag;
const attribute = (element, name) => read(element).attributes.get(name) ?? null;
const hasAttribute = (element, name) => read(element).attributes.has(name);
const childElements = (node) => read(node).children.filter(isElement);
const words = (text) => `${text ?? ''}`.split(/[ \t\n\f\r]+/).filter(Boolean);

/** Converts as the DOM does, but lets an unknown through unexamined. */
const asText = (value) => (kernel.isUnknown(value) ? value : `${value}`);

/** An assumed element whose content the program has not replaced. */
const hasUnknownContent = (node) => read(node).assumedFor !== undefined && read(node).isOpen;
const unknownMember = (node, name) => kernel.unknown(`${read(node).assumedFor}.${name}`);

/** The node, then each of its ancestors. */
function lineage(node) {
  const nodes = [];
  for (let step = node; step; step = read(step).parent) nodes.push(step);
  return nodes;
}

const isConnected = (node) => lineage(node).at(-1) === world.document;

/** All below `root` in document order. */
function descendants(root) {
  const found = [];
  const pending = read(root).children.toReversed();
  while (pending.length > 0) {
    const node = pending.pop();
    found.push(node);
    const { children } = read(node);
    for (let index = children.length - 1; index >= 0; index--) pending.push(children[index]);
  }
  return found;
}

/** The nearest sibling in the direction `step` (1 or -1) that passes `test`. */
function sibling(node, step, test = isNode) {
  const { parent } = read(node);
  if (!parent) return null;
  const { children } = read(parent);
  for (let index = children.lastIndexOf(node) + step; children[index]; index += step) {
    if (test(children[index])) return children[index];
  }
  return null;
}

function textOf(root) {
  const below = descendants(root);
  const unseen = [root, ...below].find(hasUnknownContent);
  if (unseen) return unknownMember(unseen, 'textContent');
  const parts = below.map(read).flatMap(({ type, data }) => (type === TEXT ? [data] : []));
  return parts.length === 1 ? parts[0] : parts.join('');
}

module.exports = {
  ELEMENT,
  TEXT,
  COMMENT,
  DOCUMENT,
  FRAGMENT,
  asText,
  attribute,
  childElements,
  createNode,
  descendants,
  focusedElement,
  hasAttribute,
  hasUnknownContent,
  isConnected,
  isElement,
  isNode,
  lineage,
  read,
  sibling,
  tagOf,
  textOf,
  unknownMember,
  words,
  world,
};
