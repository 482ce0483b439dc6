// @ts-check
// Chromium's functions as `key:length;`. Written by tests/conformance/record-members.mjs.
'use strict';

module.exports = {
  'AbortController.prototype': `abort:0;`,
  AbortSignal: `abort:0; any:1; timeout:1;`,
  'AbortSignal.prototype': `throwIfAborted:0;`,
  'BeforeInstallPromptEvent.prototype': `prompt:0;`,
  'CharacterData.prototype': `after:0; appendData:1; before:0; deleteData:2; insertData:2; remove:0; replaceData:3; replaceWith:0;
    substringData:2;`,
  'CompositionEvent.prototype': `initCompositionEvent:1;`,
  'CustomEvent.prototype': `initCustomEvent:1;`,
  'DOMTokenList.prototype': `add:0; contains:1; entries:0; forEach:1; item:1; keys:0; remove:0; replace:2; supports:1;
    toString:0; toggle:1; values:0;`,
  DeviceMotionEvent: `requestPermission:0;`,
  DeviceOrientationEvent: `requestPermission:0;`,
  Document: `parseHTML:1; parseHTMLUnsafe:1;`,
  'Document.prototype': `adoptNode:1; append:0; ariaNotify:1; browsingTopics:0; captureEvents:0; caretPositionFromPoint:2;
    caretRangeFromPoint:0; clear:0; close:0; createAttribute:1; createAttributeNS:2;
    createCDATASection:1; createComment:1; createDocumentFragment:0; createElement:1; createElementNS:2;
    createEvent:1; createExpression:1; createNSResolver:1; createNodeIterator:1;
    createProcessingInstruction:2; createRange:0; createTextNode:1; createTreeWalker:1;
    elementFromPoint:2; elementsFromPoint:2; evaluate:2; execCommand:1; exitFullscreen:0;
    exitPictureInPicture:0; exitPointerLock:0; getAnimations:0; getElementById:1;
    getElementsByClassName:1; getElementsByName:1; getElementsByTagName:1; getElementsByTagNameNS:2;
    getSelection:0; hasFocus:0; hasPrivateToken:1; hasRedemptionRecord:1; hasStorageAccess:0;
    hasUnpartitionedCookieAccess:0; importNode:1; moveBefore:2; open:0; prepend:0;
    queryCommandEnabled:1; queryCommandIndeterm:1; queryCommandState:1; queryCommandSupported:1;
    queryCommandValue:1; querySelector:1; querySelectorAll:1; releaseEvents:0; replaceChildren:0;
    requestStorageAccess:0; startViewTransition:0; webkitCancelFullScreen:0; webkitExitFullscreen:0;
    write:0; writeln:0;`,
  'DocumentFragment.prototype': `append:0; getElementById:1; moveBefore:2; prepend:0; querySelector:1; querySelectorAll:1;
    replaceChildren:0;`,
  'Element.prototype': `after:0; animate:1; append:0; ariaNotify:1; attachShadow:1; before:0; checkVisibility:0; closest:1;
    computedStyleMap:0; getAnimations:0; getAttribute:1; getAttributeNS:2; getAttributeNames:0;
    getAttributeNode:1; getAttributeNodeNS:2; getBoundingClientRect:0; getClientRects:0;
    getElementsByClassName:1; getElementsByTagName:1; getElementsByTagNameNS:2; getHTML:0;
    hasAttribute:1; hasAttributeNS:2; hasAttributes:0; hasPointerCapture:1; insertAdjacentElement:2;
    insertAdjacentHTML:2; insertAdjacentText:2; matches:1; moveBefore:2; prepend:0; pseudo:1;
    querySelector:1; querySelectorAll:1; releasePointerCapture:1; remove:0; removeAttribute:1;
    removeAttributeNS:2; removeAttributeNode:1; replaceChildren:0; replaceWith:0; requestFullscreen:0;
    requestPointerLock:0; scroll:0; scrollBy:0; scrollIntoView:0; scrollIntoViewIfNeeded:0; scrollTo:0;
    setAttribute:2; setAttributeNS:3; setAttributeNode:1; setAttributeNodeNS:1; setHTML:1;
    setHTMLUnsafe:1; setPointerCapture:1; startViewTransition:0; toggleAttribute:1;
    webkitMatchesSelector:1; webkitRequestFullScreen:0; webkitRequestFullscreen:0;`,
  'Event.prototype': `composedPath:0; initEvent:1; preventDefault:0; stopImmediatePropagation:0; stopPropagation:0;`,
  'EventTarget.prototype': `addEventListener:2; dispatchEvent:1; removeEventListener:2; when:1;`,
  'HTMLAllCollection.prototype': `item:0; namedItem:1;`,
  'HTMLAnchorElement.prototype': `toString:0;`,
  'HTMLAreaElement.prototype': `toString:0;`,
  'HTMLButtonElement.prototype': `checkValidity:0; reportValidity:0; setCustomValidity:1;`,
  'HTMLCameraElement.prototype': `setConstraints:0;`,
  'HTMLCanvasElement.prototype': `captureStream:0; getContext:1; toBlob:1; toDataURL:0; transferControlToOffscreen:0;`,
  'HTMLCollection.prototype': `item:1; namedItem:1;`,
  'HTMLDialogElement.prototype': `close:0; requestClose:0; show:0; showModal:0;`,
  'HTMLElement.prototype': `attachInternals:0; blur:0; click:0; focus:0; hidePopover:0; showPopover:0; togglePopover:0;`,
  'HTMLEmbedElement.prototype': `getSVGDocument:0;`,
  'HTMLFieldSetElement.prototype': `checkValidity:0; reportValidity:0; setCustomValidity:1;`,
  'HTMLFormControlsCollection.prototype': `namedItem:1;`,
  'HTMLFormElement.prototype': `checkValidity:0; reportValidity:0; requestSubmit:0; reset:0; submit:0;`,
  'HTMLIFrameElement.prototype': `getSVGDocument:0;`,
  'HTMLImageElement.prototype': `decode:0;`,
  'HTMLInputElement.prototype': `checkValidity:0; createValueRange:2; reportValidity:0; select:0; setCustomValidity:1;
    setRangeText:1; setSelectionRange:2; showPicker:0; stepDown:0; stepUp:0;`,
  'HTMLMarqueeElement.prototype': `start:0; stop:0;`,
  'HTMLMediaElement.prototype': `addTextTrack:1; canPlayType:1; captureStream:0; load:0; pause:0; play:0; setMediaKeys:1;
    setSinkId:1;`,
  'HTMLMicrophoneElement.prototype': `setConstraints:0;`,
  'HTMLObjectElement.prototype': `checkValidity:0; getSVGDocument:0; reportValidity:0; setCustomValidity:1;`,
  'HTMLOptionsCollection.prototype': `add:1; remove:1;`,
  'HTMLOutputElement.prototype': `checkValidity:0; reportValidity:0; setCustomValidity:1;`,
  HTMLScriptElement: `supports:1;`,
  'HTMLSelectElement.prototype': `add:1; checkValidity:0; item:1; namedItem:1; remove:0; reportValidity:0; setCustomValidity:1;
    showPicker:0;`,
  'HTMLSlotElement.prototype': `assign:0; assignedElements:0; assignedNodes:0;`,
  'HTMLTableElement.prototype': `createCaption:0; createTBody:0; createTFoot:0; createTHead:0; deleteCaption:0; deleteRow:1;
    deleteTFoot:0; deleteTHead:0; insertRow:0;`,
  'HTMLTableRowElement.prototype': `deleteCell:1; insertCell:0;`,
  'HTMLTableSectionElement.prototype': `deleteRow:1; insertRow:0;`,
  'HTMLTextAreaElement.prototype': `checkValidity:0; createValueRange:2; reportValidity:0; select:0; setCustomValidity:1;
    setRangeText:1; setSelectionRange:2;`,
  'HTMLUserMediaElement.prototype': `setConstraints:0;`,
  'HTMLVideoElement.prototype': `cancelVideoFrameCallback:1; getVideoPlaybackQuality:0; requestPictureInPicture:0;
    requestVideoFrameCallback:1;`,
  'InputEvent.prototype': `getTargetRanges:0;`,
  'KeyboardEvent.prototype': `getModifierState:1; initKeyboardEvent:1;`,
  'MessageEvent.prototype': `initMessageEvent:1;`,
  'MessagePort.prototype': `close:0; postMessage:1; start:0;`,
  'MouseEvent.prototype': `getModifierState:1; initMouseEvent:1;`,
  'MutationObserver.prototype': `disconnect:0; observe:1; takeRecords:0;`,
  'NavigateEvent.prototype': `intercept:0; scroll:0;`,
  'Node.prototype': `appendChild:1; cloneNode:0; compareDocumentPosition:1; contains:1; getRootNode:0; hasChildNodes:0;
    insertBefore:2; isDefaultNamespace:1; isEqualNode:1; isSameNode:1; lookupNamespaceURI:1;
    lookupPrefix:1; normalize:0; removeChild:1; replaceChild:2;`,
  'NodeList.prototype': `entries:0; forEach:1; item:1; keys:0; values:0;`,
  'PaymentRequestUpdateEvent.prototype': `updateWith:1;`,
  Performance: `clearMarks:0; clearMeasures:0; clearResourceTimings:0; getEntries:0; getEntriesByName:1;
    getEntriesByType:1; mark:1; measure:1; now:0; setResourceTimingBufferSize:1; toJSON:0;`,
  'PointerEvent.prototype': `getCoalescedEvents:0; getPredictedEvents:0;`,
  'StorageEvent.prototype': `initStorageEvent:1;`,
  'Text.prototype': `splitText:1;`,
  'TextDecoder.prototype': `decode:0;`,
  'TextEncoder.prototype': `encode:0; encodeInto:2;`,
  'TextEvent.prototype': `initTextEvent:1;`,
  'TextFormatUpdateEvent.prototype': `getTextFormats:0;`,
  'TextTrack.prototype': `addCue:1; removeCue:1;`,
  'TextTrackCueList.prototype': `getCueById:1;`,
  'TextTrackList.prototype': `getTrackById:1;`,
  'UIEvent.prototype': `initUIEvent:1;`,
  'XMLHttpRequest.prototype': `abort:0; getAllResponseHeaders:0; getResponseHeader:1; open:2; overrideMimeType:1; send:0;
    setAttributionReporting:1; setPrivateToken:1; setRequestHeader:2;`,
  console: `assert:0; clear:0; context:1; count:0; countReset:0; createTask:0; debug:0; dir:0; dirxml:0;
    error:0; group:0; groupCollapsed:0; groupEnd:0; info:0; log:0; profile:0; profileEnd:0; table:0;
    time:0; timeEnd:0; timeLog:0; timeStamp:0; trace:0; warn:0;`,
  globalThis: `AbortController:0; AbortSignal:0; AnimationEvent:1; AnimationPlaybackEvent:1;
    AudioProcessingEvent:2; BeforeInstallPromptEvent:1; BeforeUnloadEvent:0; BlobEvent:2;
    CharacterBoundsUpdateEvent:1; CharacterData:0; ClipboardChangeEvent:0; ClipboardEvent:1;
    CloseEvent:1; CommandEvent:1; Comment:0; CompositionEvent:1;
    ContentVisibilityAutoStateChangeEvent:1; CookieChangeEvent:1; CustomEvent:1; DOMTokenList:0;
    DeviceMotionEvent:1; DeviceOrientationEvent:1; Document:0; DocumentFragment:0;
    DocumentPictureInPictureEvent:2; DragEvent:1; Element:0; ErrorEvent:1; Event:1; EventTarget:0;
    FocusEvent:1; FontFaceSetLoadEvent:1; FormDataEvent:2; GPUUncapturedErrorEvent:2; GamepadEvent:1;
    HIDConnectionEvent:2; HIDInputReportEvent:0; HTMLAllCollection:0; HTMLAnchorElement:0;
    HTMLAreaElement:0; HTMLAudioElement:0; HTMLBRElement:0; HTMLBaseElement:0; HTMLBodyElement:0;
    HTMLButtonElement:0; HTMLCameraElement:0; HTMLCanvasElement:0; HTMLCollection:0; HTMLDListElement:0;
    HTMLDataElement:0; HTMLDataListElement:0; HTMLDetailsElement:0; HTMLDialogElement:0;
    HTMLDirectoryElement:0; HTMLDivElement:0; HTMLDocument:0; HTMLElement:0; HTMLEmbedElement:0;
    HTMLFencedFrameElement:0; HTMLFieldSetElement:0; HTMLFontElement:0; HTMLFormControlsCollection:0;
    HTMLFormElement:0; HTMLFrameElement:0; HTMLFrameSetElement:0; HTMLGeolocationElement:0;
    HTMLHRElement:0; HTMLHeadElement:0; HTMLHeadingElement:0; HTMLHtmlElement:0; HTMLIFrameElement:0;
    HTMLImageElement:0; HTMLInputElement:0; HTMLLIElement:0; HTMLLabelElement:0; HTMLLegendElement:0;
    HTMLLinkElement:0; HTMLMapElement:0; HTMLMarqueeElement:0; HTMLMediaElement:0; HTMLMenuElement:0;
    HTMLMetaElement:0; HTMLMeterElement:0; HTMLMicrophoneElement:0; HTMLModElement:0;
    HTMLOListElement:0; HTMLObjectElement:0; HTMLOptGroupElement:0; HTMLOptionElement:0;
    HTMLOptionsCollection:0; HTMLOutputElement:0; HTMLParagraphElement:0; HTMLParamElement:0;
    HTMLPictureElement:0; HTMLPreElement:0; HTMLProgressElement:0; HTMLQuoteElement:0;
    HTMLScriptElement:0; HTMLSelectElement:0; HTMLSelectedContentElement:0; HTMLSlotElement:0;
    HTMLSourceElement:0; HTMLSpanElement:0; HTMLStyleElement:0; HTMLTableCaptionElement:0;
    HTMLTableCellElement:0; HTMLTableColElement:0; HTMLTableElement:0; HTMLTableRowElement:0;
    HTMLTableSectionElement:0; HTMLTemplateElement:0; HTMLTextAreaElement:0; HTMLTimeElement:0;
    HTMLTitleElement:0; HTMLTrackElement:0; HTMLUListElement:0; HTMLUnknownElement:0;
    HTMLUserMediaElement:0; HTMLVideoElement:0; HashChangeEvent:1; IDBVersionChangeEvent:1;
    InputEvent:1; InterestEvent:1; KeyboardEvent:1; MIDIConnectionEvent:1; MIDIMessageEvent:1;
    MediaEncryptedEvent:1; MediaKeyMessageEvent:2; MediaQueryListEvent:1; MediaStreamEvent:1;
    MediaStreamTrackEvent:2; MessageChannel:0; MessageEvent:1; MessagePort:0; MouseEvent:1;
    MutationObserver:1; MutationRecord:0; NavigateEvent:2; NavigationCurrentEntryChangeEvent:2; Node:0;
    NodeList:0; OfflineAudioCompletionEvent:2; PageRevealEvent:1; PageSwapEvent:1;
    PageTransitionEvent:1; PaymentMethodChangeEvent:1; PaymentRequestUpdateEvent:1;
    PictureInPictureEvent:2; PointerEvent:1; PopStateEvent:1; PresentationConnectionAvailableEvent:2;
    PresentationConnectionCloseEvent:2; ProgressEvent:1; PromiseRejectionEvent:2;
    RTCDTMFToneChangeEvent:1; RTCDataChannelEvent:2; RTCErrorEvent:2; RTCPeerConnectionIceErrorEvent:2;
    RTCPeerConnectionIceEvent:1; RTCTrackEvent:2; SecurityPolicyViolationEvent:1; SensorErrorEvent:2;
    SnapEvent:0; SpeechRecognitionErrorEvent:1; SpeechRecognitionEvent:1; SpeechSynthesisErrorEvent:2;
    SpeechSynthesisEvent:2; StorageEvent:1; SubmitEvent:1; TaskPriorityChangeEvent:2; Text:0;
    TextDecoder:0; TextDecoderStream:0; TextEncoder:0; TextEncoderStream:0; TextEvent:0; TextFormat:0;
    TextFormatUpdateEvent:1; TextMetrics:0; TextTrack:0; TextTrackCue:0; TextTrackCueList:0;
    TextTrackList:0; TextUpdateEvent:1; ToggleEvent:1; TouchEvent:1; TrackEvent:1; TransitionEvent:1;
    UIEvent:1; USBConnectionEvent:2; VirtualKeyboardGeometryChangeEvent:1; WebGLContextEvent:1;
    WheelEvent:1; WindowControlsOverlayGeometryChangeEvent:2; XMLHttpRequest:0;
    XMLHttpRequestEventTarget:0; XRInputSourceEvent:2; XRInputSourcesChangeEvent:2; XRLayerEvent:2;
    XRReferenceSpaceEvent:2; XRSessionEvent:2; XRVisibilityMaskChangeEvent:2; alert:0; atob:1; blur:0;
    btoa:1; cancelAnimationFrame:1; cancelIdleCallback:1; captureEvents:0; clearInterval:0;
    clearTimeout:0; close:0; confirm:0; createImageBitmap:1; decodeURI:1; decodeURIComponent:1;
    encodeURI:1; encodeURIComponent:1; escape:1; eval:1; fetch:1; fetchLater:1; find:0; focus:0;
    getComputedStyle:1; getScreenDetails:0; getSelection:0; isFinite:1; isNaN:1; matchMedia:1; moveBy:2;
    moveTo:2; open:0; parseFloat:1; parseInt:2; postMessage:1; print:0; prompt:0; queryLocalFonts:0;
    queueMicrotask:1; releaseEvents:0; reportError:1; requestAnimationFrame:1; requestIdleCallback:1;
    requestResize:0; resizeBy:2; resizeTo:2; scroll:0; scrollBy:0; scrollTo:0; setInterval:1;
    setTimeout:1; showDirectoryPicker:0; showOpenFilePicker:0; showSaveFilePicker:0; stop:0;
    structuredClone:1; unescape:1; webkitCancelAnimationFrame:1; webkitRequestAnimationFrame:1;
    webkitRequestFileSystem:3; webkitResolveLocalFileSystemURL:2;`,
  scheduler: `postTask:1; yield:0;`,
};
