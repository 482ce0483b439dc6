// Element and HTMLElement: what every tag has.
'use strict';
/* global DOMException */
const kernel = require('kernel');
const edit = require('browser/dom/edit');
const { Node, Text, cached, childMembers, isLeftOut, mixIn, parentMembers, textOrEmpty } = require('browser/dom/node');
const { byTagOrClass, matching } = require('browser/dom/queries');
const tree = require('browser/dom/state');
const { HANDLER_TYPES } = require('browser/handler-types');
const { defineHandlers, listenerCount, listenersChanged } = require('web/events');
const { defineInterface } = require('web/interface');

const { asText, attribute, hasAttribute, read } = tree;
const markup = () => require('browser/dom/markup');
const views = () => require('browser/dom/views');
const interaction = () => require('browser/dom/interaction');
const attributeName = (name) => `${name}`.toLowerCase();

// The browser fires these with no user, as a result of loading, layout or playback.
const SPONTANEOUS = /^(load.*|error|toggle|close|scroll|canplay.*|play.*|ended|timeupdate|(animation|transition).*)$/;

/** Defines properties that mirror the attributes of the same names: as text, or as presence if `isFlag`. */
function reflect(prototype, names, isFlag = false) {
  for (const property of tree.words(names)) {
    const name = { className: 'class', htmlFor: 'for' }[property] ?? property.toLowerCase();
    Object.defineProperty(prototype, property, {
      get() {
        if (hasAttribute(this, name)) return isFlag || attribute(this, name);
        if (read(this).assumedFor !== undefined && !read(this).cleared?.has(name))
          return tree.unknownMember(this, property);
        return isFlag ? false : '';
      },
      set(value) {
        if (isFlag) (read(this).cleared ??= new Set()).add(name);
        edit.setAttribute(this, name, isFlag ? (value ? '' : null) : asText(value));
      },
      enumerable: true,
      configurable: true,
    });
  }
}

/** Puts `node` at one of the four positions of `insertAdjacentHTML`. @returns {boolean} False if there is no such place. */
function insertAdjacent(method, element, position, node) {
  const { parent, children } = read(element);
  const place = {
    __proto__: null,
    beforebegin: [parent, element],
    afterbegin: [element, children[0]],
    beforeend: [element, null],
    afterend: [parent, tree.sibling(element, 1)],
  }[`${position}`.toLowerCase()];
  const action = `execute '${method}' on 'Element'`;
  if (!place) {
    const reason = `The value provided ('${position}') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.`;
    throw new DOMException(`Failed to ${action}: ${reason}`, 'SyntaxError');
  }
  if (!place[0]) return false;
  edit.checkHierarchy(place[0], node, action);
  edit.insert(place[0], node, place[1]);
  return true;
}

class Element extends Node {
  get localName() {
    return read(this).tag;
  }
  get tagName() {
    return read(this).tag.toUpperCase();
  }
  get classList() {
    return cached(this, 'classList', () => views().classList(this));
  }
  set classList(value) {
    this.className = value;
  }
  get innerHTML() {
    read(this).wasSerialized = true;
    return tree.hasUnknownContent(this) ? tree.unknownMember(this, 'innerHTML') : markup().innerMarkup(this);
  }
  set innerHTML(value) {
    const { isOpen, wasSerialized } = read(this);
    edit.replaceAll(this, edit.take(markup().parseFragment(textOrEmpty(value), this)));
    // `innerHTML += …` puts back whatever we have not seen.
    if (wasSerialized) read(this).isOpen = isOpen;
  }
  get outerHTML() {
    return markup().outerMarkup(this);
  }
  set outerHTML(value) {
    const { parent } = read(this);
    if (parent) edit.replace(this, markup().parseFragment(textOrEmpty(value), parent));
  }
  getAttribute(name) {
    const key = attributeName(name);
    if (key === 'style') views().noteStyleRead(this);
    return attribute(this, key) ?? (read(this).assumedFor === undefined ? null : tree.unknownMember(this, key));
  }
  getAttributeNames() {
    return [...read(this).attributes.keys()];
  }
  hasAttribute(name) {
    return hasAttribute(this, attributeName(name));
  }
  hasAttributes() {
    return read(this).attributes.size > 0;
  }
  setAttribute(name, value) {
    if (!/^[^\s/>=]+$/.test(name)) {
      const message = `Failed to execute 'setAttribute' on 'Element': '${name}' is not a valid attribute name.`;
      throw new DOMException(message, 'InvalidCharacterError');
    }
    edit.setAttribute(this, attributeName(name), asText(value));
  }
  removeAttribute(name) {
    edit.setAttribute(this, attributeName(name), null);
  }
  toggleAttribute(name, force = undefined) {
    const isPresent = hasAttribute(this, attributeName(name));
    const isWanted = force === undefined ? !isPresent : Boolean(force);
    if (isWanted !== isPresent) edit.setAttribute(this, attributeName(name), isWanted ? '' : null);
    return isWanted;
  }
  insertAdjacentElement(position, element) {
    return isLeftOut(element) || insertAdjacent('insertAdjacentElement', this, position, element) ? element : null;
  }
  insertAdjacentText(position, text) {
    insertAdjacent('insertAdjacentText', this, position, new Text(text));
  }
  insertAdjacentHTML(position, text) {
    const context = /^(beforebegin|afterend)$/i.test(position) ? read(this).parent : this;
    if (!context) {
      const message = "Failed to execute 'insertAdjacentHTML' on 'Element': The element has no parent.";
      throw new DOMException(message, 'NoModificationAllowedError');
    }
    insertAdjacent('insertAdjacentHTML', this, position, markup().parseFragment(asText(text), context));
  }
  [listenersChanged](type) {
    if (!SPONTANEOUS.test(type) || listenerCount(this, type) === 0) return;
    kernel.assume(`Assumes that the browser fires no \`${type}\` event at this <${read(this).tag}>`);
  }
}

class HTMLElement extends Element {
  get dataset() {
    return cached(this, 'dataset', () => views().dataset(this));
  }
  get style() {
    return cached(this, 'style', () => views().style(this));
  }
  set style(text) {
    this.style.cssText = text;
  }
  get innerText() {
    const text = tree.textOf(this);
    if (kernel.isUnknown(text) || !tree.isConnected(this)) return text;
    if (tree.childElements(this).length > 0 || /^ | $| {2}|[\t\n\r]/.test(text)) {
      kernel.inexact('`innerText` depends on the layout of the page');
    }
    return tree.words(text).join(' ');
  }
  set innerText(value) {
    const text = textOrEmpty(value);
    const lines = kernel.isUnknown(text) ? [text] : text.split(/\r\n|[\r\n]/);
    const nodes = lines.flatMap((line, index) => [
      ...(index > 0 ? [require('browser/dom/tags').createElement('br')] : []),
      ...(line === '' ? [] : [new Text(line)]),
    ]);
    edit.replaceAll(this, nodes);
  }
  get tabIndex() {
    return hasAttribute(this, 'tabindex')
      ? Number.parseInt(attribute(this, 'tabindex'))
      : kernel.unknown('element.tabIndex');
  }
  set tabIndex(value) {
    edit.setAttribute(this, 'tabindex', `${value | 0}`);
  }
  click() {
    interaction().click(this);
  }
  focus() {
    interaction().focus(this);
  }
  blur() {
    interaction().blur(this);
  }
}

mixIn(Element, parentMembers, childMembers, byTagOrClass, matching);
reflect(Element.prototype, 'id className slot');
reflect(HTMLElement.prototype, 'title lang dir accessKey');
reflect(HTMLElement.prototype, 'hidden inert autofocus', true);
defineHandlers(HTMLElement.prototype, HANDLER_TYPES);
[Element, HTMLElement].forEach(defineInterface);

module.exports = { Element, HTMLElement, reflect };
