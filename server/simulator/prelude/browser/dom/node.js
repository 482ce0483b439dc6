// Node and the kinds of node that are not elements, with the members that several kinds share.
'use strict';
/* global DOMException */
/* eslint constructor-super: off -- Nodes come from `createNode`, and most of their constructors only throw. */
const kernel = require('kernel');
const { HTMLCollection, NodeList, liveList, printsInexactly } = require('browser/dom/collections');
const edit = require('browser/dom/edit');
const { byId, bySelector } = require('browser/dom/queries');
const tree = require('browser/dom/state');
const { planDispatch } = require('web/dispatch');
const { EventTarget } = require('web/events');
const { defineInterface, failedTo, illegalConstructor } = require('web/interface');

const { COMMENT, DOCUMENT, ELEMENT, FRAGMENT, TEXT, asText, createNode, isElement, isNode, read, world } = tree;
const NAMES = { [TEXT]: '#text', [COMMENT]: '#comment', [DOCUMENT]: '#document', [FRAGMENT]: '#document-fragment' };

const textOrEmpty = (value) => (value === null ? '' : asText(value));

/** Copies members, accessors included, onto the prototype of `Class`. */
function mixIn(Class, ...sources) {
  for (const source of sources) Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(source));
}

/** The object that `make` gives, the same one each time. */
const cached = (node, name, make) => ((read(node).views ??= {})[name] ??= make());

/** What `get` finds among the children of `node`, unless those are unknown. */
const inside = (node, name, get) => (tree.hasUnknownContent(node) ? tree.unknownMember(node, name) : (get() ?? null));

function beside(node, name, step, test) {
  return read(node).assumedFor === undefined ? tree.sibling(node, step, test) : tree.unknownMember(node, name);
}

/** True, with a caveat, if any of `values` is an unknown, which then stays out of the tree. */
function isLeftOut(...values) {
  if (!values.some((value) => kernel.isUnknown(value))) return false;
  kernel.assume('Assumes that a change to the page that involves an unknown node has no effect on the program');
  return true;
}

function checkNode(action, value, position) {
  if (!isNode(value)) throw failedTo(action, `parameter ${position} is not of type 'Node'.`);
}

function checkChild(action, parent, child, role) {
  if (read(child).parent === parent) return;
  throw new DOMException(`Failed to ${action}: The node ${role} is not a child of this node.`, 'NotFoundError');
}

function insertChecked(method, parent, node, before) {
  read(parent);
  if (isLeftOut(node, before)) return node;
  const action = `execute '${method}' on 'Node'`;
  checkNode(action, node, 1);
  if (before !== null) checkNode(action, before, 2);
  edit.checkHierarchy(parent, node, action);
  if (before !== null) checkChild(action, parent, before, 'before which the new node is to be inserted');
  edit.insert(parent, node, before);
  return node;
}

function clone(node, isDeep) {
  const { type, tag, attributes, data, children, value, checked, assumedFor, isOpen } = read(node);
  if (type === DOCUMENT) return kernel.unknown('document.cloneNode()');
  const copy = createNode(
    { prototype: Object.getPrototypeOf(node) },
    { type, tag, data, value, checked, assumedFor, attributes: attributes && new Map() },
  );
  read(copy).isOpen = isDeep && isOpen;
  for (const [name, text] of attributes ?? []) edit.setAttribute(copy, name, text);
  if (isDeep) for (const child of children) edit.append(copy, clone(child, true));
  return copy;
}

class Node extends EventTarget {
  constructor() {
    throw illegalConstructor(new.target.name);
  }
  get nodeType() {
    return read(this).type;
  }
  get nodeName() {
    return isElement(this) ? this.tagName : NAMES[read(this).type];
  }
  get isConnected() {
    return tree.isConnected(this);
  }
  get ownerDocument() {
    return this === world.document ? null : world.document;
  }
  get parentNode() {
    return read(this).parent;
  }
  get parentElement() {
    return isElement(read(this).parent) ? read(this).parent : null;
  }
  get childNodes() {
    return inside(this, 'childNodes', () =>
      cached(this, 'childNodes', () => liveList(NodeList, () => read(this).children)),
    );
  }
  get firstChild() {
    return inside(this, 'firstChild', () => read(this).children[0]);
  }
  get lastChild() {
    return inside(this, 'lastChild', () => read(this).children.at(-1));
  }
  get previousSibling() {
    return beside(this, 'previousSibling', -1);
  }
  get nextSibling() {
    return beside(this, 'nextSibling', 1);
  }
  get nodeValue() {
    return read(this).data ?? null;
  }
  set nodeValue(value) {
    if (read(this).data !== undefined) edit.setData(this, textOrEmpty(value ?? null));
  }
  get textContent() {
    return this === world.document ? null : (read(this).data ?? tree.textOf(this));
  }
  set textContent(value) {
    const text = textOrEmpty(value ?? null);
    if (read(this).data !== undefined) edit.setData(this, text);
    else if (this !== world.document) edit.replaceAll(this, text === '' ? [] : [new Text(text)]);
  }
  hasChildNodes() {
    return inside(this, 'hasChildNodes()', () => read(this).children.length > 0);
  }
  getRootNode() {
    return tree.lineage(this).at(-1);
  }
  contains(other) {
    if (kernel.isUnknown(other)) return kernel.unknown('contains()');
    return isNode(other) && tree.lineage(other).includes(this);
  }
  isSameNode(other) {
    return this === other;
  }
  cloneNode(isDeep = false) {
    return clone(this, Boolean(isDeep));
  }
  appendChild(node) {
    return insertChecked('appendChild', this, node, null);
  }
  insertBefore(node, before) {
    return insertChecked('insertBefore', this, node, before ?? null);
  }
  removeChild(child) {
    if (isLeftOut(child)) return child;
    const action = "execute 'removeChild' on 'Node'";
    checkNode(action, child, 1);
    checkChild(action, this, child, 'to be removed');
    edit.remove(child);
    return child;
  }
  replaceChild(node, old) {
    if (isLeftOut(node, old)) return old;
    const action = "execute 'replaceChild' on 'Node'";
    checkNode(action, node, 1);
    checkNode(action, old, 2);
    edit.checkHierarchy(this, node, action);
    checkChild(action, this, old, 'to be replaced');
    edit.replace(old, node);
    return old;
  }
  [planDispatch](event) {
    return require('browser/dom/interaction').plan(this, event);
  }
}

/** The one node that stands for the arguments of `append` and its kin, checked for going into `parent`. */
function gather(method, parent, values) {
  const nodes = values.map((value) => (isNode(value) ? value : new Text(asText(value))));
  for (const node of nodes) edit.checkHierarchy(parent, node, `execute '${method}' on 'Element'`);
  if (nodes.length === 1) return nodes[0];
  const fragment = new DocumentFragment();
  for (const node of nodes) edit.insert(fragment, node, null);
  return fragment;
}

const parentMembers = {
  get children() {
    return inside(this, 'children', () =>
      cached(this, 'children', () => liveList(HTMLCollection, () => tree.childElements(this))),
    );
  },
  get firstElementChild() {
    return inside(this, 'firstElementChild', () => read(this).children.find(isElement));
  },
  get lastElementChild() {
    return inside(this, 'lastElementChild', () => read(this).children.findLast(isElement));
  },
  get childElementCount() {
    return inside(this, 'childElementCount', () => tree.childElements(this).length);
  },
  append(...values) {
    edit.insert(this, gather('append', this, values), null);
  },
  prepend(...values) {
    edit.insert(this, gather('prepend', this, values), read(this).children[0]);
  },
  replaceChildren(...values) {
    const node = gather('replaceChildren', this, values);
    edit.replaceAll(this, read(node).parent === this ? [node] : edit.take(node));
  },
  ...bySelector,
};

/** The nearest sibling that stays where it is while `values` move. */
const steadySibling = (node, step, values) => tree.sibling(node, step, (other) => !values.includes(other));

const childMembers = {
  get previousElementSibling() {
    return beside(this, 'previousElementSibling', -1, isElement);
  },
  get nextElementSibling() {
    return beside(this, 'nextElementSibling', 1, isElement);
  },
  before(...values) {
    const { parent } = read(this);
    if (!parent) return;
    const previous = steadySibling(this, -1, values);
    edit.insert(
      parent,
      gather('before', parent, values),
      previous ? tree.sibling(previous, 1) : read(parent).children[0],
    );
  },
  after(...values) {
    const { parent } = read(this);
    if (!parent) return;
    const next = steadySibling(this, 1, values);
    edit.insert(parent, gather('after', parent, values), next);
  },
  replaceWith(...values) {
    const { parent } = read(this);
    if (!parent) return;
    const next = steadySibling(this, 1, values);
    const node = gather('replaceWith', parent, values);
    if (read(this).parent === parent) edit.replace(this, node);
    else edit.insert(parent, node, next);
  },
  remove() {
    edit.remove(this);
  },
};

class CharacterData extends Node {
  get data() {
    return read(this).data;
  }
  set data(value) {
    edit.setData(this, textOrEmpty(value));
  }
  get length() {
    return read(this).data.length;
  }
  substringData(offset, count) {
    return read(this).data.substr(offset, count);
  }
  replaceData(offset, count, text) {
    const { data } = read(this);
    if (offset >>> 0 > data.length) kernel.stop('An offset past the end of a text node throws, which is not simulated');
    edit.setData(this, `${data.slice(0, offset)}${text}${data.slice((offset >>> 0) + (count >>> 0))}`);
  }
  appendData(text) {
    this.replaceData(this.length, 0, text);
  }
  insertData(offset, text) {
    this.replaceData(offset, 0, text);
  }
  deleteData(offset, count) {
    this.replaceData(offset, count, '');
  }
}

class Text extends CharacterData {
  constructor(data = '') {
    return createNode(new.target, { type: TEXT, data: asText(data) });
  }
}

class Comment extends CharacterData {
  constructor(data = '') {
    return createNode(new.target, { type: COMMENT, data: asText(data) });
  }
}

class DocumentFragment extends Node {
  constructor() {
    return createNode(new.target, { type: FRAGMENT });
  }
}

const TYPES = {
  ELEMENT_NODE: ELEMENT,
  TEXT_NODE: TEXT,
  COMMENT_NODE: COMMENT,
  DOCUMENT_NODE: DOCUMENT,
  DOCUMENT_FRAGMENT_NODE: FRAGMENT,
};
Object.assign(Node, TYPES);
Object.assign(Node.prototype, TYPES);
mixIn(CharacterData, childMembers);
mixIn(DocumentFragment, parentMembers, byId);
printsInexactly(Node);
[Node, CharacterData, Text, Comment, DocumentFragment].forEach(defineInterface);

module.exports = {
  CharacterData,
  Comment,
  DocumentFragment,
  Node,
  Text,
  cached,
  childMembers,
  isLeftOut,
  mixIn,
  parentMembers,
  textOrEmpty,
};
