//! No plain number depends on an unknown: whatever real value takes its place, the number holds.

use looplens_simulator::{Certainty, Prediction};

use crate::{Case, Random, rounds};

/// `u` is the unknown, and `P` prints.
#[rustfmt::skip]
const USES: &[&str] = &[
    "P", "const kept = [u, { u }]; P", "if (u) P", "u || P", "u ?? P", "u && P", "if (!u) P", "u ? P : 0", "while (u) { P; break }",
    "if (u === 1) P", "if (u != null) P", "if (u > 0) P", "if (u + '' === 'a') P", "switch (u) { case 'a': P }",
    "switch (1) { case u: P }", "if (typeof u === 'function') P", "if (u instanceof Array) P", "if ('length' in u) P",
    "u?.length; P", "u.length; P", "u(); P", "u(() => P)", "new u(); P", "u?.(); P", "for (const item of u) P",
    "for (const key in u) P", "[...u]; P", "({ ...u }); P", "const { a } = u; P", "const [a] = u; P",
    "((a = P) => {})(u)", "const { a = P } = { a: u }", "let a = u; a ||= P", "let a = u; a &&= P", "let a = u; a ??= P",
    "if (Boolean(u)) P", "[u].filter(Boolean).forEach(() => P)", "[1].filter(() => u).forEach(() => P)",
    "if ([1].includes(u)) P", "if ([u].includes(1)) P", "if (Array.isArray(u)) P", "if (Object.is(u, 1)) P",
    "if (Number.isInteger(u)) P", "if (new Set([1]).has(u)) P", "if (new Set([u]).has(1)) P", "if (new Map([[u, 1]]).get(1)) P",
    "if (JSON.stringify({ u }) === '{}') P", "if ([u].join() === '') P", "if ([u].flat().length === 1) P",
    "if (String(u) === '1') P", "if (Object.keys(u).length) P", "if (Object(u) === u) P", "if ([1, 2].slice(0, u).length) P",
    "Promise.resolve(u).then(() => P)", "Promise.resolve().then(u).then(() => P)", "(async () => { await u; P })()",
    "(async () => u)().then(() => P)", "Promise.all([u]).then(() => P)", "setTimeout(() => P, u)", "setTimeout(u); P",
    "new Promise(u).then(() => P)", "console.assert(u); P", "eval('u && console.log(0)'); P", "u.x = 1; P", "`${u}`; P",
    "try { throw u } catch ({ a }) { P }", "u.bind; P", "new WeakSet().add(u); P", "class A extends u {}; P",
    "Object.assign({}, u); P", "Object.defineProperty({}, 'a', { enumerable: u }); P", "process.exitCode = u; P",
    "new (require('events'))().on('a', u).emit('a'); P", "new (require('events'))().on('a', () => P).emit(u)",
    "new Error('e', u); P", "const e = new (require('events'))(); [e][0].once('a', u); P", "new EventTarget().addEventListener('a', u); P", "[3, 1].sort(u); P", "'a'.replace('a', u); P", "Promise.resolve().finally(u).then(() => P)",
];
const PLACES: &[&str] = &[
    "{ U }",
    "setTimeout(() => { U }, 20);",
    "queueMicrotask(() => { U });",
    "process.nextTick(() => { U });",
    "setImmediate(() => { U });",
];
#[rustfmt::skip]
const VALUES: &[&str] = &[
    "undefined", "null", "0", "1", "'a'", "''", "50", "[]", "[1, 2]", "{}", "Promise.resolve()", "new Promise(() => {})",
    "{ then(go) { setTimeout(go, 30); } }", "() => {}", "function (back) { console.log('inside'); back?.(); }",
    "(back) => setTimeout(back ?? (() => {}), 5)", "() => { throw 1; }",
];

/// The lines that print, in order.
fn lines(case: &Case, prediction: &Prediction) -> Vec<Vec<u32>> {
    prediction
        .orders
        .iter()
        .map(|order| order.prints.iter().map(|print| case.line(print.site.node)).collect())
        .collect()
}

fn check(body: &str) {
    let case = Case::new(&format!("const {{ u }} = require('package');\n{body}"));
    let unknown = case.predict();
    for value in VALUES {
        let real = Case::new(&format!("const u = {value};\n{body}"));
        for order in lines(&real, &real.predict()) {
            for placement in unknown.placements.iter().filter(|it| it.certainty != Certainty::Assumed) {
                let line = case.line(placement.site.node);
                let found: Vec<u32> =
                    (1..).zip(&order).filter(|(_, it)| **it == line).map(|(position, _)| position).collect();
                let holds = match placement.certainty {
                    Certainty::Certain => found.starts_with(&placement.positions),
                    _ => {
                        found.iter().all(|it| placement.positions.contains(it))
                            && (placement.is_skippable || !found.is_empty())
                    }
                };
                assert!(
                    holds,
                    "with u = {value}, line {line} is at {found:?}, not {:?}, in\n{body}",
                    placement.positions
                );
            }
        }
    }
}

fn statement(place: &str, used: &str) -> String {
    place.replace('U', &used.replace("Pr", "\0").replace('P', "console.log('p')").replace('\0', "Pr")) + "\n"
}

#[test]
fn each_way_of_looking_ends_certainty() {
    for used in USES {
        check(
            &[statement("{ U }", "P"), statement("{ U }", used), statement(PLACES[2], "P"), statement(PLACES[1], "P")]
                .concat(),
        );
    }
}

#[test]
fn mixed_uses_across_queues() {
    for seed in 0..rounds(25) {
        let mut random = Random(seed);
        let mut any = |_| {
            let used = random.pick(USES);
            statement(random.pick(PLACES), random.pick(&["P", "P", used]))
        };
        check(&(0..5).map(&mut any).collect::<String>());
    }
}

#[test]
fn an_unknown_that_is_only_held_is_no_caveat() {
    let text = "const { a } = require('package'); const b = process.env.B; require('fs').readFile('x', (error, data) => console.log('read'));";
    assert!(Case::new(text).predict().is_complete());
}

#[test]
fn both_sides_of_a_branch_are_tried() {
    let text = "console.log('first');\nif (process.env.A) console.log('a');\nconsole.log('last');";
    assert_eq!(Case::new(text).labels(), ["1:#1", "2:~2|none", "3:~2|3"]);
}

#[test]
fn an_assumption_is_placed_where_it_is_made() {
    let case = Case::new(
        "const { u } = require('package');\nconsole.log(1);\nconst size = u.size;\nPromise.resolve(u.go()).then(() => {});",
    );
    let lines: Vec<u32> = case.predict().caveats.iter().map(|it| case.line(it.site.unwrap().node)).collect();
    assert_eq!(lines, [3, 4]);
}

#[test]
fn a_relative_module_that_was_not_read_is_an_assumption() {
    assert_eq!(
        Case::new("console.log(1);\nconst gone = require('./gone');\nconsole.log(2);").labels(),
        ["1:#1", "3:~2"]
    );
}
