// The path of an event through the tree, and what clicks and focus changes set off.
'use strict';
const kernel = require('kernel');
const tree = require('browser/dom/state');
const { dispatch, dispatchInSteps, runSteps } = require('web/dispatch');
const { Event, listenerCount } = require('web/events');

const { attribute, descendants, focusedElement, hasAttribute, isConnected, lineage, read, tagOf, world } = tree;
const forms = () => require('browser/dom/forms');
const types = () => require('browser/event-types');

function isDisabled(element) {
  const disables = (node) => (node === element || tagOf(node) === 'fieldset') && hasAttribute(node, 'disabled');
  return (read(element).hasAnyTag || forms().isControl(element)) && lineage(element).some(disables);
}

/** Assumed elements lie side by side, while on the real page one may hold another and hear its events. */
function noteAssumedNesting(target, path, type) {
  const inner = path.map((node) => tree.isNode(node) && read(node).assumedFor).find(Boolean);
  if (!inner) return;
  for (const node of descendants(world.document)) {
    const outer = read(node).assumedFor;
    if (!outer || path.includes(node) || listenerCount(node, type) === 0 || lineage(node).includes(target)) continue;
    kernel.assume(`Assumes that \`${inner}\` is not inside \`${outer}\``);
  }
}

/** A checkbox or radio button changes before the listeners run, and changes back if one of them cancels. */
function toggle(input, event) {
  const isRadio = input.type === 'radio';
  const before = (isRadio ? forms().radioGroup(input) : [input]).map((box) => [box, box.checked]);
  const wasChecked = input.checked;
  input.checked = kernel.isUnknown(wasChecked) && !isRadio ? kernel.unknown('input.checked') : isRadio || !wasChecked;
  return function* () {
    if (event.defaultPrevented) {
      for (const [box, checked] of before) read(box).checked = checked;
    } else if (isConnected(input) && !(isRadio && wasChecked === true)) {
      yield* dispatchInSteps(input, new Event('input', { bubbles: true, composed: true }));
      yield* dispatchInSteps(input, new Event('change', { bubbles: true }));
    }
  };
}

function* submitSteps(form, submitter) {
  if (!isConnected(form)) return;
  const isConstrained = (node) =>
    tree.isElement(node) &&
    (['required', 'pattern', 'min', 'max', 'step'].some((name) => hasAttribute(node, name)) ||
      /^(email|number|url)$/i.test(tree.attribute(node, 'type')));
  if (!hasAttribute(form, 'novalidate') && descendants(form).some(isConstrained)) {
    kernel.assume('Assumes that the form passes validation');
  }
  const event = new (types().SubmitEvent)('submit', { bubbles: true, cancelable: true, submitter });
  if (yield* dispatchInSteps(form, event))
    kernel.assume('Assumes that the page stays open after the form is submitted');
}

function* resetSteps(form) {
  if (!(yield* dispatchInSteps(form, new Event('reset', { bubbles: true, cancelable: true })))) return;
  for (const node of descendants(form)) Object.assign(read(node), { value: undefined, checked: undefined });
}

function* clickSteps(element, isTrusted) {
  const state = read(element);
  if (state.isClicking || isDisabled(element)) return;
  const init = { bubbles: true, cancelable: true, composed: true, view: globalThis, pointerId: -1 };
  state.isClicking = true;
  yield* dispatchInSteps(element, new (types().PointerEvent)('click', init), isTrusted);
  state.isClicking = false;
}

/** What a click that nobody cancelled does to the link, label or button that it reached. */
function* activate(element, event) {
  if (event.defaultPrevented) return;
  if (tagOf(element) === 'a') {
    kernel.assume('Assumes that following the link has no effect on the program');
  } else if (tagOf(element) === 'label') {
    const { control } = element;
    if (control) yield* clickSteps(control, event.isTrusted);
  } else {
    const form = forms().formOf(element);
    const type = attribute(element, 'type') ?? (tagOf(element) === 'button' ? 'submit' : 'text');
    if (form && type === 'submit') yield* submitSteps(form, element);
    if (form && type === 'reset') yield* resetSteps(form);
  }
}

const isActivatable = (node) =>
  ['button', 'input', 'label'].includes(tagOf(node)) || (tagOf(node) === 'a' && hasAttribute(node, 'href'));

/** See `planDispatch`. */
function plan(target, event) {
  const path = lineage(target);
  if (path.at(-1) === world.document && event.type !== 'load') path.push(globalThis);
  if (!kernel.page && event.bubbles) noteAssumedNesting(target, path, event.type);
  const isClick = event.type === 'click' && event instanceof types().MouseEvent;
  const element = isClick && (event.bubbles ? path : [target]).find(isActivatable);
  if (!element || isDisabled(element)) return { path };
  const isToggle = tagOf(element) === 'input' && ['checkbox', 'radio'].includes(element.type);
  return { path, finish: isToggle ? toggle(element, event) : () => activate(element, event) };
}

function isFocusable(element) {
  if (!isConnected(element) || isDisabled(element)) return false;
  const isHidden = (node) =>
    tree.isElement(node) && (hasAttribute(node, 'hidden') || /display: ?none/.test(attribute(node, 'style')));
  if (lineage(element).some(isHidden) || attribute(element, 'type') === 'hidden') return false;
  if (read(element).assumedFor !== undefined || forms().isControl(element)) return true;
  return [tagOf(element) === 'a' ? 'href' : 'contenteditable', 'tabindex'].some((name) => hasAttribute(element, name));
}

function moveFocus(next) {
  const previous = focusedElement();
  if (previous === next) return;
  const fire = (target, type, bubbles, relatedTarget) =>
    dispatch(target, new (types().FocusEvent)(type, { bubbles, composed: true, view: globalThis, relatedTarget }));
  world.focused = null;
  if (previous) {
    fire(previous, 'blur', false, next);
    fire(previous, 'focusout', true, world.focused ? null : next);
  }
  // A listener that moves the focus elsewhere has the last word.
  if (!next || world.focused) return;
  world.focused = next;
  fire(next, 'focus', false, previous);
  if (world.focused === next) fire(next, 'focusin', true, previous);
}

module.exports = {
  plan,
  click: (element) => runSteps(clickSteps(element, false)),
  focus: (element) => isFocusable(element) && moveFocus(element),
  blur: (element) => world.focused === element && moveFocus(null),
  requestSubmit: (form, submitter) => runSteps(submitSteps(form, submitter)),
  reset: (form) => runSteps(resetSteps(form)),
};
