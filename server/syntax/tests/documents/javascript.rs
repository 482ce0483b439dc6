//! Valid JavaScript that the grammar alone would misread.

use looplens_syntax::{Kind, Language};

use crate::parse;

fn texts_of(kind: Kind, text: &str) -> Vec<String> {
    let [plain, typed] = [Language::JavaScript, Language::TypeScript].map(|language| {
        let document = parse(text, language);
        assert_eq!(document.programs[0].error, None, "{text}");
        let nodes = document.programs[0].root().descendants().filter(|node| node.kind() == kind);
        nodes.map(|node| node.text().trim().to_owned()).collect::<Vec<_>>()
    });
    assert_eq!(plain, typed);
    plain
}

#[test]
fn await_is_an_operator_before_any_bracket() {
    for awaiting in ["await (a)", "await(a).b()", "await [a].map(f)", "await `a`", "await (async () => 1)()"] {
        assert_eq!(texts_of(Kind::AwaitExpression, &format!("x = [...{awaiting}] + 1")), [awaiting]);
        assert!(parse(awaiting, Language::JavaScript).programs[0].root().descendants().any(|node| node.awaits()));
    }
    let names = "a.await(1); ({ await() {} }); for await (a of b); _await(1); void (a)";
    assert!(texts_of(Kind::AwaitExpression, names).is_empty());
    assert_eq!(texts_of(Kind::PropertyIdentifier, names), ["await", "await"]);
    assert!(!parse("await (a)", Language::JavaScript).programs[0].has_module_syntax());
}

#[test]
fn a_line_end_closes_what_cannot_go_on() {
    for first in ["const f = () => {}", "let a", "a++"] {
        for second in ["(async () => {})()", "[...b].forEach(f)", "[a] = b"] {
            let statements = texts_of(Kind::ExpressionStatement, &format!("{first}\r\n\n{second}"));
            assert_eq!(statements.last().unwrap(), second, "{first}");
        }
    }
    assert_eq!(texts_of(Kind::FieldDefinition, "class A { #a\n [b] = 1; c\n *d() {} }"), ["#a", "[b] = 1", "c"]);
    assert_eq!(texts_of(Kind::ExpressionStatement, "f = function () {}\n(a)"), ["f = function () {}\n(a)"]);
}

#[test]
fn using_is_a_name_unless_it_declares_one() {
    let code =
        "f((using, a) => using + a, using => using, { using }); for (using of b) using\n(c); using in d; using[0]++;
                { using e = f(), g = h; using /* a */ of = i; }";
    for language in [Language::JavaScript, Language::TypeScript] {
        let document = parse(code, language);
        let program = &document.programs[0];
        assert_eq!(program.error, None);
        assert_eq!(program.root().descendants().filter(|it| it.kind() == Kind::UsingDeclaration).count(), 2);
    }
}

#[test]
fn a_for_await_declares_the_names_of_an_array_pattern() {
    for language in [Language::JavaScript, Language::TypeScript] {
        let document = parse("for await ( let [a, b] of []) a + b;", language);
        let kinds: Vec<_> = document.programs[0].scopes.bindings().iter().map(|binding| binding.kind).collect();
        assert_eq!(kinds, [looplens_syntax::BindingKind::Let; 2]);
    }
}
