//! The explorer's shortcuts lose and add no order: generated programs give the same with all of them off.

use std::collections::BTreeSet;

use looplens_simulator::{Budget, CaveatKind, Options, Prediction, Runtime};
use looplens_syntax::Language;

use crate::{Case, Random, rounds};

/// Something that callbacks can share: its set-up, ways to change it, and a way to read it. `@` is its name, and `#` a
/// small number.
struct Shared {
    set_up: &'static str,
    changes: &'static [&'static str],
    read: &'static str,
}

const fn shared(set_up: &'static str, changes: &'static [&'static str], read: &'static str) -> Shared {
    Shared { set_up, changes, read }
}

const ANYWHERE: &[Shared] = &[
    shared("let @ = 0;", &["@ = #", "@ += #", "@ = @ * 3 + #", "[@] = [#]", "eval('@ = #')", "@ ||= #"], "@"),
    shared("var @ = '';", &["@ += '#'", "@ = '#'.repeat(600) + @"], "@.replace(/(.)\\1{599}/g, '$1')"),
    shared(
        "const @ = { a: 0 }, @alias = @, { assign: @assign } = Object;",
        &[
            "@alias.a = #",
            "@assign(@, { a: # })",
            "@['k#'] = 1",
            "delete @alias.a",
            "Reflect.set(@, 'a', #)",
            "Object.freeze(@)",
        ],
        "JSON.stringify(@)",
    ),
    shared("const @ = { a: 0, b: 0 };", &["@.a = #", "@.b = @.a + #", "@.b++"], "@.b"),
    shared("const @ = { v: { n: 0 } };", &["@.v = { n: @.v.n * 3 + # }", "@.v.n = #", "@.v = { n: # }"], "@.v.n"),
    shared("let @ = () => 0;", &["{ const n = @(); @ = () => n * 3 + #; }", "@ = () => #"], "@()"),
    shared(
        "const @ = [0, 0], @push = @.push.bind(@);",
        &[
            "@push(#)",
            "@[# % 2] = #",
            "@.reverse()",
            "@.length = 1",
            "@[@.length] = #",
            "@.fill(#)",
            "@.shift()",
            "@[# * 3] = 1",
        ],
        "@.join()",
    ),
    shared("const @ = new Set();", &["[#].forEach(@.add, @)", "@.delete(#)", "@.clear()"], "[...@].join()"),
    shared("const @ = new Map();", &["@.set('k', #)", "@.set(#, 1)", "@.delete('k')"], "JSON.stringify([...@])"),
    shared("const @ = new WeakMap(), @key = {};", &["@.set(@key, #)", "@.delete(@key)"], "@.get(@key)"),
    shared(
        "const @ = 'abcdefghij'[Symbol.iterator]();",
        &["mine.got = @.next().value", "{ const [it] = @; }"],
        "@.next().value",
    ),
    shared(
        "const @ = [1, 2, 3, 4, 5, 6].values();",
        &["for (const it of @) { mine.got = it; break; }"],
        "@.next().value",
    ),
    shared(
        "const @set = new Set([1, 2, 3, 4]), @ = @set.values();",
        &["mine.got = @.next().value", "@set.delete(#)"],
        "@.next().value",
    ),
    shared(
        "const @ = (function* () { for (let n = 0; ; ) n = n * 3 + ((yield n) ?? 0); })();",
        &["@.next(#)", "@.return()"],
        "@.next().value",
    ),
    shared(
        "const @ = new Int32Array(new ArrayBuffer(8));",
        &[
            "Atomics.compareExchange(@, 0, 0, #)",
            "new Uint8Array(@.buffer)[0] = #",
            "new DataView(@.buffer).setInt8(0, #)",
            "@.subarray(0, 1).fill(#)",
        ],
        "@[0]",
    ),
    shared("const @ = /./g;", &["mine.got = @.exec('abcdefgh')?.[0]", "@.lastIndex = #"], "@.lastIndex"),
    shared("const @ = new Date(0);", &["@.setTime(#)", "@.setTime(@.getTime() * 3 + #)"], "@.getTime()"),
    shared(
        "const @base = { a: 0 }, @ = Object.create(@base);",
        &["@base.a = #", "Object.setPrototypeOf(@, { a: # })", "@.a = #"],
        "@.a",
    ),
    shared(
        "class @A {} class @B {} const @ = new @B();",
        &["Object.setPrototypeOf(@B.prototype, # % 2 ? @A.prototype : {})"],
        "@ instanceof @A",
    ),
    shared("const @ = new (class { _n = 0; set n(n) { this._n = n; } })();", &["@.n = #"], "@._n"),
    shared(
        "const @target = { a: 0 }, { proxy: @, revoke: @revoke } = Proxy.revocable(@target, {});",
        &["@.a = #", "@target.a = #", "@revoke()"],
        "@.a",
    ),
    shared("let @ = 0; const @args = (function (n) { @ = () => n; return arguments; })(0);", &["@args[0] = #"], "@()"),
    shared(
        "const @symbols = []; let @;",
        &["@ = mine.symbol = Symbol('s')", "@symbols.push(Symbol.for('s#'))"],
        "own.findIndex((it) => it.symbol === @) + @symbols.map(String).join()",
    ),
    shared(
        "let @ = 0, @yes, @no; new Promise((...it) => ([@yes, @no] = it)).then((it) => (@ = it), () => (@ = 'no'));",
        &["@yes(#)", "@no()", "@yes(new Promise(() => {}))", "@yes(Promise.resolve(#))"],
        "@",
    ),
    shared(
        "let @ = '', @go; const @gate = new Promise((it) => (@go = it));",
        &["@gate.then(() => (@ += #))", "@go()", "@gate.then(() => (mine.got = @))"],
        "@",
    ),
    shared(
        "let @ = 0, @set, @wake; (async () => { let n = 0; @set = (it) => (n = it); await new Promise((it) => (@wake = it)); @ = n; })();",
        &["@set?.(#); @set = undefined", "@wake()"],
        "@",
    ),
    shared("const @ = new AbortController();", &["@.abort(#)"], "@.signal.reason"),
    shared(
        "const @target = new EventTarget(); let @ = '';",
        &["@target.addEventListener('e', () => (@ += #))", "@target.dispatchEvent(new Event('e'))"],
        "@",
    ),
    shared("let @ = 0; const @timer = setTimeout(() => (@ = 1), 4);", &["clearTimeout(@timer)"], "@"),
    shared("", &["console.count('@')", "console.countReset('@')"], "console.count('@')"),
    shared("globalThis.@ = 0;", &["@ = #", "globalThis['@'] += #"], "@"),
    shared("let @ = '';", &["queueMicrotask(() => (@ += #))", "Promise.resolve().then().then(() => (@ += #))"], "@"),
    shared(
        "class @A {} class @B {} const @ = Object.create(Object.create(@B.prototype));",
        &["Object.setPrototypeOf(Object.getPrototypeOf(@), # % 2 ? @A.prototype : {})"],
        "@ instanceof @A",
    ),
    shared(
        "const @set = new Set([1]), @ = @set.values(); @.next();",
        &["@set.delete(1)", "@set.add(1)"],
        "@.next().done",
    ),
    shared(
        "const @a = {}, @b = {}, @ = Object.create(@a);",
        &["Object.setPrototypeOf(@, @b)", "Object.preventExtensions(@)"],
        "Object.getPrototypeOf(@) === @a",
    ),
];

const IN_NODE: &[Shared] = &[
    shared(
        "const @emitter = new (require('events'))(); let @ = '';",
        &["@emitter.once('e', () => (@ += #))", "@emitter.emit('e')", "@emitter.removeAllListeners()"],
        "@",
    ),
    shared("const @ = Buffer.alloc(2);", &["@.write('#')", "@.writeUInt8(#, 0)", "@.swap16()"], "@.toString('hex')"),
    shared("", &["process.exitCode = #"], "process.exitCode"),
    shared(
        "let @ = 0; const @timer = setTimeout(() => console.log('@'), 9).unref();",
        &["@timer.ref()", "@timer.unref()"],
        "@timer.hasRef()",
    ),
    shared("let @ = '';", &["process.nextTick(() => (@ += #))", "setImmediate(() => (@ += #))"], "@"),
    shared("", &["console.group()", "console.groupEnd()"], "'@'"),
];

const NODE_STARTS: &[&str] = &[
    "setTimeout(%, 0);",
    "setTimeout(%, 2);",
    "setImmediate(%);",
    "setImmediate(() => setImmediate(%));",
    "fs.stat(__filename, %);",
    "fs.promises.readFile(__filename).then(%);",
    "(async () => { await stat(); await stat(); (%)(); })();",
];
const BROWSER_STARTS: &[&str] = &[
    "setTimeout(%, 0);",
    "setTimeout(%, 10);",
    "requestAnimationFrame(%);",
    "requestIdleCallback(%);",
    "requestIdleCallback(%);",
];
/// For enough calls in flight that the quiet ones are delivered in one order.
const CALLS: &[&str] = &[
    "stat().then(%)",
    "stat().then(%)",
    "(async () => { await stat(); return (%)(); })()",
    "new Promise((done) => fs.stat(__filename, () => done((%)())))",
    "((it) => (queueMicrotask(() => it.then(%)), it))(stat())",
    "fs.promises.readFile(__filename).then(%)",
];
const JOINS: &[&str] = &[
    "Promise.all(calls).then(report);",
    "Promise.all(calls).then(report);",
    "Promise.allSettled([Promise.all(calls.slice(0, 2)), Promise.all(calls.slice(2))]).then(report);",
    "Promise.all(calls.slice(0, 3)).then(report); Promise.all(calls.slice(2)).then(() => console.log('rest'));",
    "Promise.all(calls.slice(1)).then(() => setImmediate(report));",
    "let isOver; Promise.all([...calls, new Promise((done) => setTimeout(done, 1))]).then(() => (isOver = true)); setTimeout(() => console.log(isOver), 9);",
    "Promise.race(calls).then(report);",
    "setTimeout(report, 200);",
    "setTimeout(report, 8);",
    "process.on('exit', report); setTimeout(console.log, 6, 'alive').unref();",
];

struct Generator {
    random: Random,
    names: Vec<(String, &'static Shared)>,
    callbacks: usize,
}

impl Generator {
    fn callback(&mut self, kinds: &[&str]) -> String {
        let mut body = format!("const mine = own[{}];", self.callbacks);
        self.callbacks += 1;
        for _ in 0..self.random.pick(&[1, 1, 2]) {
            let (name, shared) = &self.names[self.random.pick(&[0, 0, 1]) % self.names.len()];
            let statement = match self.random.pick(kinds) {
                "change" => self.random.pick(shared.changes).to_owned(),
                "keep" => format!("mine.seen = {}", shared.read),
                "print" => format!("console.log({}, {})", self.callbacks, shared.read),
                "maybe" => format!("if (`${{{}}}`.includes('#')) console.log('hit')", shared.read),
                _ => "mine.done = #".to_owned(),
            };
            let number = self.random.pick(&["1", "2", "3"]);
            body += &format!(
                " try {{ {}; }} catch {{ mine.threw = 1; }}",
                statement.replace('@', name).replace('#', number)
            );
        }
        format!("() => {{ {body} }}")
    }

    fn start(&mut self, forms: &[&str], kinds: &[&str]) -> String {
        self.random.pick(forms).replace('%', "\0").replace('\0', &self.callback(kinds))
    }
}

fn generate(seed: u64) -> (String, Runtime) {
    let mut random = Random(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let runtime = random.pick(&[Runtime::Node26, Runtime::Node26, Runtime::Node24, Runtime::Node20, Runtime::Browser]);
    let is_node = runtime != Runtime::Browser;
    let kinds: Vec<&Shared> = ANYWHERE.iter().chain(if is_node { IN_NODE } else { &[] }).collect();
    let names = (0..random.pick(&[1, 2])).map(|index| (format!("s{index}"), random.pick(&kinds))).collect();
    let mut it = Generator { random, names, callbacks: 0 };
    let mut lines: Vec<String> = it.names.iter().map(|(name, shared)| shared.set_up.replace('@', name)).collect();
    let reads = it.names.iter().map(|(name, shared)| format!("attempt(() => {})", shared.read.replace('@', name)));
    lines.push("const own = Array.from({ length: 8 }, () => ({}));".into());
    lines.push("const attempt = (read) => { try { return read(); } catch { return 'threw'; } };".into());
    let own = it.random.pick(&["JSON.stringify(own)", "JSON.stringify(own)", "''"]);
    lines.push(format!("const report = () => console.log({}, {own});", reads.collect::<Vec<_>>().join(", ")));
    if is_node {
        lines.push("const fs = require('fs'), stat = () => fs.promises.stat(__filename);".into());
    }
    let starts = if is_node { NODE_STARTS } else { BROWSER_STARTS };
    if is_node && it.random.pick(&[true, false]) {
        let quiet = ["own", "own", "own", "own", "own", "own", "keep", "keep", "maybe", "change"];
        let calls: Vec<String> = (0..5).map(|_| it.start(CALLS, &quiet)).collect();
        lines.push(format!("const calls = [\n{}\n];", calls.join(",\n")));
        lines.push(it.random.pick(JOINS).into());
        if it.random.pick(&[true, true, false]) {
            lines.push(it.start(&starts[..3], &["change", "change", "print", "keep"]));
        }
    } else {
        for _ in 0..it.random.pick(&[2, 3, 4]) {
            lines.push(it.start(starts, &["change", "change", "change", "keep", "print", "own"]));
        }
        lines.push("setTimeout(report, 200);".into());
    }
    (lines.join("\n"), runtime)
}

pub fn without_merging() -> Options {
    let budget = Budget {
        exploration: i64::MAX / 4,
        microtasks: i64::MAX,
        prints: i64::MAX,
        polls: i64::MAX,
        ..Budget::THOROUGH
    };
    Options { merges: false, budget: Budget { printed_bytes: i64::MAX, ..budget }, ..Options::default() }
}

fn orders(prediction: &Prediction) -> BTreeSet<(String, i32)> {
    prediction.orders.iter().map(|order| (order.stdout(), order.exit_code)).collect()
}

#[test]
fn generated_programs_give_the_same_orders_with_merging_off() {
    let first_seed = std::env::var("FIRST_SEED").map_or(0, |seed| seed.parse().unwrap());
    let (mut compared, mut racy, count) = (0, 0, rounds(40));
    for seed in first_seed..first_seed + count {
        let (text, runtime) = generate(seed);
        let mut case = Case::of(&text, Language::JavaScript, runtime);
        let merged = case.predict();
        case.request.options = without_merging();
        let full = case.predict();
        let is_partial =
            |it: &Prediction| it.caveats.iter().any(|it| matches!(it.kind, CaveatKind::Stop(_) | CaveatKind::Listing));
        if is_partial(&merged) || is_partial(&full) {
            eprintln!("seed {seed}: {:?} {:?}", merged.caveats, full.caveats);
            continue;
        }
        let (merged, full) = (orders(&merged), orders(&full));
        let (lost, added) = (full.difference(&merged).next(), merged.difference(&full).next());
        assert_eq!((lost, added), (None, None), "seed {seed}, {runtime}:\n{text}");
        (compared, racy) = (compared + 1, racy + u64::from(full.len() > 1));
    }
    eprintln!("{compared} of {count} programs compared, {racy} with several orders");
    assert!(compared >= count * 9 / 10 && racy >= count / 4);
}

#[test]
fn each_order_is_reproduced_by_its_schedule() {
    for seed in 0..rounds(10) {
        let (text, runtime) = generate(seed);
        let mut case = Case::of(&text, Language::JavaScript, runtime);
        for order in case.predict().orders.into_iter().rev().take(4) {
            case.request.options.schedule = Some(order.schedule.clone());
            let again: Vec<_> = case.predict().orders.into_iter().map(|it| (it.prints, it.exit_code)).collect();
            assert_eq!(again, [(order.prints, order.exit_code)], "seed {seed}:\n{text}");
        }
    }
}
