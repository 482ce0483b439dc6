//! A simulator that has seen earlier versions of a large program leaves functions out, and must answer as a fresh one.

use looplens_simulator::{Cancellation, Simulator};

use crate::{Case, Random, outputs, rounds};

const BODY: &str = "const padding = 'long enough to be left out';";

/// Past the size from which functions are left out.
fn large(text: &str) -> Case {
    Case::new(&format!("{text}\n// {}", "x".repeat(20_000)))
}

fn assert_as_if_fresh(simulator: &Simulator, case: &Case) {
    let warm = simulator.simulate(&case.request, &Cancellation::default());
    assert_eq!(warm, case.try_predict(), "{}", case.document.text.trim_end_matches('x'));
}

#[test]
fn edits_that_call_any_functions_in_any_modules_give_fresh_results() {
    let functions = |name: &str| {
        format!(
            "function {name}Plain(n = 2) {{ {BODY} console.log('{name}', n); return () => {{ {BODY} {name}Arrow(); }}; }}
             const {name}Arrow = () => (console.log('a long arrow without braces, in {name}'), 1);
             async function {name}Async() {{ {BODY} await 0; setImmediate(() => {{ {BODY} {name}Plain(); }}); }}
             async function* {name}Stream() {{ {BODY} yield {name}Arrow(); }}
             class {name}Class {{ #x = 1; constructor() {{ {BODY} this.#x++; }} get x() {{ {BODY} return this.#x; }} }}
             const {name} = {{ plain: {name}Plain, async: {name}Async, stream: {name}Stream, Class: {name}Class }};"
        )
    };
    let uses = [
        "_.plain()",
        "_.plain(1)()",
        "setTimeout(_.async)",
        "_.stream().next().then(console.log)",
        "console.log(new _.Class().x)",
        "console.log(`${_.plain} ${_.Class}`, _.plain.length, _.stream)",
        "new Promise(() => _.plain()).catch(() => console.log('caught'))",
        "try { _.plain() } finally { console.log('finally') }",
        "if (process.env.X) _.async()",
        "",
    ];
    let names = ["own", "a", "b", "c"];
    let modules = names[1..].iter().fold(Case::new(""), |case, name| {
        case.importing(&format!("./{name}.js"), &format!("{} module.exports = {name};", functions(name)))
    });
    for seed in 0..rounds(200) / 20 {
        let (simulator, mut random) = (Simulator::unconfined(), Random(seed));
        for edit in 0..6 {
            let calls = names.map(|name| if edit == 0 { String::new() } else { random.pick(&uses).replace('_', name) });
            let imports = "const a = require('./a.js'), b = require('./b.js'), c = require('./c.js');";
            let mut case = large(&format!("{imports}\n{}\n{}", functions("own"), calls.join(";\n")));
            case.request.units[0].imports = modules.request.units[0].imports.clone();
            case.request.units.extend_from_slice(&modules.request.units[1..]);
            assert_as_if_fresh(&simulator, &case);
        }
    }
}

#[test]
fn a_syntax_error_in_a_function_that_never_runs_is_still_found() {
    let versions = [
        ("function f() { BODY let a, b; }", "function f() { BODY let a, a; }"),
        ("function f() { BODY with (f); }", "'use strict'; function f() { BODY with (f); }"),
        ("function f() { BODY with (f); }", "export {}; function f() { BODY with (f); }"),
        ("(function () { () => { BODY with (f); } })()", "(function () { 'use strict'; () => { BODY with (f); } })()"),
        ("class A { #x; f() { BODY this.#x; } }", "class A { #y; f() { BODY this.#x; } }"),
        ("class A extends Map { constructor() { BODY super(); } }", "class A { constructor() { BODY super(); } }"),
        ("({ f() { () => { BODY super.x; } } }).f()", "({ f: function () { () => { BODY super.x; } } }).f()"),
        ("class A { [() => { BODY arguments; }]; }", "class A { static x = () => { BODY arguments; }; }"),
    ];
    for (valid, broken) in versions {
        let [valid, broken] = [valid, broken].map(|text| large(&text.replace("BODY", BODY)));
        assert!(valid.try_predict().is_ok() && broken.try_predict().is_err(), "{}", &broken.document.text[..99]);
        let simulator = Simulator::unconfined();
        for case in [&valid, &valid, &broken, &broken, &valid] {
            assert_as_if_fresh(&simulator, case);
        }
    }
}

#[test]
fn a_program_that_claims_a_gap_still_gets_an_answer() {
    assert_eq!(outputs(&large("console.log('before'); $ll.gap(0); console.log('after');").predict()), ["before"]);
}

#[test]
fn branches_while_a_large_program_loads_are_limited_and_say_so() {
    let branches = "if (process.env.A) console.log('a'); if (process.env.B) console.log('b');";
    let padded = |bytes| Case::new(&format!("console.log('first'); {branches} // {}", "x".repeat(bytes)));
    assert_eq!(outputs(&padded(0).predict()), ["first", "first a", "first a b", "first b"]);
    let limited = padded(200_000);
    assert_eq!(outputs(&limited.predict()), ["first a b", "first b"]);
    assert!(limited.predict().caveats.iter().any(|caveat| caveat.message.contains("one side of this branch")));
    assert_eq!(limited.labels()[0], "1:#1");
}
