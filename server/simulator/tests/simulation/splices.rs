//! Splices never change a program's output: random programs print the same with them as on the bare engine.

use looplens_syntax::Language;
use rquickjs::context::EvalOptions;
use rquickjs::{Context, Runtime};

use crate::{Case, Random, outputs, rounds};

/// `E` is an expression, `S` a statement, and `;` may become a line end.
#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "a", "b", "1", "0", "'s'", "null", "o.x", "o?.y?.z", "o.m(E)", "o.m?.()", "o['m'](...[E])", "say(E)", "say()", "say(E, E,)",
    "(E, E)", "(E)", "!E", "-(E)", "typeof E", "typeof missing", "void E", "(E && E)", "(E || E)", "(E ?? E)", "(E === E)",
    "(E != E)", "(E ? E : E)", "(a = E)", "(b ||= E)", "(o.x ??= E)", "a++", "[E, ...[E]].length", "({ k: E, a }).k", "`t${E}`",
    "tag`a${E}`", "(() => E)()", "(x => (E))(E)", "((x = E) => x)()", "(function () { S return E })()", "(function f() {}).name",
    "(() => { S }).toString().length", "new K(E).v", "new K().v", "(new K).w", "(class { static s = E; }).s",
    "[...(function* () { yield E; yield* [E]; S })()].length", "/* c */ E", "/* a comment that is left out of the code */ E",
    "(() => { return /* a comment that ends the line:\n */ E })()", "(class { /* a comment that is left out of the code */ }).toString()",
    "(async () => { S say(await E); S })().x",
    "(async () => { try { await Promise.reject(E); } catch (e) { say(e); } finally { S } })().x",
    "Promise.resolve(E).then(say).finally(() => E).x", "(function () { 'use strict'; return this })()", "eval('a')",
];
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "say(E);", "a = E;", "if (E) S", "if (E) { S } else S", "{ S S }", "for (let i = 0; i < 2; i++) S",
    "for (const x of [E, E]) { say(x); S }", "for (const k in { p: E }) say(k);", "{ let n = 2; while (n--) S }", "do { S } while (0);",
    "switch (E) { case 1: S break; case E: S default: S }", "try { throw E; } catch (e) { say(e); S } finally { S }",
    "{ const [x, y = E] = [E], { z } = { z: E }; say(x, y, z); }", "l$: for (;;) { S break l$; }",
    "for (let i = 0; i < 2; i++) { say((() => i)()); if (E) continue; S }", "for (const x of [1, 2]) try { const y = E, f = () => y; S throw f(); } catch (e) { say(e); }", "{ function g() { return E; } say(g()); }",
    "{ class C { f = E; #p = () => E; get g() { return this.#p(); } static { S } } say(new C().g); }", "// c\nS", "// a comment that is left out of the code\nS",
    "for (var c = 0; c < 3; c++); say(c);", "try { o.x = E; o[E] += E; (E, o).y++; } catch (e) { S }",
    "{ const { x, ...rest } = o; say({ ...rest, ...(E) }.y); }", "o.next = () => E; say(o.next(), (0, eval)('1'));",
];
const SETUP: &str =
    "let a = 1, b; const say = (...all) => { const text = all.map(String).join(); console.log(text); return all[0]; };
const tag = (parts, x) => parts[0] + x, o = { x: 2, m(x) { return this === o && x; } };
class K { w = 3; constructor(v) { this.v = v; } }\n";

fn expand(random: &mut Random, template: &str, depth: usize, labels: &mut u32) -> String {
    *labels += 1;
    let template = template.replace("l$", &format!("l{labels}"));
    let mut text = String::new();
    for (index, character) in template.char_indices() {
        let choices = match character {
            'E' => {
                if depth == 0 {
                    &EXPRESSIONS[..7]
                } else {
                    EXPRESSIONS
                }
            }
            'S' if !template[index..].starts_with("Str") => {
                if depth == 0 {
                    &STATEMENTS[..2]
                } else {
                    STATEMENTS
                }
            }
            ';' if index + 1 == template.len() && !template.starts_with("do") => {
                text.push_str(random.pick(&[";", "\n", " // c\n"]));
                continue;
            }
            _ => {
                text.push(character);
                continue;
            }
        };
        let chosen = random.pick(choices);
        text.push_str(&expand(random, chosen, depth.saturating_sub(1), labels));
    }
    text
}

/// `None` if the program does not compile, or throws.
fn on_the_bare_engine(text: &str) -> Option<String> {
    let runtime = Runtime::new().unwrap();
    let context = Context::full(&runtime).unwrap();
    let mut sloppy = EvalOptions::default();
    sloppy.strict = false;
    let wrapped = format!(
        "var printed = '', console = {{ log(text) {{ printed += text + '\\n'; }} }}; (function () {{ {text}\n}})();"
    );
    context.with(|context| context.eval_with_options::<(), _>(wrapped, sloppy).ok())?;
    context.with(|context| {
        context.drain_jobs().ok()?;
        context.eval("printed").ok()
    })
}

/// Node prints 19999900000.
#[test]
fn a_counting_loop_keeps_a_total_that_is_seen_without_its_name() {
    let count = "for (let i = 0; i < 200000; i++) total += i;";
    let exported = Case::new("import { total } from './sum.mjs'; console.log(total)")
        .importing("./sum.mjs", &format!("export let total = 0; {count}"));
    let evaluated = Case::new(&format!("let total = 0; {count} console.log(eval('total'))"));
    let global = format!("var total = 0; {count} console.log(window.total)");
    for case in [exported, evaluated, Case::of(&global, Language::JavaScript, looplens_simulator::Runtime::Browser)] {
        assert_eq!(outputs(&case.predict()), ["19999900000"], "{}", case.document.text);
    }
}

#[test]
fn a_counting_loop_calls_a_global_getter_in_each_round() {
    let text = "let reads = 0, unseen = 0; Object.defineProperty(globalThis, 'step', { get: () => ++reads });
        for (let i = 0; i < 120000; i++) unseen += step; console.log(reads)";
    assert_eq!(outputs(&Case::new(text).predict()), ["120000"]);
}

#[test]
fn spliced_programs_print_what_they_print_without() {
    let mut compared = 0;
    for seed in 0..rounds(400) {
        let text = SETUP.to_owned() + &expand(&mut Random(seed), "S S S", 3, &mut 0);
        let Some(expected) = on_the_bare_engine(&text) else { continue };
        let prediction = Case::new(&text).predict();
        assert!(prediction.is_complete(), "seed {seed}: {:?} in\n{text}", prediction.caveats);
        assert_eq!(prediction.orders[0].stdout(), expected, "seed {seed}:\n{text}");
        compared += 1;
    }
    assert!(compared * 2 > rounds(400), "only {compared} programs were valid");
}
