//! Holds `run` against what the real runtimes printed for `tests/conformance/cases`.

use serde_json::Value;

use crate::{looplens, repository};

const CASES: &str = "tests/conformance/cases";

fn outcome(order: &Value) -> Value {
    match order["exit_code"].as_i64().unwrap() {
        0 => order["stdout"].clone(),
        code => format!("{}[exit {code}]", order["stdout"].as_str().unwrap()).into(),
    }
}

fn fault(name: &str, runtime: &str, seen: &Value) -> Option<String> {
    let file = format!("{CASES}/{name}");
    let prediction = looplens(&["run", &file, "--runtime", runtime, "--format", "json"], "").json();
    if prediction["complete"] != true {
        return Some(format!("declined: {}", prediction["caveats"]));
    }
    let orders = prediction["orders"].as_array().unwrap();
    let predicted: Vec<Value> = orders.iter().map(outcome).collect();
    let [ordinary, stalled] = ["ordinary", "stalled"].map(|kind| seen[kind].as_array().unwrap());
    if let Some(missed) = ordinary.iter().find(|real| !predicted.contains(real)) {
        return Some(format!("missed {missed}, predicted {predicted:?}"));
    }
    if let Some(invented) = predicted.iter().find(|it| !ordinary.contains(it) && !stalled.contains(it)) {
        return Some(format!("never seen: {invented}"));
    }
    let source = std::fs::read_to_string(repository().join(file)).unwrap();
    let is_astray = |print: &&Value| {
        let line = source.lines().nth(print["line"].as_u64().unwrap() as usize - 1).unwrap();
        print["stream"] == "stdout" && !["console", "log", "write"].iter().any(|word| line.contains(word))
    };
    orders
        .iter()
        .flat_map(|order| order["prints"].as_array().unwrap())
        .find(is_astray)
        .map(|it| format!("astray: {it}"))
}

#[test]
fn every_case_is_exact() {
    let recorded = std::fs::read_to_string(repository().join(CASES).join("recorded.json")).unwrap();
    let recorded: serde_json::Map<String, Value> = serde_json::from_str(&recorded).unwrap();
    let runs =
        recorded.iter().flat_map(|(name, runtimes)| runtimes.as_object().unwrap().iter().map(move |it| (name, it)));
    let faults: Vec<String> = runs
        .filter_map(|(name, (runtime, seen))| Some(format!("{name} {runtime}: {}", fault(name, runtime, seen)?)))
        .collect();
    assert!(recorded.len() > 100);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
