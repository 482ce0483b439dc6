// The event classes that only browsers have, and the events that a real user causes.
'use strict';
const kernel = require('kernel');
const { Event, eventClass, eventStates } = require('web/event');

const MODIFIERS = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false };
const all = (names, value) => Object.fromEntries(names.split(' ').map((name) => [name, value]));

const ErrorEvent = eventClass('ErrorEvent', Event, {
  message: '',
  filename: '',
  lineno: 0,
  colno: 0,
  error: undefined,
});
const PromiseRejectionEvent = eventClass('PromiseRejectionEvent', Event, all('promise reason', undefined));
const SubmitEvent = eventClass('SubmitEvent', Event, { submitter: null });
const UIEvent = eventClass('UIEvent', Event, { view: null, detail: 0 });
const FocusEvent = eventClass('FocusEvent', UIEvent, { relatedTarget: null });
const InputEvent = eventClass('InputEvent', UIEvent, { data: null, inputType: '', isComposing: false });
const KeyboardEvent = eventClass('KeyboardEvent', UIEvent, {
  ...MODIFIERS,
  ...all('key code', ''),
  ...all('location keyCode charCode', 0),
  ...all('repeat isComposing', false),
});
const MouseEvent = eventClass('MouseEvent', UIEvent, {
  ...MODIFIERS,
  ...all('screenX screenY clientX clientY movementX movementY button buttons', 0),
  relatedTarget: null,
});
const PointerEvent = eventClass('PointerEvent', MouseEvent, {
  ...all('pointerId pressure tangentialPressure tiltX tiltY twist', 0),
  ...all('width height', 1),
  pointerType: '',
  isPrimary: false,
});

for (const [Class, names] of [
  [UIEvent, 'which sourceCapabilities initUIEvent'],
  [InputEvent, 'dataTransfer getTargetRanges'],
  [KeyboardEvent, 'getModifierState initKeyboardEvent'],
  [MouseEvent, 'x y pageX pageY offsetX offsetY layerX layerY fromElement toElement getModifierState initMouseEvent'],
  [PointerEvent, 'altitudeAngle azimuthAngle getCoalescedEvents getPredictedEvents'],
]) {
  kernel.unmodelled(Class.prototype, 'event', names);
}

const QUIET = { composed: true };
const BUBBLING = { bubbles: true, composed: true };
const CANCELABLE = { bubbles: true, cancelable: true, composed: true };

/** Event types, their class, their flags, and the members that their real class has beyond this one. */
const USER_EVENTS = [
  [/^(click|auxclick|contextmenu|pointer(down|up|move|over|out))$/, PointerEvent, CANCELABLE],
  [/^pointer(enter|leave)$/, PointerEvent, {}],
  [/^pointercancel$/, PointerEvent, BUBBLING],
  [/^(dblclick|mouse(down|up|move|over|out))$/, MouseEvent, CANCELABLE],
  [/^mouse(enter|leave)$/, MouseEvent, {}],
  [/^wheel$/, MouseEvent, CANCELABLE, 'deltaX deltaY deltaZ deltaMode'],
  [/^(drag(start|enter|over)?|drop)$/, MouseEvent, CANCELABLE, 'dataTransfer'],
  [/^drag(end|leave)$/, MouseEvent, BUBBLING, 'dataTransfer'],
  [/^touch(start|move|end|cancel)$/, UIEvent, CANCELABLE, 'touches targetTouches changedTouches'],
  [/^key(down|up|press)$/, KeyboardEvent, CANCELABLE],
  [/^beforeinput$/, InputEvent, CANCELABLE],
  [/^input$/, InputEvent, BUBBLING],
  [/^(focus|blur)$/, FocusEvent, QUIET],
  [/^focus(in|out)$/, FocusEvent, BUBBLING],
  [/^(copy|cut|paste)$/, Event, CANCELABLE, 'clipboardData'],
  [/^submit$/, SubmitEvent, { bubbles: true, cancelable: true }],
  [/^reset$/, Event, { bubbles: true, cancelable: true }],
  [/^(change|select)$/, Event, { bubbles: true }],
];

/** A trusted event as the browser makes it for a user's action. What the user pressed, and where, is unknown. */
function userEvent(type) {
  const [, Class = Event, flags, extras] = USER_EVENTS.find(([types]) => types.test(type)) ?? [];
  const event = new Class(type, flags);
  const state = eventStates.get(event);
  state.isTrusted = true;
  for (const field of Object.keys(state.fields)) {
    state.fields[field] = field === 'view' ? globalThis : kernel.unknown(`event.${field}`);
  }
  if (extras) kernel.unmodelled(event, 'event', extras);
  return event;
}

module.exports = {
  ErrorEvent,
  FocusEvent,
  InputEvent,
  KeyboardEvent,
  MouseEvent,
  PointerEvent,
  PromiseRejectionEvent,
  SubmitEvent,
  UIEvent,
  userEvent,
};
