//! Checks rewrites before they are offered, and applies many of them at once.

use looplens_syntax::Span;
use rustc_hash::FxHashMap;

use super::{DEFAULT_LEVELS, Levels, findings, rule_named};
use crate::{Edit, Finding, Fix, Safety, Severity, Subject};

/// The rewrites that were seen to parse, to remove `finding` and to add no other.
pub fn fixes(subject: &Subject, finding: &Finding) -> Vec<Fix> {
    let mut offered = proposals(subject, finding);
    if !offered.is_empty() {
        let before = findings(subject, DEFAULT_LEVELS);
        offered.retain(|fix| improved(subject, &before, &[finding], &fix.edits).is_some());
    }
    offered
}

/// Edits, in order and without overlap, after which nothing is left to fix. [`Safety::Unsafe`] allows both kinds of
/// rewrite. Hints are left alone.
pub fn fix_all(subject: &Subject, levels: Levels<'_>, safety: Safety) -> Vec<Edit> {
    let (mut latest, mut all_edits): (Option<Subject>, _) = (None, Vec::new());
    // Each round leaves fewer findings, so this ends.
    while let Some((fixed, edits)) = fix_round(latest.as_ref().unwrap_or(subject), levels, safety) {
        all_edits = compose(&all_edits, &edits, &fixed.document.text);
        latest = Some(fixed);
    }
    all_edits
}

fn proposals(subject: &Subject, finding: &Finding) -> Vec<Fix> {
    rule_named(finding.rule).map(|rule| (rule.fixes)(subject, finding)).unwrap_or_default()
}

fn fix_round(subject: &Subject, levels: Levels<'_>, safety: Safety) -> Option<(Subject, Vec<Edit>)> {
    let wanted = findings(subject, levels);
    let mut choices: Vec<(&Finding, Vec<Fix>)> = Vec::new();
    let may_be_allowed = |rule| safety == Safety::Unsafe || rule_named(rule).is_some_and(|rule| rule.has_safe_fixes);
    for finding in wanted.iter().filter(|finding| finding.severity > Severity::Hint && may_be_allowed(finding.rule)) {
        let mut allowed = proposals(subject, finding);
        allowed.retain(|fix| safety == Safety::Unsafe || fix.safety == Safety::Safe);
        choices.extend((!allowed.is_empty()).then_some((finding, allowed)));
    }
    if choices.is_empty() {
        return None;
    }
    let before = findings(subject, DEFAULT_LEVELS);
    // One check of the whole batch is the usual case; one for each rewrite would be quadratic.
    apply_together(subject, &before, &choices).or_else(|| {
        choices.retain_mut(|(finding, allowed)| {
            allowed.retain(|fix| improved(subject, &before, &[finding], &fix.edits).is_some());
            !allowed.is_empty()
        });
        let first = choices.get(..1)?;
        apply_together(subject, &before, &choices).or_else(|| apply_together(subject, &before, first))
    })
}

/// Takes the best rewrite of each finding, except those that touch one already taken.
fn apply_together(
    subject: &Subject,
    before: &[Finding],
    choices: &[(&Finding, Vec<Fix>)],
) -> Option<(Subject, Vec<Edit>)> {
    let (mut targets, mut edits) = (Vec::new(), Vec::<Edit>::new());
    let touch = |a: &Edit, b: &Edit| a.span.start <= b.span.end && b.span.start <= a.span.end;
    for (finding, allowed) in choices {
        if !allowed[0].edits.iter().any(|edit| edits.iter().any(|taken| touch(edit, taken))) {
            targets.push(*finding);
            edits.extend(allowed[0].edits.iter().cloned());
        }
    }
    Some((improved(subject, before, &targets, &edits)?, edits))
}

/// The edited program, if each rule has lost as many findings as it has among `targets`, and has gained none.
fn improved(subject: &Subject, before: &[Finding], targets: &[&Finding], edits: &[Edit]) -> Option<Subject> {
    let edited = subject.with_edits(edits)?;
    let is_target = |finding: &Finding| targets.iter().any(|it| (it.rule, it.span) == (finding.rule, finding.span));
    let mut allowance: FxHashMap<&str, Vec<Severity>> = FxHashMap::default();
    for finding in before.iter().filter(|finding| !is_target(finding)) {
        allowance.entry(finding.rule).or_default().push(finding.severity);
    }
    let counts_hints = |rule: &str| before.iter().any(|it| it.rule == rule && it.severity == Severity::Hint);
    let mut after = findings(&edited, DEFAULT_LEVELS);
    after.retain(|finding| finding.severity > Severity::Hint || counts_hints(finding.rule));
    after.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    allowance.values_mut().for_each(|severities| severities.sort());
    let is_old = |it: &Finding| allowance.get_mut(it.rule).and_then(Vec::pop).is_some_and(|old| old >= it.severity);
    after.iter().all(is_old).then_some(edited)
}

/// The edits that do what `earlier` and then `later` do. `result` is the text after both.
fn compose(earlier: &[Edit], later: &[Edit], result: &str) -> Vec<Edit> {
    let growth = |edit: &Edit| edit.text.len() as isize - edit.span.len() as isize;
    // Each change as a span of the text in between, with how much it grew before and grows after that text.
    let mut changes: Vec<(Span, isize, isize)> = later.iter().map(|edit| (edit.span, 0, growth(edit))).collect();
    let mut shift = 0;
    for edit in earlier {
        let start = edit.span.start.saturating_add_signed(shift);
        changes.push((Span::new(start, start + edit.text.len()), growth(edit), 0));
        shift += growth(edit);
    }
    changes.sort();
    changes.dedup_by(|next, group| {
        let touches = next.0.start <= group.0.end;
        if touches {
            *group = (Span::new(group.0.start, group.0.end.max(next.0.end)), group.1 + next.1, group.2 + next.2);
        }
        touches
    });
    let (mut back, mut forward) = (0, 0);
    let moved = |span: Span, shift: &mut isize, growth: isize| {
        let start = span.start.saturating_add_signed(*shift);
        *shift += growth;
        Span::new(start, span.end.saturating_add_signed(*shift))
    };
    let edits = changes.into_iter().map(|(span, grew, grows)| Edit {
        span: moved(span, &mut back, -grew),
        text: result[moved(span, &mut forward, grows)].to_owned(),
    });
    edits.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::apply_edits;
    use crate::rules::testing::subject;

    const BUGS: &str = "let n = 0, c;
export async function add(f) { n = n + await f(1) + await f(2); }
export async function get(open) { c ??= await open(); }
export async function load() { try { return fetch('/'); } catch {} }";

    fn fixed(text: &str, levels: Levels<'_>, safety: Safety) -> String {
        apply_edits(text, &fix_all(&subject("a.js", text), levels, safety))
    }

    #[test]
    fn fix_all_reaches_a_fixed_point() {
        let safely = fixed(BUGS, DEFAULT_LEVELS, Safety::Safe);
        let left: Vec<&str> = findings(&subject("a.js", &safely), DEFAULT_LEVELS).iter().map(|it| it.rule).collect();
        assert_eq!(left, ["double-init"]);
        assert_eq!(fixed(&safely, DEFAULT_LEVELS, Safety::Safe), safely);
        assert_eq!(findings(&subject("a.js", &fixed(BUGS, DEFAULT_LEVELS, Safety::Unsafe)), DEFAULT_LEVELS), []);
    }

    #[test]
    fn fix_all_leaves_rules_that_are_off() {
        let only_one: Levels = &|rule, severity| (rule == "unawaited-work").then_some(severity);
        assert_eq!(fixed(BUGS, only_one, Safety::Unsafe), BUGS.replace("return fetch", "return await fetch"));
    }

    #[test]
    fn a_syntax_error_silences_every_rule() {
        let broken = Subject::for_test("a.js", &format!("{BUGS} let = ;"), looplens_simulator::Runtime::Node26);
        assert_eq!(findings(&broken, DEFAULT_LEVELS), []);
    }

    #[test]
    fn composed_edits_do_what_two_rounds_do() {
        let edit = |start, end, text: &str| Edit { span: Span::new(start, end), text: text.to_owned() };
        let original = "0123456789";
        let earlier = [edit(1, 3, "abcd"), edit(6, 8, "")];
        let between = apply_edits(original, &earlier);
        for start in 0..=between.len() {
            for end in start..=between.len() {
                let later = [edit(start, end, "XY"), edit(between.len(), between.len(), "!")];
                let result = apply_edits(&between, &later);
                assert_eq!(apply_edits(original, &compose(&earlier, &later, &result)), result);
            }
        }
    }
}
