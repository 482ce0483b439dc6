//! The rules that find ordering bugs.

mod delay_overflow;
mod double_init;
mod exit_before_flush;
mod fixing;
mod ignore;
mod incomplete;
mod io_race;
mod late_event_use;
mod late_rejection_handler;
mod loop_starvation;
mod lost_update;
mod missed_event;
mod outcomes;
mod overlap;
mod races;
#[cfg(test)]
mod reference;
mod report;
mod sometimes_sync;
#[cfg(test)]
pub(crate) mod testing;
mod timer_immediate_race;
mod timer_race;
mod trial;
mod unawaited_work;

use std::sync::OnceLock;

pub use fixing::{fix_all, fixes};
pub use ignore::ignore_fix;
pub use incomplete::Incomplete;
pub(crate) use incomplete::Inquiry;

use crate::rewrite::Rewriter;
use crate::{Finding, Fix, Severity, Subject};

pub struct Rule {
    pub name: &'static str,
    /// Markdown, for `looplens explain` and the rule's page. It opens with a one-sentence paragraph and has no title.
    /// Its first fence triggers the rule and its last fence does not.
    pub docs: &'static str,
    pub check: fn(&Subject) -> Vec<Finding>,
    /// Rewrites for one of its findings, best first. Only called on demand.
    fixes: fn(&Rewriter<'_>, &Finding) -> Vec<Fix>,
    /// How a safe rewrite may change a run. `None` for a rule that has no safe rewrite.
    calls_right: Option<outcomes::CallsRight>,
}

impl Rule {
    /// The first paragraph of the docs, on one line.
    pub fn summary(&self) -> String {
        self.docs.trim_start().lines().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

/// What the user's configuration makes of a rule's finding: `None` turns the rule off.
pub type Levels<'a> = &'a dyn Fn(&str, Severity) -> Option<Severity>;

/// Every rule on, at the severity that it chose.
pub const DEFAULT_LEVELS: Levels<'static> = &|_, severity| Some(severity);

/// What each rule found in one subject, so that diagnostics, quick fixes and fix-all share one check.
#[derive(Default)]
pub(crate) struct Found([OnceLock<(Vec<Finding>, Inquiry)>; RULES.len()]);

pub static RULES: &[&Rule] = &[
    &delay_overflow::RULE,
    &exit_before_flush::RULE,
    &io_race::RULE,
    &loop_starvation::RULE,
    &timer_immediate_race::RULE,
    &timer_race::RULE,
    &double_init::RULE,
    &late_event_use::RULE,
    &late_rejection_handler::RULE,
    &lost_update::RULE,
    &missed_event::RULE,
    &sometimes_sync::RULE,
    &unawaited_work::RULE,
];

pub fn rule_named(name: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.name == name)
}

/// In source order, without those that a comment or `levels` turns off. A program with a syntax error has none.
pub fn findings(subject: &Subject, levels: Levels<'_>) -> Vec<Finding> {
    let mut found: Vec<Finding> = checks(subject, levels).flat_map(|(_, (found, _))| found).cloned().collect();
    if found.is_empty() {
        return found;
    }
    found.sort_by_key(|finding| (finding.span, finding.rule, std::cmp::Reverse(finding.severity)));
    found.dedup_by_key(|finding| (finding.span, finding.rule));
    let ignores = ignore::Ignores::of(subject);
    let wanted = found.into_iter().filter(|finding| !ignores.covers(finding.rule, finding.span.start));
    wanted.filter_map(|it| Some(Finding { severity: levels(it.rule, it.severity)?, ..it })).collect()
}

/// What the rules behind [`findings`] left undone, in source order. A comment that turns a rule off covers this too.
pub fn incomplete(subject: &Subject, levels: Levels<'_>) -> Vec<Incomplete> {
    let undone = checks(subject, levels).flat_map(|(rule, (_, inquiry))| inquiry.left_undone(subject, rule.name));
    let mut undone: Vec<Incomplete> = undone.collect();
    if !undone.is_empty() {
        let ignores = ignore::Ignores::of(subject);
        undone.retain(|it| !it.rules.iter().all(|rule| ignores.covers(rule, it.span.start)));
    }
    incomplete::merged(undone)
}

/// Each rule that is on, with the result of its check.
fn checks<'s>(
    subject: &'s Subject,
    levels: Levels<'_>,
) -> impl Iterator<Item = (&'static Rule, &'s (Vec<Finding>, Inquiry))> {
    let severities = [Severity::Error, Severity::Warning, Severity::Info, Severity::Hint];
    let is_on = move |rule: &Rule| severities.iter().any(|&severity| levels(rule.name, severity).is_some());
    // No one reads the findings of an outdated text, and the next keystroke needs the processor.
    let goes_on = || subject.program.error.is_none() && !subject.cancellation.is_cancelled();
    let rules = RULES.iter().zip(&subject.found.0).take_while(move |_| goes_on()).filter(move |(rule, _)| is_on(rule));
    rules.map(|(&rule, kept)| (rule, kept.get_or_init(|| subject.inquire(rule.check))))
}
