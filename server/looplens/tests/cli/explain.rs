//! `looplens explain`.

use crate::looplens;

#[test]
fn every_listed_rule_has_a_page_with_an_example() {
    let list = looplens(&["explain"], "").text();
    assert!(list.contains("timer-immediate-race  "));
    for name in list.lines().map(|line| line.split(' ').next().unwrap()) {
        let page = looplens(&["explain", name], "").text();
        assert!(page.starts_with(&format!("# {name}\n\n")) && page.contains("```"), "{page}");
    }
}

#[test]
fn a_misspelt_rule_gets_the_right_name() {
    looplens(&["explain", "lost-updates"], "").assert_refused("similar value exists: 'lost-update'");
}
