//! Tests of the timeline.

use super::*;
use crate::TargetKind;
use crate::testing::{analyse, target};

const RACE: &str = "setTimeout(() => console.log('t'));\nsetImmediate(() => console.log('i'));";

fn prints(order: &TimelineOrder) -> Vec<&str> {
    order.steps.iter().filter_map(|step| Some(step.print.as_ref()?.text.as_str())).collect()
}

#[test]
fn steps_tell_the_run_in_sentences() {
    let code =
        "async function main() {\n  await 0;\n  console.log('a');\n}\nclearTimeout(setTimeout(main, 5));\nmain();";
    let timeline = analyse("a.js", code).timeline(None).unwrap();
    let told: Vec<&str> = timeline.orders[0].steps.iter().map(|step| step.text.as_str()).collect();
    let expected = [
        "Run the script from top to bottom.",
        "Set a 5 ms timer for the setTimeout callback main().",
        "Cancel the setTimeout callback main() (line 5).",
        "Enter main().",
        "Pause main() at await.",
        "Queue the rest of main() (line 2) as a microtask.",
        "Take the next microtask: run the rest of main().",
        "Print \"a\".",
        "Nothing is left to run.",
    ];
    assert_eq!(told, expected);
    assert_eq!(timeline.orders[0].steps[4].stack, ["(script)", "main"]);
}

#[test]
fn every_entry_is_in_a_listed_queue_and_leaves_it_once() {
    let code = "const t = setInterval(() => queueMicrotask(() => {}), 10); setTimeout(() => clearInterval(t), 35);
        require('fs').stat(__filename, () => process.nextTick(() => setImmediate(() => {})));
        Promise.all([1, Promise.resolve()]).finally(() => {}); process.on('exit', () => {});";
    let timeline = analyse("a.js", code).timeline(None).unwrap();
    let mut waiting = std::collections::BTreeSet::new();
    for step in &timeline.orders[0].steps {
        assert!(step.removed.iter().all(|id| waiting.remove(id)), "{step:?}");
        assert!(step.added.iter().all(|entry| waiting.insert(entry.id)), "{step:?}");
        assert!(step.added.iter().all(|entry| timeline.queues.iter().any(|queue| queue.id == entry.queue)), "{step:?}");
    }
    assert_eq!(waiting.len(), 0);
}

#[test]
fn the_orders_of_a_race_part_at_the_first_task() {
    let timeline = analyse("a.js", RACE).timeline(None).unwrap();
    let mut seen: Vec<_> =
        timeline.orders.iter().map(|order| (prints(order), order.steps[order.parts_at.unwrap()].phase)).collect();
    seen.sort();
    assert_eq!(seen, [(vec!["i", "t"], "check"), (vec!["t", "i"], "timers")]);
}

#[test]
fn a_snippet_keeps_its_lines_in_the_document() {
    let text = "```js\n1\n```\n\n```js\r\nlet a;\r\n$0queueMicrotask(() => console.log(a))\r\n```";
    let timeline = analyse("a.md", text).timeline(target(TargetKind::Program, text)).unwrap();
    assert_eq!((timeline.title.as_str(), timeline.source.first_line), ("a.md:5", 6));
    assert_eq!(timeline.source.text, "let a;\nqueueMicrotask(() => console.log(a))");
}

#[test]
fn a_real_event_runs_microtasks_between_listeners() {
    let page = "<p id=outer><b id=inner></b></p><script>
        const listener = (name) => () => { console.log(name); queueMicrotask(() => console.log('job')); };
        $0document.getElementById('inner').addEventListener('click', listener('inner'));
        document.getElementById('outer').addEventListener('click', listener('outer'));</script>";
    let timeline = analyse("a.html", page).timeline(target(TargetKind::Event, page)).unwrap();
    assert_eq!(prints(&timeline.orders[0]), ["inner", "job", "outer", "job"]);
}

#[test]
fn a_function_that_prints_nothing_lists_its_callbacks_and_resumptions() {
    let code = "export async function $0f() {\n  setTimeout(function later() {});\n  await 0;\n}";
    let timeline = analyse("a.js", code).timeline(target(TargetKind::Function, code)).unwrap();
    assert_eq!(prints(&timeline.orders[0]), ["await resumes (line 3)", "later() starts (line 2)"]);
}

#[test]
fn what_cannot_be_simulated_gives_a_message() {
    let error = |file_name, text, target| analyse(file_name, text).timeline(target).unwrap_err();
    assert!(error("a.js", "let a;\nlet = = 1", None).starts_with("/a.js:2:"));
    assert_eq!(error("a.md", "text", None), "/a.md has no JavaScript or TypeScript fence");
    assert_eq!(error("a.js", "1", target(TargetKind::Function, "$0")), "there is no function at this position");
}

#[test]
fn printed_text_cannot_break_out_of_the_page() {
    let page = analyse("a.js", "console.log('</script><!--/*SCRIPT*/')").timeline(None).unwrap().to_html();
    let data = page.split_once("id=\"timeline-data\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: serde_json::Value = serde_json::from_str(data).unwrap();
    assert_eq!(data["orders"][0]["steps"][1]["print"]["text"], "</script><!--/*SCRIPT*/");
}
