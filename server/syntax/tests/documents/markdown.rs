//! Fences as programs.

use std::sync::Arc;

use looplens_syntax::{Document, Language, ModuleType};

use crate::parse;

fn codes(markdown: &str) -> Vec<String> {
    parse(markdown, Language::Markdown).programs.iter().map(|program| program.tree.text().to_owned()).collect()
}

#[test]
fn the_language_is_the_start_of_the_info_string() {
    for info in ["js", "JavaScript", "js live", "js:title=a.js", "js{1,3}", "{.js}", "js-nolint", "jsx", "ts", "tsx"] {
        assert_eq!(codes(&format!("```{info}\na()\n```")), ["a()\n"], "{info}");
    }
    for info in ["", "json", "java", "html", "md", "text js"] {
        assert!(codes(&format!("```{info}\na()\n```")).is_empty(), "{info}");
    }
    assert!(codes("````md\n```js\na()\n```\n````\n\n    ```js\n    a()\n").is_empty());
    let typed = parse("~~~mts\nlet a: T\n~~~", Language::Markdown);
    assert_eq!((typed.programs[0].tree.text(), typed.programs[0].module_type), ("let a   \n", Some(ModuleType::Esm)));
}

#[test]
fn positions_hold_in_lists_and_quotes() {
    let texts = [
        "\u{feff}```js\r\na(`\r\n`);\r\nlast()\r\n```",
        "é\n\n> 1. x\n>    ```ts\n>    a(<T>`\n>    `);\n>    last()\n>    ```",
        "- x\n\n\t```js\n\ta(`\n\t`);\n\tlast()\n\t```",
        "- ```js\n\ta(`\n  `);\n\tlast()",
    ];
    for text in texts {
        let document = parse(text, Language::Markdown);
        let offset = text.find("last").unwrap();
        let program = &document.programs[document.program_at(offset).unwrap()];
        assert!(program.is_snippet && program.error.is_none() && program.tree.text().contains("`\n`"), "{text:?}");
        assert_eq!(&text[program.span_of(program.node_at(offset).unwrap().parent().unwrap())], "last()");
    }
}

#[test]
fn unchanged_fences_are_reused() {
    let before = parse("```ts\na as T\n```\n```js\nb\n```", Language::Markdown);
    let after = Document::parse(before.text.replace('b', "c"), Language::Markdown, Some(&before));
    assert!(Arc::ptr_eq(&before.programs[0], &after.programs[0]));
    assert_eq!(after.programs[1].tree.text(), "c\n");
}

#[test]
fn lines_may_end_in_a_lone_carriage_return() {
    let text = "# Title\r\r```js\r// first\rgo()\r```\r\r```js\r\nstop()\r\n```\r";
    let document = looplens_syntax::Document::parse(text.to_owned(), looplens_syntax::Language::Markdown, None);
    let statements = document.programs.iter().map(|it| &text[it.span_of(it.root().first_child().unwrap())]);
    assert_eq!(statements.collect::<Vec<_>>(), ["go()", "stop()"]);
}

#[test]
fn a_compacted_document_still_leads_to_its_next_version() {
    use looplens_syntax::{Document, Language};
    let first = Document::parse("```ts\nlet a: A = 1;\n```".to_owned(), Language::Markdown, None);
    first.compact();
    let second = Document::parse(first.text.replace('1', "22"), Language::Markdown, Some(&first));
    let last_nodes = [&first, &second].map(|it| it.programs[0].root().descendants().next_back().unwrap().text());
    assert_eq!(last_nodes, ["1", "22"]);
}
