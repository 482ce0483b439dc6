//! `looplens classify`.

use serde_json::json;

use crate::looplens;

#[test]
fn json_has_each_call_at_its_name() {
    let calls = looplens(&["classify", "-", "--format", "json"], "é('😀').then(f);\n  setTimeout(f)").json();
    let expected = json!({ "calls": [
        { "line": 1, "column": 1, "name": "é", "class": "unknown", "queue": "unknown", "api": null },
        { "line": 1, "column": 8, "name": "then", "class": "microtask", "queue": "microtask", "api": "Promise#.then" },
        { "line": 2, "column": 3, "name": "setTimeout", "class": "macrotask", "queue": "timer", "api": "setTimeout" },
    ] });
    assert_eq!(calls, expected);
}

#[test]
fn a_fence_with_a_syntax_error_is_still_classified() {
    let text =
        looplens(&["classify", "-", "--language", "md"], "# A\n```ts\nprocess.nextTick(f);\nlet a: =\n```").text();
    assert_eq!(text, "3:1  microtask  nextTick   process.nextTick\n");
}
