// The class of each tag, made on first use.
'use strict';
const kernel = require('kernel');
const { setAttribute } = require('browser/dom/edit');
const { HTMLElement, reflect } = require('browser/dom/element');
const { ELEMENT, asText, attribute, createNode, read, words } = require('browser/dom/state');
const { defineHandlers } = require('web/events');
const { defineInterface } = require('web/interface');

const VALIDATION = 'labels validity validationMessage willValidate checkValidity reportValidity setCustomValidity';
const EDITING =
  'autocomplete maxLength minLength selectionStart selectionEnd selectionDirection select setRangeText setSelectionRange';
const MEDIA =
  'error currentSrc crossOrigin networkState preload buffered readyState seeking currentTime duration paused ' +
  'playbackRate played seekable ended volume muted textTracks srcObject addTextTrack canPlayType captureStream load pause play';

/**
 * By the middle of the class name: its tags; the properties that mirror an attribute as `text`, as a `flag` or as a
 * `url`; the members that `forms` names in the file of that name; and the `unmodelled` rest.
 */
const KINDS = {
  Anchor: {
    tags: 'a',
    text: 'target rel download name type',
    url: 'href',
    unmodelled: 'text relList origin protocol host hostname port pathname search hash',
  },
  Audio: { tags: 'audio', flag: 'autoplay loop controls', url: 'src', unmodelled: MEDIA },
  Body: { tags: 'body' },
  BR: { tags: 'br' },
  Button: { tags: 'button', text: 'name value', flag: 'disabled', forms: 'button', unmodelled: VALIDATION },
  Canvas: {
    tags: 'canvas',
    unmodelled: 'width height getContext toBlob toDataURL captureStream transferControlToOffscreen',
  },
  Details: { tags: 'details', flag: 'open' },
  Dialog: { tags: 'dialog', flag: 'open', unmodelled: 'returnValue show showModal close requestClose' },
  Div: { tags: 'div' },
  FieldSet: { tags: 'fieldset', text: 'name', flag: 'disabled', unmodelled: `form elements ${VALIDATION}` },
  Form: {
    tags: 'form',
    text: 'name target',
    flag: 'noValidate',
    url: 'action',
    forms: 'form',
    unmodelled: 'method enctype length checkValidity reportValidity submit',
  },
  Head: { tags: 'head' },
  Heading: { tags: 'h1 h2 h3 h4 h5 h6' },
  HR: { tags: 'hr' },
  Html: { tags: 'html' },
  IFrame: {
    tags: 'iframe',
    text: 'name srcdoc width height allow',
    url: 'src',
    unmodelled: 'sandbox contentDocument contentWindow',
  },
  Image: {
    tags: 'img',
    text: 'alt srcset sizes',
    url: 'src',
    unmodelled: 'width height naturalWidth naturalHeight complete currentSrc crossOrigin loading decoding decode',
  },
  Input: {
    tags: 'input',
    text: 'name placeholder min max step pattern accept',
    flag: 'disabled required readOnly multiple',
    forms: 'input',
    unmodelled: `files list indeterminate defaultValue defaultChecked valueAsDate valueAsNumber showPicker stepDown stepUp ${EDITING} ${VALIDATION}`,
  },
  Label: { tags: 'label', text: 'htmlFor', forms: 'label' },
  LI: { tags: 'li', unmodelled: 'value' },
  Link: { tags: 'link', text: 'rel type media', url: 'href', unmodelled: 'as sheet relList disabled' },
  Meta: { tags: 'meta', text: 'name content' },
  OList: { tags: 'ol', unmodelled: 'start reversed' },
  Option: { tags: 'option', flag: 'disabled', unmodelled: 'value text label selected index form' },
  Output: { tags: 'output', text: 'name', unmodelled: 'value form' },
  Paragraph: { tags: 'p' },
  Pre: { tags: 'pre' },
  Progress: { tags: 'progress', unmodelled: 'value max position' },
  Script: {
    tags: 'script',
    text: 'type integrity',
    flag: 'defer noModule',
    url: 'src',
    unmodelled: 'async text crossOrigin',
  },
  Select: {
    tags: 'select',
    text: 'name',
    flag: 'disabled required multiple',
    unmodelled: `form type value options length selectedOptions selectedIndex add item ${VALIDATION}`,
  },
  Span: { tags: 'span' },
  Style: { tags: 'style', text: 'media', unmodelled: 'sheet disabled' },
  Table: {
    tags: 'table',
    unmodelled: 'caption tHead tFoot tBodies rows createTHead createTBody createTFoot insertRow deleteRow',
  },
  TableCell: { tags: 'td th', unmodelled: 'cellIndex colSpan rowSpan' },
  TableRow: { tags: 'tr', unmodelled: 'cells rowIndex sectionRowIndex insertCell deleteCell' },
  TableSection: { tags: 'thead tbody tfoot', unmodelled: 'rows insertRow deleteRow' },
  Template: { tags: 'template', unmodelled: 'content' },
  TextArea: {
    tags: 'textarea',
    text: 'name placeholder',
    flag: 'disabled required readOnly',
    forms: 'textArea',
    unmodelled: `type rows cols textLength defaultValue ${EDITING} ${VALIDATION}`,
  },
  Title: { tags: 'title', unmodelled: 'text' },
  UList: { tags: 'ul' },
  Video: {
    tags: 'video',
    flag: 'autoplay loop controls',
    url: 'src poster',
    unmodelled: `width height videoWidth videoHeight requestPictureInPicture requestVideoFrameCallback ${MEDIA}`,
  },
};

/** A URL property gives its attribute resolved against the address of the page, which is unknown. */
function reflectUrl(prototype, name) {
  Object.defineProperty(prototype, name, {
    get() {
      const url = attribute(this, name);
      const isResolved =
        typeof url === 'string' && /^https?:\/\/[a-z][a-z\d.-]*(\/[\w-][\w.-]*)*(\/|\/[\w-][\w.-]*)$/.test(url);
      return isResolved ? url : kernel.unknown(`${read(this).tag}.${name}`);
    },
    set(url) {
      setAttribute(this, name, asText(url));
    },
    configurable: true,
  });
}

function addMembers(prototype, { tags, text, flag, url, forms, unmodelled }) {
  reflect(prototype, text);
  reflect(prototype, flag, true);
  for (const name of words(url)) reflectUrl(prototype, name);
  if (forms) Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(require('browser/dom/forms')[forms]));
  if (forms === 'form') require('browser/dom/forms').addNamedControls(prototype);
  if (unmodelled) kernel.unmodelled(prototype, words(tags)[0], unmodelled);
  if (tags === 'body') {
    defineHandlers(prototype, 'blur error focus load resize scroll beforeunload unload message', () => globalThis);
  }
}

const made = new Map();

function classOf(kind) {
  if (!made.has(kind)) {
    const Class = class extends HTMLElement {};
    Object.defineProperty(Class, 'name', { value: `HTML${kind}Element` });
    require('web/members').complete(Class.prototype, Class.name, words(KINDS[kind].tags)[0]);
    addMembers(Class.prototype, KINDS[kind]);
    made.set(kind, defineInterface(Class));
  }
  return made.get(kind);
}

const classOfTag = new Map();

function createElement(tag) {
  if (!classOfTag.has(tag)) {
    const kind = Object.keys(KINDS).find((name) => ` ${KINDS[name].tags} `.includes(` ${tag} `));
    classOfTag.set(tag, kind ? classOf(kind) : HTMLElement);
  }
  return createNode(classOfTag.get(tag), { type: ELEMENT, tag, attributes: new Map() });
}

let anyTagPrototype;

/** Gives an assumed element, whose tag the selector leaves open, the members of the tags that programs usually mean. */
function allowAnyTag(element) {
  if (!anyTagPrototype) {
    anyTagPrototype = Object.create(HTMLElement.prototype);
    for (const kind of 'Anchor Canvas Dialog Form IFrame Image Select Table Template Video Input'.split(' ')) {
      addMembers(anyTagPrototype, { ...KINDS[kind], tags: 'element' });
    }
    kernel.unmodelled(anyTagPrototype, 'element', 'tagName localName');
  }
  read(element).hasAnyTag = true;
  Object.setPrototypeOf(element, anyTagPrototype);
}

/** Each class under its global name. */
const tagClasses = {};
for (const kind of Object.keys(KINDS)) {
  Object.defineProperty(tagClasses, `HTML${kind}Element`, { get: () => classOf(kind), enumerable: true });
}

module.exports = { allowAnyTag, createElement, tagClasses };
