//! The APIs that looplens knows by name. The classifier, hover and the reference page all read this table.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::Queue;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Node,
    Browser,
    Both,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Api {
    /// A path as [`crate::resolve`] gives it, or a form that no path has: `await`, `process.on('exit')`.
    pub name: &'static str,
    pub queue: Queue,
    pub host: Host,
    /// One sentence for hover.
    pub summary: &'static str,
}

pub fn api_named(path: &str) -> Option<&'static Api> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Api>> =
        LazyLock::new(|| CATALOGUE.iter().map(|api| (api.name, api)).collect());
    BY_NAME.get(path).copied()
}

macro_rules! apis {
    ($($queue:ident, $host:ident, [$($name:literal)+] $summary:literal;)*) => {
        &[$($(Api { name: $name, queue: Queue::$queue, host: Host::$host, summary: $summary },)+)*]
    };
}

pub static CATALOGUE: &[Api] = apis! {
    Sync, Both, ["console.log" "console.info" "console.debug" "console.warn" "console.error" "console.trace"
        "console.dir" "console.table" "console.group" "console.groupCollapsed" "console.count" "console.assert"
        "console.timeLog" "console.timeEnd"]
        "Prints at once.";
    Sync, Node, ["process.stdout.write" "process.stderr.write"]
        "Prints without a line end; a callback, if given, runs later.";
    Sync, Browser, ["alert" "confirm" "prompt"] "Shows a dialog and blocks the page until it is closed.";
    Sync, Both, ["Promise"] "Runs its executor at once; only reactions added with `then` or `await` come later.";
    Sync, Both, ["resolve()" "reject()"]
        "An executor's argument: it returns at once, and the promise's reactions run later as microtasks.";
    Sync, Both, ["Promise.resolve"]
        "Gives a promise at once: the same one for a promise, and one that takes a microtask to follow a thenable.";
    Sync, Both, ["Promise.reject"] "Gives a rejected promise at once, which needs a handler before microtasks run out.";
    Sync, Both, ["Promise.withResolvers"] "Gives a pending promise with the functions that settle it, and queues nothing.";
    Sync, Both, ["Promise.try"] "Calls its function at once and gives a promise of the result.";
    Sync, Node, ["EventEmitter#.emit" "process.emit"]
        "Calls every listener before it returns, with no microtask between them.";
    Sync, Both, ["dispatchEvent"] "Calls every listener before it returns; microtasks wait for the calling code to end.";
    Sync, Browser, ["Element#.click"]
        "Calls every listener before it returns; unlike after a real click, no microtask runs between them.";
    Sync, Both, ["AbortController#.abort"] "Calls the signal's `abort` listeners before it returns.";
    Sync, Both, ["clearTimeout" "clearInterval"] "Cancels a timer, even one that is already due.";
    Sync, Node, ["clearImmediate"] "Cancels an immediate that has not run yet.";
    Sync, Browser, ["cancelAnimationFrame" "cancelIdleCallback"] "Cancels a callback that has not run yet.";
    Sync, Node, ["Timeout#.unref" "Immediate#.unref"] "Lets the process end without waiting for this callback.";
    Sync, Node, ["Timeout#.ref" "Immediate#.ref"] "Makes the process wait for this callback again.";
    Sync, Node, ["process.exit"] "Runs the `exit` listeners and ends the process; nothing that is queued runs.";
    Sync, Node, ["require"] "Runs the module to its end before it returns, the first time only.";
    Sync, Node, ["fs.readFileSync" "fs.writeFileSync" "fs.appendFileSync" "fs.readdirSync" "fs.statSync"
        "fs.existsSync" "crypto.pbkdf2Sync" "crypto.scryptSync" "zlib.gzipSync" "zlib.gunzipSync"
        "child_process.execSync" "child_process.execFileSync" "child_process.spawnSync"]
        "Blocks the loop until it is done, so timers can fall due meanwhile.";
    Sync, Both, ["Atomics.wait"] "Blocks the thread until it is woken or times out; no callback runs meanwhile.";

    NextTick, Node, ["process.nextTick"]
        "Runs its callback once the current code ends: before promise jobs, unless it is called from one.";
    NextTick, Node, ["process.emitWarning"] "Emits and prints the warning from a tick.";
    NextTick, Node, ["util.callbackify()"] "Calls its callback from a tick, after the function's promise settles.";
    NextTick, Node, ["process.on('unhandledRejection')" "process.on('rejectionHandled')"]
        "Runs its listener once ticks and microtasks have run out, before the next macrotask.";

    Microtask, Both, ["await"]
        "Suspends the function, which resumes as a microtask once the value settles, even if it already has.";
    Microtask, Both, ["for await"] "Suspends the function before each round and at the end; each resumption is a microtask.";
    Microtask, Both, ["await using"] "Suspends the function at the end of the block, until the resource is disposed of.";
    Microtask, Both, ["Promise#.then"] "Queues its callback as a microtask once the promise settles.";
    Microtask, Both, ["Promise#.catch"]
        "Queues its callback as a microtask if the promise rejects; passing a value on takes a microtask too.";
    Microtask, Both, ["Promise#.finally"]
        "Queues its callback as a microtask once the promise settles; the chain goes on two microtasks later than after `then`.";
    Microtask, Both, ["Promise.all"] "Settles in a microtask after the last input fulfils or the first one rejects.";
    Microtask, Both, ["Promise.allSettled"] "Fulfils in a microtask after the last input settles.";
    Microtask, Both, ["Promise.race"] "Settles in a microtask after the first input settles; the others go on.";
    Microtask, Both, ["Promise.any"] "Settles in a microtask after the first input fulfils or the last one rejects.";
    Microtask, Both, ["Array.fromAsync"] "Awaits each item in turn, in microtasks.";
    Microtask, Both, ["queueMicrotask"] "Queues its callback as a microtask, in the same queue as promise jobs.";
    Microtask, Browser, ["MutationObserver" "MutationObserver#.observe"]
        "The first change queues one microtask, which delivers all the changes made until it runs.";
    Microtask, Both, ["Object.observe" "Array.observe"]
        "Removed from the language: it delivered changes in a microtask, and today it throws a `TypeError`.";

    Timer, Both, ["setTimeout"] "Runs its callback as a macrotask after at least the delay, which in Node is 1 ms or more.";
    Timer, Both, ["setInterval"] "Runs its callback as a macrotask after each period, until it is cleared.";
    Timer, Node, ["timers.promises.setTimeout" "timers.promises.scheduler.wait"]
        "Sets an ordinary timer that fulfils the promise; its reactions run before the next timer.";
    Timer, Node, ["timers.promises.setInterval"] "Gives an async iterator that an ordinary interval feeds.";
    Timer, Node, ["Timeout#.refresh"] "Starts the timer's delay again from now, even if it has already run.";
    Timer, Both, ["AbortSignal.timeout"] "Aborts the signal from a timer, which does not keep Node running.";

    Io, Node, ["fs.readFile" "fs.writeFile" "fs.appendFile" "fs.access" "fs.chmod" "fs.chown" "fs.close" "fs.copyFile"
        "fs.cp" "fs.exists" "fs.fdatasync" "fs.fstat" "fs.fsync" "fs.ftruncate" "fs.glob" "fs.link" "fs.lstat"
        "fs.mkdir" "fs.mkdtemp" "fs.open" "fs.opendir" "fs.read" "fs.readdir" "fs.readlink" "fs.readv" "fs.realpath"
        "fs.rename" "fs.rm" "fs.rmdir" "fs.stat" "fs.statfs" "fs.symlink" "fs.truncate" "fs.unlink" "fs.utimes"
        "fs.write" "fs.writev"]
        "Works on the thread pool and calls back in the poll phase; concurrent calls finish in any order.";
    Io, Node, ["fs.promises.readFile" "fs.promises.writeFile" "fs.promises.appendFile" "fs.promises.access"
        "fs.promises.chmod" "fs.promises.chown" "fs.promises.copyFile" "fs.promises.cp" "fs.promises.glob"
        "fs.promises.link" "fs.promises.lstat" "fs.promises.mkdir" "fs.promises.mkdtemp" "fs.promises.open"
        "fs.promises.opendir" "fs.promises.readdir" "fs.promises.readlink" "fs.promises.realpath" "fs.promises.rename"
        "fs.promises.rm" "fs.promises.rmdir" "fs.promises.stat" "fs.promises.statfs" "fs.promises.symlink"
        "fs.promises.truncate" "fs.promises.unlink" "fs.promises.utimes" "dns.promises.lookup"]
        "Works on the thread pool and settles in the poll phase; concurrent calls finish in any order.";
    Io, Node, ["crypto.pbkdf2" "crypto.scrypt" "crypto.hkdf" "crypto.generateKey" "crypto.generateKeyPair"
        "crypto.generatePrime" "crypto.randomFill" "zlib.gzip" "zlib.gunzip" "zlib.deflate" "zlib.inflate"
        "zlib.deflateRaw" "zlib.inflateRaw" "zlib.unzip" "zlib.brotliCompress" "zlib.brotliDecompress"]
        "Computes on the thread pool and calls back in the poll phase.";
    Io, Node, ["crypto.randomBytes" "crypto.randomInt"]
        "Given a callback, calls it later, from the thread pool if it has to wait; without one, it is synchronous.";
    Io, Node, ["dns.lookup"] "Asks the system on the thread pool; an IP address is answered from a tick instead.";
    Io, Node, ["dns.resolve" "dns.resolve4" "dns.resolve6" "dns.reverse" "dns.promises.resolve"
        "dns.promises.resolve4" "dns.promises.resolve6" "dns.promises.reverse" "http.get" "http.request" "https.get"
        "https.request" "http2.connect" "net.connect" "net.createConnection" "tls.connect"]
        "Goes to the network; the answer comes in a later poll phase.";
    Io, Node, ["http.createServer" "https.createServer" "http2.createServer" "net.createServer" "tls.createServer"
        "dgram.createSocket"]
        "Calls its listener in the poll phase, whenever a peer connects or sends.";
    Io, Node, ["fs.createReadStream" "fs.createWriteStream" "fs.watch" "fs.watchFile" "fs.promises.watch"
        "readline.createInterface" "readline.promises.createInterface"]
        "Starts I/O whose events come in later turns of the loop.";
    Io, Node, ["child_process.exec" "child_process.execFile" "child_process.spawn" "child_process.fork"]
        "Starts a process, whose output and end are reported in later poll phases.";
    Io, Both, ["fetch"] "Goes to the network and settles in a later macrotask, at a time that cannot be known.";
    Io, Both, ["WebSocket" "EventSource"] "Opens a connection, whose events are later macrotasks.";
    Io, Browser, ["XMLHttpRequest#.send"] "Goes to the network; the request's events are later macrotasks.";
    Io, Browser, ["FileReader#.readAsText" "FileReader#.readAsArrayBuffer" "FileReader#.readAsDataURL"
        "indexedDB.open"]
        "Reads in the background; its events are later macrotasks.";
    Io, Both, ["import"]
        "Settles once the module has loaded and run: after I/O, or after microtasks alone if nothing has to be waited for.";

    Immediate, Node, ["setImmediate"] "Runs its callback in the check phase, which follows the loop's poll for I/O.";
    Immediate, Node, ["timers.promises.setImmediate" "timers.promises.scheduler.yield"]
        "Sets an ordinary immediate that fulfils the promise.";

    Close, Node, ["Socket#.on('close')" "MessagePort#.on('close')"]
        "Runs its listener in the close phase, after that turn's immediates.";

    Message, Both, ["MessagePort#.postMessage" "BroadcastChannel#.postMessage" "Worker#.postMessage"]
        "Delivers a copy to the other side as a macrotask; messages on one channel keep their order.";
    Message, Browser, ["postMessage"] "Delivers a copy to the window's `message` listeners as a macrotask.";
    Message, Both, ["onmessage" "addEventListener('message')"] "Runs its listener as a macrotask for each message.";
    Message, Node, ["MessagePort#.on('message')" "Worker#.on('message')" "process.on('message')"]
        "Runs its listener in the poll phase for each message.";
    Message, Both, ["Worker"] "Starts a thread with a loop of its own, whose messages arrive as macrotasks.";

    Event, Both, ["addEventListener" "onevent"]
        "Runs its listener when the event comes: as a macrotask from the host, or at once inside `dispatchEvent`.";
    Event, Node, ["EventEmitter#.on" "EventEmitter#.once" "EventEmitter#.addListener" "EventEmitter#.prependListener"
        "EventEmitter#.prependOnceListener"]
        "Runs its listener inside each later `emit`, on the queue of the code that emits.";
    Event, Node, ["EventEmitter.once" "EventEmitter.on"]
        "Waits for the event; the waiting code resumes in microtasks after the `emit`.";

    Frame, Browser, ["requestAnimationFrame"]
        "Runs its callback before the next paint, which may come before or after a zero timer.";
    Frame, Browser, ["ResizeObserver" "ResizeObserver#.observe"]
        "Reports sizes in the rendering step, after animation frame callbacks.";

    Idle, Browser, ["requestIdleCallback"] "Runs its callback when the browser has no task to run, or at its timeout.";

    Task, Browser, ["scheduler.postTask"] "Queues its callback as a task; tasks of higher priority go first.";
    Task, Browser, ["scheduler.yield"] "Fulfils in a new task, ahead of other tasks of the same priority.";
    Task, Browser, ["IntersectionObserver" "IntersectionObserver#.observe"]
        "Reports visibility in a task that the rendering step queues.";
    Task, Both, ["Atomics.waitAsync"] "Fulfils in a later task, once it is woken or times out.";

    Exit, Node, ["process.on('beforeExit')"] "Runs its listener whenever the loop runs dry; new work revives the loop.";
    Exit, Node, ["process.on('exit')"] "Runs its listener as the process ends; timers and ticks that it sets never run.";
};
