//! Diagnostics, and the code actions that go with them.

use std::fs;

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use crate::editor::{ENCODINGS, Editor, strings};
use crate::{PUZZLE, RACE};

const OVERFLOWS: &str = "\
/* 😀 */ setTimeout(() => console.log('up'), 2 ** 32);\r
/* 😀 */ setTimeout(() => console.log('on'), 2 ** 33);\r
";

#[test]
fn a_race_is_a_warning_that_its_fix_removes_in_each_encoding() {
    for encoding in ENCODINGS {
        let mut editor = Editor::start_with(encoding, Value::Null);
        editor.open("a.js", RACE);
        let [warning] = &editor.diagnostics("a.js")[..] else { panic!("not one diagnostic") };
        assert_eq!(
            json!([warning["source"], warning["code"], warning["severity"]]),
            json!(["looplens", "timer-immediate-race", 2])
        );
        assert_eq!(warning["range"]["start"], editor.position_of("a.js", "setTimeout"));
        let other = &warning["relatedInformation"][0]["location"];
        assert_eq!(other["range"]["start"], editor.position_of("a.js", "setImmediate"));

        let actions = editor.actions("a.js", "setImmediate", "quickfix");
        let fix = actions.iter().find(|action| action["title"] == "Run the immediate first").unwrap();
        assert_eq!(fix["diagnostics"][0], *warning);
        editor.apply("a.js", fix);
        assert_eq!(editor.diagnostics("a.js"), [] as [Value; 0]);
        assert!(!editor.text("a.js").replace("\r\n", "").contains('\n'));
        let first = editor.hints("a.js").into_iter().find(|hint| hint["label"].as_str().unwrap().starts_with("#1 "));
        assert!(first.unwrap()["tooltip"]["value"].as_str().unwrap().contains("😀 immediate"));
    }
}

#[test]
fn a_diagnostic_links_to_a_page_that_exists() {
    let mut editor = Editor::start();
    editor.open("a.js", OVERFLOWS);
    let link: Url = editor.diagnostics("a.js")[0]["codeDescription"]["href"].as_str().unwrap().parse().unwrap();
    assert!(fs::read_to_string(link.to_file_path().unwrap()).unwrap().starts_with("# delay-overflow\n"));
}

#[test]
fn one_finding_can_be_ignored() {
    let mut editor = Editor::start();
    editor.open("a.js", OVERFLOWS);
    let ignore = editor.actions("a.js", "2 ** 33", "quickfix").pop().unwrap();
    editor.apply("a.js", &ignore);
    let [left] = &editor.diagnostics("a.js")[..] else { panic!("not one diagnostic") };
    assert_eq!(left["range"]["start"], editor.position_of("a.js", "2 ** 32"));
}

#[test]
fn fix_all_leaves_nothing_to_fix() {
    let mut editor = Editor::start();
    editor.open("a.js", OVERFLOWS);
    let actions = editor.actions("a.js", "/*", "source.fixAll");
    assert_eq!(strings(&actions, "kind"), ["source.fixAll.looplens"]);
    editor.apply("a.js", &actions[0]);
    assert_eq!((editor.diagnostics("a.js"), editor.actions("a.js", "/*", "source")), (vec![], vec![]));
}

#[test]
fn a_refactoring_moves_a_callback_to_another_queue() {
    let mut editor = Editor::start();
    editor.open("a.js", PUZZLE);
    let actions = editor.actions("a.js", "setTimeout", "refactor");
    let to_tick = actions.iter().find(|action| action["title"].as_str().unwrap().contains("nextTick")).unwrap();
    editor.apply("a.js", to_tick);
    assert_eq!(editor.labels("a.js"), ["#2 nextTick", "#3 microtask", "#1 sync"]);
}

#[test]
fn closing_a_document_clears_its_diagnostics() {
    let mut editor = Editor::start();
    editor.open("a.js", OVERFLOWS);
    assert_eq!(editor.diagnostics("a.js").len(), 2);
    editor.close("a.js");
    assert_eq!(
        editor.expect("textDocument/publishDiagnostics"),
        json!({ "uri": editor.uri("a.js"), "diagnostics": [] })
    );
}
