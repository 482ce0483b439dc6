// @ts-check
// The members of Chromium's interfaces. Written by tests/conformance/record-members.mjs.
'use strict';

module.exports = {
  Document: `URL activeElement activeViewTransition adoptNode adoptedStyleSheets alinkColor all anchors append
    applets ariaNotify bgColor body browsingTopics captureEvents caretPositionFromPoint
    caretRangeFromPoint characterSet charset childElementCount children clear close compatMode
    contentType cookie createAttribute createAttributeNS createCDATASection createComment
    createDocumentFragment createElement createElementNS createEvent createExpression createNSResolver
    createNodeIterator createProcessingInstruction createRange createTextNode createTreeWalker
    currentScript customElementRegistry defaultView designMode dir doctype documentElement documentURI
    domain elementFromPoint elementsFromPoint embeds evaluate execCommand exitFullscreen
    exitPictureInPicture exitPointerLock featurePolicy fgColor firstElementChild fonts forms
    fragmentDirective fullscreen fullscreenElement fullscreenEnabled getAnimations getElementById
    getElementsByClassName getElementsByName getElementsByTagName getElementsByTagNameNS getSelection
    hasFocus hasPrivateToken hasRedemptionRecord hasStorageAccess hasUnpartitionedCookieAccess head
    hidden images implementation importNode inputEncoding lastElementChild lastModified linkColor links
    moveBefore onabort onanimationcancel onanimationend onanimationiteration onanimationstart onauxclick
    onbeforecopy onbeforecut onbeforeinput onbeforematch onbeforepaste onbeforetoggle onbeforexrselect
    onblur oncancel oncanplay oncanplaythrough onchange onclick onclose oncommand
    oncontentvisibilityautostatechange oncontextlost oncontextmenu oncontextrestored oncopy oncuechange
    oncut ondblclick ondrag ondragend ondragenter ondragleave ondragover ondragstart ondrop
    ondurationchange onemptied onended onerror onfocus onformdata onfreeze onfullscreenchange
    onfullscreenerror ongotpointercapture oninput oninvalid onkeydown onkeypress onkeyup onload
    onloadeddata onloadedmetadata onloadstart onlostpointercapture onmousedown onmouseenter onmouseleave
    onmousemove onmouseout onmouseover onmouseup onmousewheel onpaste onpause onplay onplaying
    onpointercancel onpointerdown onpointerenter onpointerleave onpointerlockchange onpointerlockerror
    onpointermove onpointerout onpointerover onpointerrawupdate onpointerup onprerenderingchange
    onprogress onratechange onreadystatechange onreset onresize onresume onscroll onscrollend
    onscrollsnapchange onscrollsnapchanging onsearch onsecuritypolicyviolation onseeked onseeking
    onselect onselectionchange onselectstart onslotchange onstalled onsubmit onsuspend ontimeupdate
    ontoggle ontransitioncancel ontransitionend ontransitionrun ontransitionstart onvisibilitychange
    onvolumechange onwaiting onwebkitanimationend onwebkitanimationiteration onwebkitanimationstart
    onwebkitfullscreenchange onwebkitfullscreenerror onwebkittransitionend onwheel open
    pictureInPictureElement pictureInPictureEnabled plugins pointerLockElement prepend prerendering
    queryCommandEnabled queryCommandIndeterm queryCommandState queryCommandSupported queryCommandValue
    querySelector querySelectorAll readyState referrer releaseEvents replaceChildren
    requestStorageAccess rootElement scripts scrollingElement startViewTransition styleSheets timeline
    title visibilityState vlinkColor wasDiscarded webkitCancelFullScreen webkitCurrentFullScreenElement
    webkitExitFullscreen webkitFullscreenElement webkitFullscreenEnabled webkitHidden webkitIsFullScreen
    webkitVisibilityState write writeln xmlEncoding xmlStandalone xmlVersion`,
  Element: `activeViewTransition after animate append ariaActionsElements ariaActiveDescendantElement ariaAtomic
    ariaAutoComplete ariaBrailleLabel ariaBrailleRoleDescription ariaBusy ariaChecked ariaColCount
    ariaColIndex ariaColIndexText ariaColSpan ariaControlsElements ariaCurrent ariaDescribedByElements
    ariaDescription ariaDetailsElements ariaDisabled ariaErrorMessageElements ariaExpanded
    ariaFlowToElements ariaHasPopup ariaHidden ariaInvalid ariaKeyShortcuts ariaLabel
    ariaLabelledByElements ariaLevel ariaLive ariaModal ariaMultiLine ariaMultiSelectable ariaNotify
    ariaOrientation ariaPlaceholder ariaPosInSet ariaPressed ariaReadOnly ariaRelevant ariaRequired
    ariaRoleDescription ariaRowCount ariaRowIndex ariaRowIndexText ariaRowSpan ariaSelected ariaSetSize
    ariaSort ariaValueMax ariaValueMin ariaValueNow ariaValueText assignedSlot attachShadow attributes
    before checkVisibility childElementCount children classList className clientHeight clientLeft
    clientTop clientWidth closest computedStyleMap currentCSSZoom customElementRegistry elementTiming
    firstElementChild getAnimations getAttribute getAttributeNS getAttributeNames getAttributeNode
    getAttributeNodeNS getBoundingClientRect getClientRects getElementsByClassName getElementsByTagName
    getElementsByTagNameNS getHTML hasAttribute hasAttributeNS hasAttributes hasPointerCapture id
    innerHTML insertAdjacentElement insertAdjacentHTML insertAdjacentText lastElementChild localName
    matches moveBefore namespaceURI nextElementSibling onbeforecopy onbeforecut onbeforepaste
    onfullscreenchange onfullscreenerror onsearch onwebkitfullscreenchange onwebkitfullscreenerror
    outerHTML part prefix prepend previousElementSibling pseudo querySelector querySelectorAll
    releasePointerCapture remove removeAttribute removeAttributeNS removeAttributeNode replaceChildren
    replaceWith requestFullscreen requestPointerLock role scroll scrollBy scrollHeight scrollIntoView
    scrollIntoViewIfNeeded scrollLeft scrollTo scrollTop scrollWidth setAttribute setAttributeNS
    setAttributeNode setAttributeNodeNS setHTML setHTMLUnsafe setPointerCapture shadowRoot slot
    startViewTransition tagName toggleAttribute webkitMatchesSelector webkitRequestFullScreen
    webkitRequestFullscreen`,
  Event: `AT_TARGET BUBBLING_PHASE CAPTURING_PHASE NONE bubbles cancelBubble cancelable composed composedPath
    currentTarget defaultPrevented eventPhase initEvent preventDefault returnValue srcElement
    stopImmediatePropagation stopPropagation target timeStamp type`,
  HTMLAnchorElement: `attributionSrc charset coords download hash host hostname href hrefTranslate hreflang
    interestForElement name origin password pathname ping port protocol referrerPolicy rel relList rev
    search shape target text toString type username`,
  HTMLAreaElement: `alt attributionSrc coords download hash host hostname href interestForElement noHref origin password
    pathname ping port protocol referrerPolicy rel relList search shape target toString username`,
  HTMLAudioElement: `HAVE_CURRENT_DATA HAVE_ENOUGH_DATA HAVE_FUTURE_DATA HAVE_METADATA HAVE_NOTHING NETWORK_EMPTY
    NETWORK_IDLE NETWORK_LOADING NETWORK_NO_SOURCE addTextTrack autoplay buffered canPlayType
    captureStream controls controlsList crossOrigin currentSrc currentTime defaultMuted
    defaultPlaybackRate disableRemotePlayback duration ended error load loading loop mediaKeys muted
    networkState onencrypted onwaitingforkey pause paused play playbackRate played preload
    preservesPitch readyState remote seekable seeking setMediaKeys setSinkId sinkId src srcObject
    textTracks volume webkitAudioDecodedByteCount webkitVideoDecodedByteCount`,
  HTMLBRElement: `clear`,
  HTMLBaseElement: `href target`,
  HTMLBodyElement: `aLink background bgColor link onafterprint onbeforeprint onbeforeunload onblur onerror onfocus
    ongamepadconnected ongamepaddisconnected onhashchange onlanguagechange onload onmessage
    onmessageerror onoffline ononline onpagehide onpageshow onpopstate onrejectionhandled onresize
    onscroll onstorage onunhandledrejection onunload text vLink`,
  HTMLButtonElement: `checkValidity command commandForElement disabled form formAction formEnctype formMethod
    formNoValidate formTarget interestForElement labels name popoverTargetAction popoverTargetElement
    reportValidity setCustomValidity type validationMessage validity value willValidate`,
  HTMLCameraElement: `error oncancel onerror ontrack setConstraints track`,
  HTMLCanvasElement: `captureStream getContext height toBlob toDataURL transferControlToOffscreen width`,
  HTMLDListElement: `compact`,
  HTMLDataElement: `value`,
  HTMLDataListElement: `options`,
  HTMLDetailsElement: `name open`,
  HTMLDialogElement: `close closedBy open requestClose returnValue show showModal`,
  HTMLDirectoryElement: `compact`,
  HTMLDivElement: `align`,
  HTMLElement: `accessKey attachInternals attributeStyleMap autocapitalize autocorrect autofocus blur click
    contentEditable dataset dir draggable editContext enterKeyHint focus focusGroup focusGroupStart
    hidden hidePopover inert innerText inputMode isContentEditable lang nonce offsetHeight offsetLeft
    offsetParent offsetTop offsetWidth onabort onanimationcancel onanimationend onanimationiteration
    onanimationstart onauxclick onbeforeinput onbeforematch onbeforetoggle onbeforexrselect onblur
    oncancel oncanplay oncanplaythrough onchange onclick onclose oncommand
    oncontentvisibilityautostatechange oncontextlost oncontextmenu oncontextrestored oncopy oncuechange
    oncut ondblclick ondrag ondragend ondragenter ondragleave ondragover ondragstart ondrop
    ondurationchange onemptied onended onerror onfocus onformdata ongotpointercapture oninput oninvalid
    onkeydown onkeypress onkeyup onload onloadeddata onloadedmetadata onloadstart onlostpointercapture
    onmousedown onmouseenter onmouseleave onmousemove onmouseout onmouseover onmouseup onmousewheel
    onpaste onpause onplay onplaying onpointercancel onpointerdown onpointerenter onpointerleave
    onpointermove onpointerout onpointerover onpointerrawupdate onpointerup onprogress onratechange
    onreset onresize onscroll onscrollend onscrollsnapchange onscrollsnapchanging
    onsecuritypolicyviolation onseeked onseeking onselect onselectionchange onselectstart onslotchange
    onstalled onsubmit onsuspend ontimeupdate ontoggle ontransitioncancel ontransitionend
    ontransitionrun ontransitionstart onvolumechange onwaiting onwebkitanimationend
    onwebkitanimationiteration onwebkitanimationstart onwebkittransitionend onwheel outerText popover
    showPopover spellcheck style tabIndex title togglePopover translate virtualKeyboardPolicy
    writingSuggestions`,
  HTMLEmbedElement: `align getSVGDocument height name src type width`,
  HTMLFencedFrameElement: `allow config height sandbox width`,
  HTMLFieldSetElement: `checkValidity disabled elements form name reportValidity setCustomValidity type validationMessage
    validity willValidate`,
  HTMLFontElement: `color face size`,
  HTMLFormElement: `acceptCharset action autocomplete checkValidity elements encoding enctype length method name
    noValidate rel relList reportValidity requestSubmit reset submit target`,
  HTMLFrameElement: `contentDocument contentWindow frameBorder longDesc marginHeight marginWidth name noResize scrolling
    src`,
  HTMLFrameSetElement: `cols onafterprint onbeforeprint onbeforeunload onblur onerror onfocus ongamepadconnected
    ongamepaddisconnected onhashchange onlanguagechange onload onmessage onmessageerror onoffline
    ononline onpagehide onpageshow onpopstate onrejectionhandled onresize onscroll onstorage
    onunhandledrejection onunload rows`,
  HTMLGeolocationElement: `accuracymode autolocate error initialPermissionStatus invalidReason isValid onlocation
    onpromptaction onpromptdismiss onvalidationstatuschange permissionStatus position watch`,
  HTMLHRElement: `align color noShade size width`,
  HTMLHeadingElement: `align`,
  HTMLHtmlElement: `version`,
  HTMLIFrameElement: `adAuctionHeaders align allow allowFullscreen allowPaymentRequest browsingTopics contentDocument
    contentWindow credentialless csp featurePolicy frameBorder getSVGDocument height loading longDesc
    marginHeight marginWidth name privateToken referrerPolicy sandbox scrolling src srcdoc width`,
  HTMLImageElement: `align alt attributionSrc border browsingTopics complete crossOrigin currentSrc decode decoding
    fetchPriority height hspace isMap loading longDesc lowsrc name naturalHeight naturalWidth
    referrerPolicy sizes src srcset useMap vspace width x y`,
  HTMLInputElement: `accept align alt autocomplete checkValidity checked createValueRange defaultChecked defaultValue
    dirName disabled files form formAction formEnctype formMethod formNoValidate formTarget height
    incremental indeterminate labels list max maxLength min minLength multiple name pattern placeholder
    popoverTargetAction popoverTargetElement readOnly reportValidity required select selectionDirection
    selectionEnd selectionStart setCustomValidity setRangeText setSelectionRange showPicker size src
    step stepDown stepUp type useMap validationMessage validity value valueAsDate valueAsNumber
    webkitEntries webkitdirectory width willValidate`,
  HTMLLIElement: `type value`,
  HTMLLabelElement: `control form htmlFor`,
  HTMLLegendElement: `align form`,
  HTMLLinkElement: `as blocking charset crossOrigin disabled fetchPriority href hreflang imageSizes imageSrcset
    integrity media referrerPolicy rel relList rev sheet sizes target type`,
  HTMLMapElement: `areas name`,
  HTMLMarqueeElement: `behavior bgColor direction height hspace loop scrollAmount scrollDelay start stop trueSpeed vspace
    width`,
  HTMLMediaElement: `HAVE_CURRENT_DATA HAVE_ENOUGH_DATA HAVE_FUTURE_DATA HAVE_METADATA HAVE_NOTHING NETWORK_EMPTY
    NETWORK_IDLE NETWORK_LOADING NETWORK_NO_SOURCE addTextTrack autoplay buffered canPlayType
    captureStream controls controlsList crossOrigin currentSrc currentTime defaultMuted
    defaultPlaybackRate disableRemotePlayback duration ended error load loading loop mediaKeys muted
    networkState onencrypted onwaitingforkey pause paused play playbackRate played preload
    preservesPitch readyState remote seekable seeking setMediaKeys setSinkId sinkId src srcObject
    textTracks volume webkitAudioDecodedByteCount webkitVideoDecodedByteCount`,
  HTMLMenuElement: `compact`,
  HTMLMetaElement: `content httpEquiv media name scheme`,
  HTMLMeterElement: `high labels low max min optimum value`,
  HTMLMicrophoneElement: `error oncancel onerror ontrack setConstraints track`,
  HTMLModElement: `cite dateTime`,
  HTMLOListElement: `compact reversed start type`,
  HTMLObjectElement: `align archive border checkValidity code codeBase codeType contentDocument contentWindow data declare
    form getSVGDocument height hspace name reportValidity setCustomValidity standby type useMap
    validationMessage validity vspace width willValidate`,
  HTMLOptGroupElement: `disabled label`,
  HTMLOptionElement: `defaultSelected disabled form index label selected text value`,
  HTMLOutputElement: `checkValidity defaultValue form htmlFor labels name reportValidity setCustomValidity type
    validationMessage validity value willValidate`,
  HTMLParagraphElement: `align`,
  HTMLParamElement: `name type value valueType`,
  HTMLPreElement: `width`,
  HTMLProgressElement: `labels max position value`,
  HTMLQuoteElement: `cite`,
  HTMLScriptElement: `async attributionSrc blocking charset crossOrigin defer event fetchPriority htmlFor innerText
    integrity noModule referrerPolicy src text textContent type`,
  HTMLSelectElement: `add autocomplete checkValidity disabled form item labels length multiple name namedItem options
    remove reportValidity required selectedIndex selectedOptions setCustomValidity showPicker size type
    validationMessage validity value willValidate`,
  HTMLSlotElement: `assign assignedElements assignedNodes name`,
  HTMLSourceElement: `height media sizes src srcset type width`,
  HTMLStyleElement: `blocking disabled media sheet type`,
  HTMLTableCaptionElement: `align`,
  HTMLTableCellElement: `abbr align axis bgColor cellIndex ch chOff colSpan headers height noWrap rowSpan scope vAlign width`,
  HTMLTableColElement: `align ch chOff span vAlign width`,
  HTMLTableElement: `align bgColor border caption cellPadding cellSpacing createCaption createTBody createTFoot
    createTHead deleteCaption deleteRow deleteTFoot deleteTHead frame insertRow rows rules summary
    tBodies tFoot tHead width`,
  HTMLTableRowElement: `align bgColor cells ch chOff deleteCell insertCell rowIndex sectionRowIndex vAlign`,
  HTMLTableSectionElement: `align ch chOff deleteRow insertRow rows vAlign`,
  HTMLTemplateElement: `content htmlFor shadowRootClonable shadowRootCustomElementRegistry shadowRootDelegatesFocus
    shadowRootMode shadowRootReferenceTarget shadowRootSerializable shadowRootSlotAssignment`,
  HTMLTextAreaElement: `autocomplete checkValidity cols createValueRange defaultValue dirName disabled form labels maxLength
    minLength name placeholder readOnly reportValidity required rows select selectionDirection
    selectionEnd selectionStart setCustomValidity setRangeText setSelectionRange textLength type
    validationMessage validity value willValidate wrap`,
  HTMLTimeElement: `dateTime`,
  HTMLTitleElement: `text`,
  HTMLTrackElement: `ERROR LOADED LOADING NONE default kind label readyState src srclang track`,
  HTMLUListElement: `compact type`,
  HTMLUserMediaElement: `error oncancel onerror onstream setConstraints stream`,
  HTMLVideoElement: `HAVE_CURRENT_DATA HAVE_ENOUGH_DATA HAVE_FUTURE_DATA HAVE_METADATA HAVE_NOTHING NETWORK_EMPTY
    NETWORK_IDLE NETWORK_LOADING NETWORK_NO_SOURCE addTextTrack autoplay buffered canPlayType
    cancelVideoFrameCallback captureStream controls controlsList crossOrigin currentSrc currentTime
    defaultMuted defaultPlaybackRate disablePictureInPicture disableRemotePlayback duration ended error
    getVideoPlaybackQuality height load loading loop mediaKeys muted networkState onencrypted
    onenterpictureinpicture onleavepictureinpicture onwaitingforkey pause paused play playbackRate
    played playsInline poster preload preservesPitch readyState remote requestPictureInPicture
    requestVideoFrameCallback seekable seeking setMediaKeys setSinkId sinkId src srcObject textTracks
    videoHeight videoWidth volume webkitAudioDecodedByteCount webkitDecodedFrameCount
    webkitDroppedFrameCount webkitVideoDecodedByteCount width`,
  Navigator: `adAuctionComponents appCodeName appName appVersion canLoadAdAuctionFencedFrame clearAppBadge
    clearOriginJoinedAdInterestGroups clipboard connection cookieEnabled cpuPerformance
    createAuctionNonce credentials deprecatedReplaceInURN deprecatedRunAdAuctionEnforcesKAnonymity
    deprecatedURNToURL deviceMemory devicePosture doNotTrack geolocation getBattery getGamepads
    getInstalledRelatedApps getInterestGroupAdAuctionData getUserMedia gpu hardwareConcurrency hid ink
    javaEnabled joinAdInterestGroup keyboard language languages leaveAdInterestGroup locks login managed
    maxTouchPoints mediaCapabilities mediaDevices mediaSession mimeTypes onLine pdfViewerEnabled
    permissions platform plugins presentation product productSub protectedAudience
    registerProtocolHandler requestMIDIAccess requestMediaKeySystemAccess runAdAuction scheduling
    sendBeacon serial serviceWorker setAppBadge storage storageBuckets unregisterProtocolHandler
    updateAdInterestGroups usb userActivation userAgent userAgentData vendor vendorSub vibrate
    virtualKeyboard wakeLock webdriver webkitGetUserMedia webkitPersistentStorage webkitTemporaryStorage
    windowControlsOverlay xr`,
  Node: `ATTRIBUTE_NODE CDATA_SECTION_NODE COMMENT_NODE DOCUMENT_FRAGMENT_NODE DOCUMENT_NODE
    DOCUMENT_POSITION_CONTAINED_BY DOCUMENT_POSITION_CONTAINS DOCUMENT_POSITION_DISCONNECTED
    DOCUMENT_POSITION_FOLLOWING DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC DOCUMENT_POSITION_PRECEDING
    DOCUMENT_TYPE_NODE ELEMENT_NODE ENTITY_NODE ENTITY_REFERENCE_NODE NOTATION_NODE
    PROCESSING_INSTRUCTION_NODE TEXT_NODE appendChild baseURI childNodes cloneNode
    compareDocumentPosition contains firstChild getRootNode hasChildNodes insertBefore isConnected
    isDefaultNamespace isEqualNode isSameNode lastChild lookupNamespaceURI lookupPrefix nextSibling
    nodeName nodeType nodeValue normalize ownerDocument parentElement parentNode previousSibling
    removeChild replaceChild textContent`,
  Performance: `addEventListener clearMarks clearMeasures clearResourceTimings dispatchEvent eventCounts getEntries
    getEntriesByName getEntriesByType interactionCount mark measure memory navigation now
    onresourcetimingbufferfull removeEventListener setResourceTimingBufferSize timeOrigin timing toJSON
    when`,
  Text: `assignedSlot splitText wholeText`,
  XMLHttpRequest: `DONE HEADERS_RECEIVED LOADING OPENED UNSENT abort getAllResponseHeaders getResponseHeader
    onreadystatechange open overrideMimeType readyState response responseText responseType responseURL
    responseXML send setAttributionReporting setPrivateToken setRequestHeader status statusText timeout
    upload withCredentials`,
  window: `alert atob blur btoa caches cancelAnimationFrame cancelIdleCallback captureEvents chrome
    clearInterval clearTimeout clientInformation close closed confirm console cookieStore crashReport
    createImageBitmap credentialless crossOriginIsolated crypto customElements decodeURI
    decodeURIComponent devicePixelRatio document documentPictureInPicture encodeURI encodeURIComponent
    escape eval event external fence fetch fetchLater find focus frameElement frames getComputedStyle
    getScreenDetails getSelection globalThis history indexedDB innerHeight innerWidth isFinite isNaN
    isSecureContext launchQueue length localStorage location locationbar matchMedia menubar moveBy
    moveTo name navigation navigator offscreenBuffering onabort onafterprint onanimationcancel
    onanimationend onanimationiteration onanimationstart onappinstalled onauxclick onbeforeinput
    onbeforeinstallprompt onbeforematch onbeforeprint onbeforetoggle onbeforeunload onbeforexrselect
    onblur oncancel oncanplay oncanplaythrough onchange onclick onclose oncommand
    oncontentvisibilityautostatechange oncontextlost oncontextmenu oncontextrestored oncuechange
    ondblclick ondevicemotion ondeviceorientation ondeviceorientationabsolute ondrag ondragend
    ondragenter ondragleave ondragover ondragstart ondrop ondurationchange onemptied onended onerror
    onfocus onformdata ongamepadconnected ongamepaddisconnected ongotpointercapture onhashchange oninput
    oninvalid onkeydown onkeypress onkeyup onlanguagechange onload onloadeddata onloadedmetadata
    onloadstart onlostpointercapture onmessage onmessageerror onmousedown onmouseenter onmouseleave
    onmousemove onmouseout onmouseover onmouseup onmousewheel onoffline ononline onpagehide onpagereveal
    onpageshow onpageswap onpause onplay onplaying onpointercancel onpointerdown onpointerenter
    onpointerleave onpointermove onpointerout onpointerover onpointerrawupdate onpointerup onpopstate
    onprogress onratechange onrejectionhandled onreset onresize onscroll onscrollend onscrollsnapchange
    onscrollsnapchanging onsearch onsecuritypolicyviolation onseeked onseeking onselect
    onselectionchange onselectstart onslotchange onstalled onstorage onsubmit onsuspend ontimeupdate
    ontoggle ontransitioncancel ontransitionend ontransitionrun ontransitionstart onunhandledrejection
    onunload onvolumechange onwaiting onwebkitanimationend onwebkitanimationiteration
    onwebkitanimationstart onwebkittransitionend onwheel open opener origin originAgentCluster
    outerHeight outerWidth pageXOffset pageYOffset parent parseFloat parseInt performance personalbar
    postMessage print prompt queryLocalFonts queueMicrotask releaseEvents reportError
    requestAnimationFrame requestIdleCallback requestResize resizeBy resizeTo scheduler screen
    screenLeft screenTop screenX screenY scroll scrollBy scrollTo scrollX scrollY scrollbars self
    sessionStorage setInterval setTimeout showDirectoryPicker showOpenFilePicker showSaveFilePicker
    speechSynthesis status statusbar stop structuredClone styleMedia toolbar top trustedTypes undefined
    unescape viewport visualViewport webkitCancelAnimationFrame webkitMediaStream
    webkitRTCPeerConnection webkitRequestAnimationFrame webkitRequestFileSystem
    webkitResolveLocalFileSystemURL webkitSpeechGrammar webkitSpeechGrammarList webkitSpeechRecognition
    webkitSpeechRecognitionError webkitSpeechRecognitionEvent webkitURL window`,
};
