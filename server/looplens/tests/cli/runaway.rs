//! Programs that never end, or eat all that they can, give what is certain and a caveat.

use crate::{Folder, looplens};

const RUNAWAYS: &[&str] = &[
    "for (;;);",
    "for (;;) try { for (;;); } catch {} finally { continue; }",
    "for (;;) new Promise(() => { for (;;); });",
    "for (;;) Promise.resolve({ get then() { for (;;); } });",
    "for (;;) (async function* () { for (;;); })().next();",
    "(function down() { try { down(); } catch { down(); } })();",
    "(function again() { Promise.resolve().then(again); })();",
    "(function again() { process.nextTick(again); })();",
    "(function again() { setImmediate(again); })();",
    "setInterval(() => {}, 1);",
    "for (;;) setTimeout(() => {});",
    "Array(2 ** 32 - 1).join('');",
    "Array(2 ** 32 - 1).sort();",
    "/^(a+)+$/.test('a'.repeat(60) + '!');",
    "for (const all = []; ; ) try { all.push(Array(1e6).fill(1)); } catch {}",
    "for (let text = 'x'; ; ) try { text = (text + text).toUpperCase(); } catch {}",
    "new ArrayBuffer(2 ** 30);",
    "for (let n = 0; n < 1e6; n++) console.error(n);",
    "7n ** 300000n + 7n ** 300001n; for (;;) String(7n ** 300000n);",
];

#[test]
fn each_keeps_the_print_before_it_and_loses_the_one_after() {
    for runaway in RUNAWAYS {
        let program = format!("console.log('before');\nprocess.on('exit', () => console.log('after'));\n{runaway}");
        let prediction = looplens(&["run", "-", "--format", "json"], &program).json();
        assert_eq!(prediction["complete"], false, "{runaway}");
        assert_eq!(prediction["orders"][0]["stdout"], "before\n", "{runaway}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    let folder = Folder::with(&[("nested.js", &nested), ("bundle.js", &"f(1);".repeat(1 << 20))]);
    folder.looplens(&["run", "nested.js"]).assert_refused("limit");
    folder.looplens(&["run", "bundle.js"]).assert_refused("limit");
}

#[test]
fn nesting_just_within_the_limit_gets_an_answer() {
    let chain = format!("Promise.resolve(){}.then(() => console.log('end'));", ".then(() => {})".repeat(1500));
    assert_eq!(looplens(&["run", "-", "--format", "json"], &chain).json()["orders"][0]["stdout"], "end\n");
}
