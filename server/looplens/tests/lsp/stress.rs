//! Bursts of edits, and programs that never end.

use serde_json::{Value, json};

use crate::editor::{Editor, strings};
use crate::{PUZZLE, PUZZLE_LABELS, RACE, RUNAWAY};

const REQUEST_CANCELLED: i64 = -32800;
const CONTENT_MODIFIED: i64 = -32801;

#[test]
fn after_a_burst_of_edits_and_cancellations_results_equal_a_fresh_open() {
    let mut editor = Editor::start();
    editor.open("a.js", RACE);
    let (mut seed, mut requests) = (1_usize, Vec::new());
    let mut pick = |count: usize| {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
        (seed >> 8) % count
    };
    for round in 0..500 {
        // Damage anywhere, then one batch that repairs it and adds to the first line.
        let text = editor.text("a.js");
        let places: Vec<usize> =
            text.char_indices().filter(|&(at, it)| at > 2 && it != '\n').map(|(at, _)| at).collect();
        let (at, damage) = (places[pick(places.len())], ["(", "😀", "\r\n", "'", "}\r\n/*"][pick(5)]);
        editor.edit("a.js", &[(at, at, damage)]);
        requests.push(editor.send_hint_request("a.js"));
        editor.edit("a.js", &[(at, at + damage.len(), ""), (2, 2, if round % 50 == 0 { "\r\n//" } else { "é" })]);
        requests.push(editor.send("textDocument/codeLens", editor.about("a.js", json!({}))));
        editor.notify("$/cancelRequest", json!({ "id": requests[pick(requests.len()).max(round * 2)] }));
    }
    for id in requests {
        let code = editor.reply(id)["error"]["code"].as_i64();
        assert!(matches!(code, None | Some(REQUEST_CANCELLED | CONTENT_MODIFIED)), "{code:?}");
    }
    let mut fresh = Editor::start();
    fresh.open("a.js", editor.text("a.js"));
    let results = |editor: &mut Editor| {
        let findings = editor.diagnostics("a.js").into_iter().map(|it| json!([it["range"], it["message"]]));
        (Value::from_iter(findings), editor.hints("a.js"))
    };
    let after_burst = results(&mut editor);
    assert_eq!(strings(&after_burst.1, "label"), ["#1|2 timer", "#1|2 immediate"]);
    assert_eq!(after_burst, results(&mut fresh));
}

#[test]
fn a_runaway_file_holds_up_no_other_and_gives_its_certain_prefix() {
    let mut editor = Editor::start();
    editor.open("runaway.js", RUNAWAY);
    editor.open("a.js", PUZZLE);
    let runaway = editor.send_hint_request("runaway.js");
    assert_eq!(editor.labels("a.js"), PUZZLE_LABELS);
    assert!(editor.inbox.iter().all(|message| message["id"] != runaway || message["method"].is_string()));
    let labels = strings(editor.reply(runaway)["result"].as_array().unwrap(), "label");
    assert!(matches!(&labels[..], [first, stop] if first == "#1 sync" && stop.contains("stops")), "{labels:?}");
}

#[test]
fn an_edit_or_a_cancellation_ends_a_waiting_request() {
    let mut editor = Editor::start();
    editor.open("a.js", RUNAWAY);
    let (outdated, cancelled) = (editor.send_hint_request("a.js"), editor.send_hint_request("a.js"));
    editor.notify("$/cancelRequest", json!({ "id": cancelled }));
    editor.edit("a.js", &[(0, RUNAWAY.len(), PUZZLE)]);
    assert_eq!(editor.reply(cancelled)["error"]["code"], REQUEST_CANCELLED);
    assert_eq!(editor.reply(outdated)["error"]["code"], CONTENT_MODIFIED);
    assert_eq!(editor.labels("a.js"), PUZZLE_LABELS);
}
