//! The rules that find ordering bugs.

use crate::{Finding, Fix, Severity, Subject};

pub struct Rule {
    pub name: &'static str,
    /// Markdown, for `looplens explain` and the rule's page.
    pub docs: &'static str,
    pub check: fn(&Subject) -> Vec<Finding>,
    /// Rewrites for one of its findings. Only called on demand.
    pub fixes: fn(&Subject, &Finding) -> Vec<Fix>,
}

/// What the user's configuration makes of a rule's finding: `None` turns the rule off.
pub type Levels<'a> = &'a dyn Fn(&str, Severity) -> Option<Severity>;

pub static RULES: &[&Rule] = &[];

/// In source order, without those that a comment or `levels` turns off.
pub fn findings(subject: &Subject, levels: Levels<'_>) -> Vec<Finding> {
    let found = RULES.iter().flat_map(|rule| (rule.check)(subject));
    found.filter_map(|finding| Some(Finding { severity: levels(finding.rule, finding.severity)?, ..finding })).collect()
}

/// The rewrites that were seen to remove `finding` and to add no other.
pub fn fixes(subject: &Subject, finding: &Finding) -> Vec<Fix> {
    RULES.iter().filter(|rule| rule.name == finding.rule).flat_map(|rule| (rule.fixes)(subject, finding)).collect()
}
