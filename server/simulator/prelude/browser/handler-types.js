// The event types that have an `on…` property.
'use strict';

/** On elements, on the document and on the window. */
const HANDLER_TYPES =
  'abort animationcancel animationend animationiteration animationstart auxclick beforeinput beforetoggle blur cancel ' +
  'canplay canplaythrough change click close contextmenu copy cut dblclick drag dragend dragenter dragleave dragover ' +
  'dragstart drop durationchange emptied ended error focus formdata fullscreenchange input invalid keydown keypress ' +
  'keyup load loadeddata loadedmetadata loadstart mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup ' +
  'paste pause play playing pointercancel pointerdown pointerenter pointerleave pointermove pointerout pointerover ' +
  'pointerup progress ratechange reset resize scroll scrollend seeked seeking select selectionchange selectstart ' +
  'stalled submit suspend timeupdate toggle transitioncancel transitionend transitionrun transitionstart ' +
  'volumechange waiting wheel';
const WINDOW_TYPES =
  'beforeunload hashchange message messageerror offline online pagehide pageshow popstate rejectionhandled storage ' +
  'unhandledrejection unload';

module.exports = { HANDLER_TYPES, WINDOW_TYPES };
