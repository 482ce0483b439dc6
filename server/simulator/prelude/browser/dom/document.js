// The document, and the one entry to the DOM for the rest of the prelude.
'use strict';
/* global DOMException */
const kernel = require('kernel');
const { DOMTokenList, HTMLCollection, NodeList } = require('browser/dom/collections');
const { append } = require('browser/dom/edit');
const { Element, HTMLElement } = require('browser/dom/element');
const { MutationObserver, MutationRecord } = require('browser/dom/mutation');
const { CharacterData, Comment, DocumentFragment, Node, Text, mixIn, parentMembers } = require('browser/dom/node');
const { byId, byName, byTagOrClass } = require('browser/dom/queries');
const {
  DOCUMENT,
  asText,
  childElements,
  createNode,
  descendants,
  focusedElement,
  read,
  tagOf,
  textOf,
  words,
  world,
} = require('browser/dom/state');
const { createElement, tagClasses } = require('browser/dom/tags');
const { HANDLER_TYPES } = require('browser/handler-types');
const { CustomEvent, Event, defineHandlers } = require('web/events');
const { defineInterface } = require('web/interface');

const loading = kernel.page && require('browser/page');

const childWithTag = (parent, tag) => (parent && childElements(parent).find((child) => tagOf(child) === tag)) ?? null;
const titleElement = () => descendants(document).find((node) => tagOf(node) === 'title');

class Document extends Node {
  get documentElement() {
    return childWithTag(this, 'html');
  }
  get head() {
    return childWithTag(this.documentElement, 'head');
  }
  get body() {
    const body = childWithTag(this.documentElement, 'body');
    return body || !loading?.isParsing() ? body : require('browser/dom/page').bodyOfExcerpt();
  }
  get activeElement() {
    return focusedElement() ?? this.body;
  }
  get defaultView() {
    return globalThis;
  }
  get readyState() {
    return loading?.readyState() ?? 'complete';
  }
  get title() {
    const element = titleElement();
    if (!element) return kernel.page ? '' : kernel.unknown('document.title');
    return words(textOf(element)).join(' ');
  }
  set title(text) {
    if (!titleElement()) append(this.head, createElement('title'));
    titleElement().textContent = text;
  }
  createElement(name) {
    read(this);
    if (kernel.isUnknown(name)) return kernel.unknown('document.createElement()');
    if (/^[a-zA-Z_:\u0080-\uffff][^\s/>]*$/.test(name)) return createElement(`${name}`.toLowerCase());
    const reason = `The tag name provided ('${name}') is not a valid name.`;
    throw new DOMException(`Failed to execute 'createElement' on 'Document': ${reason}`, 'InvalidCharacterError');
  }
  createTextNode(data) {
    read(this);
    return new Text(asText(data));
  }
  createComment(data) {
    read(this);
    return new Comment(asText(data));
  }
  createDocumentFragment() {
    read(this);
    return new DocumentFragment();
  }
  createEvent(kind) {
    if (/^(events?|htmlevents)$/i.test(kind)) return new Event('');
    if (/^mouseevents?$/i.test(kind)) return new (require('browser/event-types').MouseEvent)('');
    return /^customevent$/i.test(kind) ? new CustomEvent('') : kernel.unknown('document.createEvent()');
  }
}

mixIn(Document, parentMembers, byId, byName, byTagOrClass);
defineInterface(Document);
defineHandlers(Document.prototype, `${HANDLER_TYPES} readystatechange visibilitychange`);
for (const Class of [Node, Text, Element, HTMLElement, Document]) {
  require('web/members').complete(Class.prototype, Class.name, Class.name.replace('HTML', '').toLowerCase());
}

class HTMLDocument extends Document {}
defineInterface(HTMLDocument);

const document = createNode(HTMLDocument, { type: DOCUMENT });
world.document = document;

if (!kernel.page) {
  const [html, head, body] = ['html', 'head', 'body'].map(createElement);
  // Linked by hand: the page was there before the program, so this is no write of the step that first uses it.
  for (const [parent, child] of [
    [document, html],
    [html, head],
    [html, body],
  ]) {
    read(parent).children.push(child);
    Object.assign(read(child), { parent, isOpen: true });
  }
}

function Image() {
  return createElement('img');
}

/** The constructors by their global names. Those of single tags are getters, so read each only when it is needed. */
const classes = Object.defineProperties(
  {
    CharacterData,
    Comment,
    Document,
    DocumentFragment,
    DOMTokenList,
    Element,
    HTMLCollection,
    HTMLDocument,
    HTMLElement,
    Image,
    MutationObserver,
    MutationRecord,
    Node,
    NodeList,
    Text,
  },
  Object.getOwnPropertyDescriptors(tagClasses),
);

module.exports = { classes, document };
loading?.attach({ parseUntilScript: (n) => require('browser/dom/page').parseUntilScript(n) });
