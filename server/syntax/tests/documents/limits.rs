//! Input past the limits gets a refusal or a syntax error, on an ordinary thread's stack.

use looplens_syntax::{Language, MAX_BYTES};

use crate::parse;

const MANY: usize = 100_000;

fn nested(open: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + "a" + &close.repeat(depth)
}

#[test]
fn deep_code_is_refused() {
    for language in [Language::JavaScript, Language::TypeScript, Language::Tsx] {
        for text in [nested("(", ")", MANY), nested("[{", "", MANY), nested("[", "]", 5000), nested("!", "", MANY)] {
            assert!(parse(&text, language).refusal.unwrap().message.contains("nests"), "{language:?} {}", &text[..9]);
        }
        assert_eq!(parse(&nested("[", "]", 3000), language).programs[0].error, None);
        assert_eq!(parse(&format!("'{}'", "(".repeat(MANY)), language).programs[0].error, None);
    }
}

#[test]
fn input_that_takes_the_parser_quadratic_time_is_refused() {
    assert!(parse(&"/* ".repeat(MANY), Language::JavaScript).refusal.is_some());
    for open in ["<div>", "<div>\n"] {
        assert!(parse(&(nested(open, "</div>", MANY) + "<script>a</script>"), Language::Html).refusal.is_some());
    }
}

#[test]
fn a_large_file_is_refused() {
    assert!(parse(&" ".repeat(MAX_BYTES + 1), Language::JavaScript).refusal.unwrap().message.contains("larger"));
}

#[test]
fn a_deep_fence_spares_the_others() {
    let text = format!("```js\n{}\n```\n{}```js\n", nested("(", ")", MANY), ">".repeat(MANY));
    let document = parse(&(text + "\n```js\nb\n```"), Language::Markdown);
    assert!(document.programs[0].error.as_ref().unwrap().message.contains("nests"));
    let last = document.programs.last().unwrap();
    assert_eq!((last.tree.text(), &last.error), ("b\n", &None));
}
