//! Findings as a compiler would print them. Colours are always written; the output stream drops them in a pipe.

use std::collections::BTreeSet;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use looplens_ide::{Finding, Severity};
use looplens_syntax::Span;

use super::Report;
use super::file::Checked;

const SEVERITIES: [(Severity, &str); 4] =
    [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Info, "info"), (Severity::Hint, "hint")];

pub fn findings(report: &Report) -> String {
    report.findings().map(|(file, finding)| excerpt(file, finding) + "\n\n").collect()
}

/// For standard error: what was not checked or fixed, and perhaps the totals.
pub fn closing_lines(report: &Report, with_summary: bool) -> String {
    let notices = report.notices.iter().map(|notice| {
        format!("{}: {}\n", if notice.is_failure { "error" } else { "skipped" }, one_line(&notice.message))
    });
    notices.chain(with_summary.then(|| summary(report))).collect()
}

pub fn numbered_steps(file: &Checked, finding: &Finding) -> impl Iterator<Item = String> {
    finding.steps.iter().zip(1..).map(|(step, number)| {
        format!("{number}. line {}: {}", file.lines.line_of(step.span.start) + 1, one_line(&step.text))
    })
}

/// The user's text can then neither start a line of its own nor drive the terminal.
pub fn one_line(text: &str) -> String {
    text.replace(['\n', '\r', '\t'], " ").replace(char::is_control, "\u{fffd}")
}

fn excerpt(file: &Checked, finding: &Finding) -> String {
    let line = |offset| file.lines.line_span(&file.text, file.lines.line_of(offset));
    // A span of many lines is marked on its first.
    let mark = |span: Span| Span::new(span.start, span.end.min(line(span.start).end).max(span.start));
    let starts = || finding.related.iter().map(|note| note.span.start).chain([finding.span.start]);
    let shown = Span::new(line(starts().min().unwrap_or(0)).start, line(starts().max().unwrap_or(0)).end);
    let within =
        |span: Span| (mark(span).start - shown.start).min(shown.len())..(mark(span).end - shown.start).min(shown.len());
    let related =
        finding.related.iter().map(|it| AnnotationKind::Context.span(within(it.span)).label(one_line(&it.text)));
    // The renderer disarms ASCII controls only. The stand-in has as many bytes, so spans stay right.
    let source = file.text.as_str()[shown].replace(|it| matches!(it, '\u{80}'..='\u{9f}'), "¿");
    let snippet = Snippet::source(source)
        .path(one_line(&file.path))
        .line_start(file.lines.line_of(shown.start) as usize + 1)
        .annotation(AnnotationKind::Primary.span(within(finding.span)))
        .annotations(related);
    let steps: Vec<String> = numbered_steps(file, finding).collect();
    let order = (!steps.is_empty()).then(|| Level::NOTE.with_name("order").message(steps.join("\n")));
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let group = level.primary_title(one_line(&finding.message)).id(finding.rule).element(snippet).elements(order);
    Renderer::styled().render(&[group])
}

fn summary(report: &Report) -> String {
    let counts = SEVERITIES.iter().filter_map(|&(severity, name)| {
        let count = report.findings().filter(|(_, finding)| finding.severity == severity).count();
        (count > 0).then(|| counted(count, name))
    });
    let counts: Vec<String> = counts.collect();
    let found = if counts.is_empty() { "no findings".to_owned() } else { counts.join(", ") };
    let fixed = if report.fixed.is_empty() { String::new() } else { format!(" and fixed {}", report.fixed.len()) };
    let rules: BTreeSet<&str> = report.findings().map(|(_, finding)| finding.rule).collect();
    let advice = match Vec::from_iter(rules).as_slice() {
        [] => String::new(),
        [rule] => format!(" For more, run `looplens explain {rule}`."),
        _ => " For more, run `looplens explain RULE`.".to_owned(),
    };
    format!("Checked {}{fixed}: {found}.{advice}\n", counted(report.checked_count, "file"))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
