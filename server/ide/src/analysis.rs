//! One version of a document, ready to be asked about. The editor and the command line both start here.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use looplens_syntax::{Document, Span};
use serde::{Deserialize, Serialize};

use crate::workspace::Location;
use crate::{Edit, Finding, Fix, Safety, Settings, Subject, assists, rules};

/// Made by [`crate::Workspace::analyse`]. It remembers its predictions, so keep it until the document, the settings or
/// a file that it [depends on](Analysis::depends_on) changes. Call it on a thread with [`looplens_syntax::STACK_BYTES`].
pub struct Analysis {
    /// As it was given.
    pub path: Option<PathBuf>,
    /// What messages call it.
    pub name: String,
    pub document: Arc<Document>,
    /// One for each of the document's programs.
    pub subjects: Vec<Subject>,
    pub settings: Arc<Settings>,
    /// An ignored document has no findings, hints, hover, lenses or assists, but can still be run.
    pub is_ignored: bool,
    /// Broken configuration. Each message names the file and the cause, and defaults are used instead.
    pub problems: Vec<String>,
    pub(crate) location: Option<Location>,
    pub(crate) findings: OnceLock<Vec<Finding>>,
}

/// What to simulate. Where a target is optional, `None` is the document's first program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub kind: TargetKind,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TargetKind {
    /// The file, or the snippet at the offset.
    Program,
    /// The innermost function at the offset.
    Function,
    /// A user event on the listener that is added at the offset.
    Event,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Status {
    /// As in `node26`.
    pub runtime: String,
    /// As in `Node 26 · CommonJS`.
    pub label: String,
    /// As in `from .nvmrc`.
    pub reason: String,
}

impl Analysis {
    pub fn subject_at(&self, offset: usize) -> Option<&Subject> {
        self.subjects.get(self.document.program_at(offset)?)
    }

    /// In source order, at the levels that the settings give.
    pub fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| {
            let levels = |rule: &str, severity| self.settings.level(rule, severity);
            self.shown_subjects().flat_map(|subject| rules::findings(subject, &levels)).collect()
        })
    }

    /// Where [`Analysis::findings`] may lack something, because a rule gave up.
    pub fn incomplete(&self) -> Vec<rules::Incomplete> {
        let levels = |rule: &str, severity| self.settings.level(rule, severity);
        self.shown_subjects().flat_map(|subject| rules::incomplete(subject, &levels)).collect()
    }

    pub fn fixes(&self, finding: &Finding) -> Vec<Fix> {
        self.subject_at(finding.span.start).map_or_else(Vec::new, |subject| rules::fixes(subject, finding))
    }

    /// The edits after which no program of the document has anything left to fix.
    pub fn fix_all(&self, safety: Safety) -> Vec<Edit> {
        let levels = |rule: &str, severity| self.settings.level(rule, severity);
        self.shown_subjects().flat_map(|subject| rules::fix_all(subject, &levels, safety)).collect()
    }

    pub fn assists(&self, selection: Span) -> Vec<Fix> {
        let subject = self.subject_at(selection.start).filter(|_| !self.is_ignored);
        subject.map_or_else(Vec::new, |subject| assists::assists(subject, selection))
    }

    /// `None` where there is no program.
    pub fn status(&self, target: Option<Target>) -> Option<Status> {
        let subject = self.subject_of(target)?;
        let (runtime, reason) = (subject.runtime.to_string(), subject.runtime_reason.clone());
        Some(Status { runtime, label: subject.environment_label(), reason })
    }

    pub(crate) fn subject_of(&self, target: Option<Target>) -> Option<&Subject> {
        match (target, self.subjects.as_slice()) {
            (_, [only]) if !only.program.is_snippet => Some(only),
            (Some(target), _) => self.subject_at(target.offset),
            (None, subjects) => subjects.first(),
        }
    }

    pub(crate) fn shown_subjects(&self) -> impl Iterator<Item = &Subject> {
        self.subjects.iter().filter(|_| !self.is_ignored)
    }
}
