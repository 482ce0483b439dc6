//! Races and delays that only show inside built-ins. Node 24 has printed each output that is expected here.

use crate::{Case, outputs};

fn assert_outputs(text: &str, expected: &[&str]) {
    let prediction = Case::new(text).predict();
    assert!(prediction.is_complete(), "{text}: {:?}", prediction.caveats);
    assert_eq!(outputs(&prediction), expected, "{text}");
}

#[test]
fn state_that_no_assignment_shows_still_races() {
    // The set-up, what the timeout does, what the immediate does, and a test that depends on their order.
    let races = [
        ("const { assign } = Object, o = {};", "assign(o, { n: 1 })", "assign(o, { n: 2 })", "o.n === 1"),
        ("const s = new Set();", "[1].forEach(s.add, s)", "[2].forEach(s.add, s)", "[...s][0] === 1"),
        (
            "const lock = new Int32Array(new SharedArrayBuffer(4));",
            "Atomics.compareExchange(lock, 0, 0, 1)",
            "Atomics.compareExchange(lock, 0, 0, 2)",
            "lock[0] === 1",
        ),
        (
            "function A() {} const middle = {}, o = Object.create(middle); let got;",
            "const is = o instanceof A; got = () => is",
            "Object.setPrototypeOf(middle, A.prototype)",
            "got()",
        ),
        (
            "const s = new Set([1]), it = s.values(); it.next(); let flag;",
            "if (flag) { s.delete(1); s.add(1); }",
            "flag = true",
            "it.next().done",
        ),
        (
            "const p = {}, q = {}, o = {}; let flag;",
            "if (flag) Object.setPrototypeOf(o, p); else Object.preventExtensions(Object.setPrototypeOf(o, q))",
            "flag = true",
            "Object.isExtensible(o)",
        ),
        ("const rows = Array(20000).fill('x'.repeat(1e6));", "rows.push(1)", "rows.push(2)", "rows.at(-1) === 1"),
    ];
    for (set_up, timeout, immediate, test) in races {
        let text = format!(
            "{set_up} setTimeout(() => {{ {timeout} }}); setImmediate(() => {{ {immediate} }});
            setTimeout(() => console.log({test}), 200);"
        );
        assert_outputs(&text, &["false", "true"]);
    }
}

#[test]
fn any_call_of_a_join_can_be_the_last() {
    let stats = "const stats = () => [1, 2, 3, 4].map(() => require('fs').promises.stat(__filename));";
    let completed_by_an_immediate = "let done = false;
        Promise.all([...stats(), new Promise(setImmediate)]).then(() => (done = true));
        setImmediate(() => console.log(done)); stats();";
    assert_outputs(&format!("{stats} {completed_by_an_immediate}"), &["false", "true"]);
    let started_apart =
        "const key = new Promise((done) => require('crypto').pbkdf2('a', 'b', 5000, 8, 'sha256', done));
        for (const start = Date.now(); Date.now() - start < 100; );
        Promise.all([key, ...stats()]).then(() => console.log('all')); setImmediate(console.log, 'immediate');";
    assert_outputs(&format!("{stats} {started_apart}"), &["all immediate", "immediate all"]);
}

#[test]
fn everyday_work_can_let_an_earlier_timer_fall_due() {
    let works = [
        "const users = new Map(); for (let n = 0; n < 50000; n++) users.set('user' + n, { n, name: `User ${n}` });",
        "Array.from({ length: 1000 }, (_, n) => 'id' + n).reduce((all, key) => ({ ...all, [key]: 1 }), {});",
        "for (let n = 0; n < 10000; n++) try { throw new Error('x'); } catch {}",
        "const byName = {}; for (let n = 0; n < 50000; n++) byName['k' + n] = n;",
        "/^(a+)+$/.test('a'.repeat(20) + '!');",
    ];
    for work in works {
        let text = format!("setTimeout(console.log, 10, 'ten'); {work} setTimeout(console.log, 0, 'zero');");
        assert!(outputs(&Case::new(&text).predict()).contains(&"ten zero".to_owned()), "{work}");
    }
}

#[test]
fn a_port_gives_way_after_a_thousand_messages() {
    let text = "const { port1, port2 } = new MessageChannel(); let rounds = 0;
        port1.on('message', () => {
          if (rounds === 0) setImmediate(() => console.log(rounds));
          if (++rounds < 1500) port2.postMessage(0); else port1.close();
        });
        port2.postMessage(0);";
    assert_outputs(text, &["1000"]);
}
