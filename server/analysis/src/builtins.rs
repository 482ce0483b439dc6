//! Built-ins that do all their work before they return, and so have no place in the catalogue.

use crate::is_builtin_module;
use crate::words::Words;

/// Calling one of these, or a function that it holds, queues nothing.
static SYNC_ROOTS: Words = Words::new(
    "AggregateError Array ArrayBuffer Atomics BigInt BigInt64Array BigUint64Array Boolean DataView Date Error \
     EvalError Float32Array Float64Array Function Int8Array Int16Array Int32Array Intl Iterator JSON Map Math Number \
     Object Proxy RangeError ReferenceError Reflect RegExp Set SharedArrayBuffer String Symbol SyntaxError TypeError \
     URIError Uint8Array Uint8ClampedArray Uint16Array Uint32Array WeakMap WeakRef WeakSet decodeURI \
     decodeURIComponent encodeURI encodeURIComponent escape eval isFinite isNaN parseFloat parseInt unescape \
     AbortController AbortSignal Blob BroadcastChannel Buffer CustomEvent DOMException Event EventEmitter EventTarget \
     FileReader FormData Headers KeyboardEvent MessageChannel MouseEvent TextDecoder TextEncoder URL URLSearchParams \
     XMLHttpRequest assert atob btoa console getComputedStyle localStorage os path performance querystring \
     sessionStorage structuredClone url util",
);

/// Functions of objects that hold asynchronous ones too.
static SYNC_PATHS: Words = Words::new(
    "crypto.createHash crypto.createHmac crypto.getRandomValues crypto.randomUUID module.createRequire process.chdir \
     process.cpuUsage process.cwd process.getBuiltinModule process.hrtime process.hrtime.bigint process.memoryUsage \
     process.uptime require.resolve removeEventListener",
);

/// Methods of built-in values: the language's, an emitter's and the DOM's.
static SYNC_METHODS: Words = Words::new(
    "add at charAt charCodeAt clear codePointAt concat copyWithin decode delete deref digest encode endsWith entries \
     every exec fill filter find findIndex findLast findLastIndex flat flatMap forEach get getDate getDay getFullYear \
     getHours getMilliseconds getMinutes getMonth getSeconds getTime has hasOwnProperty includes indexOf join keys \
     lastIndexOf localeCompare map match matchAll normalize padEnd padStart pop push reduce reduceRight repeat replace \
     replaceAll reverse search set shift slice some sort splice split startsWith subarray substr substring test \
     toFixed toISOString toJSON toLocaleDateString toLocaleString toLocaleTimeString toLowerCase toPrecision \
     toReversed toSorted toSpliced toString toUpperCase trim trimEnd trimStart unshift update valueOf values with \
     eventNames hasRef listenerCount listeners off removeAllListeners removeListener setMaxListeners throwIfAborted \
     append appendChild cloneNode closest contains createDocumentFragment createElement createTextNode disconnect \
     getAttribute getElementById getElementsByClassName getElementsByTagName insertBefore prepend querySelector \
     querySelectorAll remove removeAttribute removeChild removeEventListener setAttribute setRequestHeader \
     takeRecords toggle",
);

/// Whether the function at a resolved path is a built-in that queues nothing.
pub(crate) fn is_sync_builtin(path: &str) -> bool {
    let root = root_of(path);
    let is_on_value = path.contains('#') || matches!(root, "document" | "process");
    let method = path.rsplit('.').next().unwrap_or(path);
    SYNC_PATHS.has(path)
        || (method.ends_with("Sync") && is_builtin_module(root))
        || if is_on_value { is_builtin_value(path) && is_sync_method(method) } else { SYNC_ROOTS.has(root) }
}

pub(crate) fn is_sync_method(name: &str) -> bool {
    SYNC_METHODS.has(name)
}

/// Whether a resolved path leads into a value whose methods [`is_sync_method`] describes.
pub(crate) fn is_builtin_value(path: &str) -> bool {
    static HOLDERS: Words = Words::new("Element Immediate MessagePort MutationObserver Timeout document process");
    let root = root_of(path);
    (SYNC_ROOTS.has(root) && root != "Proxy") || HOLDERS.has(root)
}

fn root_of(path: &str) -> &str {
    path.split(['.', '#']).next().unwrap_or(path)
}
