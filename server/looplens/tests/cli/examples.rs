//! The examples print as Node 26 and Chromium print them, and the manual shows what the commands really print.

use crate::{looplens, orders, repository};

const SEEN: [(&str, &[&str]); 11] = [
    ("async-await.js", &["brew begins|boil|executor|script ends|brew ends|then|timeout"]),
    ("basics.js", &["start|end|first then|second then|timeout"]),
    ("between-immediates.js", &["first|after first|second|after second"]),
    ("blocking.js", &["200 ms of blocking are over|the 10 ms timer, late"]),
    ("click.html", &["click on buy|click on card|script ends|microtask of buy|microtask of card"]),
    ("inside-io.js", &["immediate|timeout"]),
    ("loop-closures.js", &["var 3|var 3|var 3|let 0|let 1|let 2"]),
    ("next-tick.js", &["script|tick|promise"]),
    ("next-tick.mjs", &["module|promise|tick"]),
    ("race.js", &["immediate|timeout", "timeout|immediate"]),
    ("returned-promise.js", &["1|2|3|after the returned promise|4"]),
];

#[test]
fn each_example_is_predicted_exactly() {
    for (name, seen) in SEEN {
        let prediction = looplens(&["run", &format!("examples/{name}"), "--format", "json"], "").json();
        assert_eq!(prediction["caveats"], serde_json::json!([]), "{name}");
        assert_eq!(orders(&prediction), seen, "{name}");
    }
}

#[test]
fn the_manual_shows_real_output() {
    let page = std::fs::read_to_string(repository().join("docs/cli.md")).unwrap().replace("\r\n", "\n");
    let sessions: Vec<&str> = page.split("```").filter_map(|it| it.strip_prefix("console\n$ looplens ")).collect();
    assert!(!sessions.is_empty());
    for (arguments, shown) in sessions.iter().filter_map(|session| session.split_once('\n')) {
        assert_eq!(looplens(&arguments.split(' ').collect::<Vec<_>>(), "").text(), shown, "{arguments}");
    }
}
