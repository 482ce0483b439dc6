//! One function at a time.

use looplens_simulator::{Ending, Entry};

use crate::{Case, outputs};

/// The function named `target`.
fn calling(text: &str) -> Case {
    let mut case = Case::new(text);
    let is_target = |node: &looplens_syntax::Node<'_>| {
        node.kind().is_function() && node.function_name().is_some_and(|it| it.text().ends_with("target"))
    };
    let function = case.program().root().descendants().find(is_target).unwrap().id();
    case.request.entry = Entry::Function { function, calls: 1 };
    case
}

#[test]
fn every_calling_phase_is_tried_and_the_rest_of_the_file_is_not_run() {
    let text = "console.log('top'); for (;;);\nfunction target() { setTimeout(console.log, 0, 't'); setImmediate(console.log, 'i'); }";
    let prediction = calling(text).predict();
    assert!(prediction.is_complete());
    assert_eq!(outputs(&prediction), ["i t", "t i"]);
}

#[test]
fn functions_are_reached_wherever_they_are_written() {
    let programs = [
        "const word = 'ok'; export default function outer(a) { return () => { async function target() { await a; console.log(word); } }; }",
        "class A extends require('base') { #word = 'ok'; constructor(x) { super(x); } async #target() { await super.go(); console.log(this.#word); } }",
        "class A { static word = 'ok'; static target = async () => console.log(this.word) }",
        "class A { #x; m() { const target = async () => { await this.#x; console.log('ok'); }; } }",
        "module.exports = { word: () => 'ok', async target({ a, b: [c] }) { await c(); console.log(this.word()); } };",
        "var Words; (function (Words) { Words.a = 'ok'; })(Words || (Words = {})); async function target() { console.log(Words.a); }",
        "class A { async target() { this.on('a'); console.log('ok'); } } mix(A);",
        "function say() { console.log(say.word); } say.word = 'ok'; exports.target = async (...all) => say();",
        "const db = await connect(); export async function* target() { yield await db.read(); console.log('ok'); }",
    ];
    for program in programs {
        let prediction = calling(program).predict();
        assert_eq!(
            (outputs(&prediction), &prediction.orders[0].ending),
            (vec!["ok".to_owned()], &Ending::Finished),
            "{program}: {:?}",
            prediction.caveats
        );
    }
}

#[test]
fn state_that_outlives_the_call_is_an_assumption() {
    let text =
        "let calls = 0;\nfunction target() {\nconsole.log('always');\nif (calls++ === 0) console.log('first');\n}";
    assert_eq!(calling(text).labels(), ["3:#1", "4:~2"]);
}
