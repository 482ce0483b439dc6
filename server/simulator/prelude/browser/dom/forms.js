// The members of forms and their controls, by kind of element.
'use strict';
const kernel = require('kernel');
const { HTMLCollection, liveList } = require('browser/dom/collections');
const { setAttribute } = require('browser/dom/edit');
const { textOrEmpty } = require('browser/dom/node');
const tree = require('browser/dom/state');

const { attribute, descendants, hasAttribute, lineage, read, tagOf } = tree;
const isAssumed = (element) => read(element).assumedFor !== undefined;
const isControl = (node) => ['button', 'input', 'select', 'textarea'].includes(tagOf(node));
const inSameTree = (element) => descendants(lineage(element).at(-1)).filter(tree.isElement);
const withId = (element, id) => inSameTree(element).find((other) => attribute(other, 'id') === id) ?? null;

function formOf(control) {
  if (hasAttribute(control, 'form')) return withId(control, attribute(control, 'form'));
  return lineage(control).find((node) => tagOf(node) === 'form') ?? null;
}

/** The radio buttons of which only one can be checked, `radio` among them. */
function radioGroup(radio) {
  const isPeer = (other) => other.type === 'radio' && other.name === radio.name && formOf(other) === formOf(radio);
  return [radio, ...(radio.name ? inSameTree(radio).filter((other) => other !== radio && isPeer(other)) : [])];
}

/** The members that all controls have, with `defaultType` for those that have a `type` attribute. */
const control = (defaultType) => ({
  get form() {
    return formOf(this) ?? (isAssumed(this) ? tree.unknownMember(this, 'form') : null);
  },
  get type() {
    return attribute(this, 'type')?.toLowerCase() ?? (isAssumed(this) ? tree.unknownMember(this, 'type') : defaultType);
  },
  set type(value) {
    setAttribute(this, 'type', tree.asText(value));
  },
});

/** A `value` that the program or the user can edit, and that starts as `initial` says. */
const editable = (initial) => ({
  get value() {
    return read(this).value ?? (isAssumed(this) ? tree.unknownMember(this, 'value') : initial(this));
  },
  set value(value) {
    const type = attribute(this, 'type') ?? 'text';
    const text = textOrEmpty(value);
    if (/^(hidden|submit|reset|button|checkbox|radio)$/.test(type)) setAttribute(this, 'value', text);
    // The other types reject or reshape values.
    const isKept =
      !/^(number|range|color|date|time|month|week|file)/.test(type) || (type === 'number' && Number.isFinite(value));
    read(this).value = isKept ? text : kernel.unknown('input.value');
  },
});

const checkable = {
  get checked() {
    return (
      read(this).checked ?? (hasAttribute(this, 'checked') || (isAssumed(this) && tree.unknownMember(this, 'checked')))
    );
  },
  set checked(value) {
    if (value && this.type === 'radio') for (const radio of radioGroup(this)) read(radio).checked = false;
    read(this).checked = kernel.isUnknown(value) ? value : Boolean(value);
  },
};

const merged = (...parts) =>
  Object.defineProperties({}, Object.assign({}, ...parts.map(Object.getOwnPropertyDescriptors)));
const initialValue = (input) => attribute(input, 'value') ?? (/^(checkbox|radio)$/.test(input.type) ? 'on' : '');

/** Lets `form.email` find the control of that name, where no real member has it. */
function addNamedControls(prototype) {
  const get = (base, key, form) => {
    if (typeof key !== 'string' || key in base || !tree.isNode(form)) return Reflect.get(base, key, form);
    const found = descendants(form).filter((node) => isControl(node) && (node.name === key || node.id === key));
    if (found.length > 0) return found.length === 1 ? found[0] : kernel.unknown(`form.${key}`);
    const mayBeForm = tagOf(form) === 'form' || /form/i.test(read(form).assumedFor);
    return mayBeForm && tree.hasUnknownContent(form) && key !== 'then' ? tree.unknownMember(form, key) : undefined;
  };
  Object.setPrototypeOf(prototype, new Proxy(Object.create(Object.getPrototypeOf(prototype)), { get }));
}

module.exports = {
  addNamedControls,
  formOf,
  isControl,
  radioGroup,
  button: control('submit'),
  input: merged(control('text'), editable(initialValue), checkable),
  textArea: merged(control('textarea'), editable(tree.textOf)),
  label: {
    get control() {
      return hasAttribute(this, 'for')
        ? withId(this, attribute(this, 'for'))
        : (descendants(this).find(isControl) ?? null);
    },
  },
  form: {
    get elements() {
      if (tree.hasUnknownContent(this)) return tree.unknownMember(this, 'elements');
      return liveList(HTMLCollection, () => descendants(this).filter(isControl));
    },
    requestSubmit(submitter = null) {
      require('browser/dom/interaction').requestSubmit(this, submitter);
    },
    reset() {
      require('browser/dom/interaction').reset(this);
    },
  },
};
