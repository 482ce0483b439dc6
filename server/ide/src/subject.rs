//! One program of a document, with all that is needed to simulate it.

use std::sync::{Arc, Mutex, OnceLock};

use looplens_simulator::{
    Budget, Cancellation, Entry, Failure, Options, Prediction, Request, Runtime, Simulator, Site, Source,
};
use looplens_syntax::{Document, ModuleType, Node, Program, Span};
use rustc_hash::FxHashMap;

use crate::rules::{Found, Inquiry};
use crate::workspace::Modules;
use crate::{Edit, apply_edits};

/// In bytes, with all imports: about 2,000 lines.
const LARGE_PROGRAM: usize = 64 << 10;

pub(crate) type Outcome = Result<Arc<Prediction>, Failure>;
/// Threads that want the same prediction wait for one simulation.
type SharedOutcome = Arc<OnceLock<Outcome>>;

pub struct Subject {
    pub document: Arc<Document>,
    pub program: Arc<Program>,
    pub runtime: Runtime,
    pub module_type: ModuleType,
    pub stall_ms: u32,
    /// Why this runtime, as in `from .nvmrc`.
    pub runtime_reason: String,
    pub module_reason: &'static str,
    pub(crate) modules: Arc<Modules>,
    pub(crate) simulator: Arc<Simulator>,
    pub(crate) cancellation: Cancellation,
    pub(crate) predictions: Arc<Mutex<FxHashMap<(Entry, Options), SharedOutcome>>>,
    pub(crate) found: Found,
    /// Only while a rule checks it.
    pub(crate) inquiry: Option<Mutex<Inquiry>>,
}

impl Subject {
    /// For work that follows each edit, with the user's stall bound.
    pub fn options(&self) -> Options {
        Options { stall_ms: self.stall_ms, budget: Budget::KEYSTROKE, ..Options::default() }
    }

    /// Simulates once for each entry and options.
    pub fn predict(&self, entry: Entry, options: Options) -> Outcome {
        let outcome =
            self.predictions.lock().expect("no holder panics").entry((entry, options.clone())).or_default().clone();
        let simulate = || {
            let mut units = self.modules.graph().units.clone();
            if let Source::Code { program, module_type, .. } = &mut units[0].source {
                (*program, *module_type) = (self.program.clone(), self.module_type);
            }
            let request = Request { units, runtime: self.runtime, entry, options: options.clone() };
            let simulate = || self.simulator.simulate(&request, &self.cancellation).map(Arc::new);
            if self.program.is_snippet && request.units.len() == 1 {
                self.modules.workspace.snippets.remember(self, &request, simulate)
            } else {
                simulate()
            }
        };
        let outcome = outcome.get_or_init(simulate).clone();
        self.note(|inquiry| inquiry.consult(entry, &options, &outcome));
        outcome
    }

    /// Runs a rule's check, and keeps account of the simulations that it relies on.
    pub(crate) fn inquire<T>(&self, check: impl FnOnce(&Subject) -> T) -> (T, Inquiry) {
        let (predictions, inquiry) = (self.predictions.clone(), Some(Mutex::default()));
        let watched = Subject { predictions, inquiry, ..self.under(self.runtime, self.module_type) };
        let result = check(&watched);
        (result, watched.inquiry.and_then(|it| it.into_inner().ok()).unwrap_or_default())
    }

    /// Says that the running rule needs no more of `entry` than its simulation gave.
    pub(crate) fn decide(&self, entry: Entry) {
        self.note(|inquiry| inquiry.decide(entry));
    }

    /// Says that the running rule looks no further than `node`, because of a limit of its own.
    pub(crate) fn leave_undone(&self, node: Node<'_>, cause: String) {
        self.note(|inquiry| inquiry.reach_limit(node.id(), cause));
    }

    fn note(&self, change: impl FnOnce(&mut Inquiry)) {
        if let Some(inquiry) = &self.inquiry {
            change(&mut inquiry.lock().expect("no holder panics"));
        }
    }

    /// Whether it is too much code to simulate several times over, only to add a remark to a hover or a title.
    pub(crate) fn is_large(&self) -> bool {
        let own = self.program.tree.text().len();
        own > LARGE_PROGRAM || own + self.modules.graph().imported_bytes > LARGE_PROGRAM
    }

    /// The node of a site, if it is in this program.
    pub fn node(&self, site: Site) -> Option<Node<'_>> {
        site.in_entry().map(|id| self.program.node(id))
    }

    /// Where a node stands in the document.
    pub fn span(&self, node: Node<'_>) -> Span {
        self.program.span_of(node)
    }

    /// Counts from 1.
    pub fn line(&self, node: Node<'_>) -> u32 {
        self.document.line_number(self.span(node).start)
    }

    /// The same program after `edits`, unless it no longer parses.
    pub fn with_edits(&self, edits: &[Edit]) -> Option<Subject> {
        let text = apply_edits(&self.document.text, edits);
        let document = Document::parse(text, self.document.language, Some(&self.document));
        let index = self.document.programs.iter().position(|program| Arc::ptr_eq(program, &self.program))?;
        let program = document.programs.get(index).filter(|program| program.error.is_none())?.clone();
        Some(Subject { document: Arc::new(document), program, ..self.under(self.runtime, self.module_type) })
    }

    /// The same program in another runtime, or as the other module type.
    pub fn under(&self, runtime: Runtime, module_type: ModuleType) -> Subject {
        Subject {
            document: self.document.clone(),
            program: self.program.clone(),
            runtime,
            module_type,
            runtime_reason: self.runtime_reason.clone(),
            modules: self.modules.clone(),
            simulator: self.simulator.clone(),
            cancellation: self.cancellation.clone(),
            predictions: Arc::default(),
            found: Found::default(),
            inquiry: None,
            ..*self
        }
    }

    /// As in `Node 26 · CommonJS`.
    pub fn environment_label(&self) -> String {
        match (self.runtime.node_version(), self.module_type) {
            (Some(version), ModuleType::CommonJs) => format!("Node {version} · CommonJS"),
            (Some(version), ModuleType::Esm) => format!("Node {version} · ES module"),
            (None, _) if self.program.page.is_some() => "Browser · page".to_owned(),
            (None, ModuleType::CommonJs) => "Browser · script".to_owned(),
            (None, ModuleType::Esm) => "Browser · module".to_owned(),
        }
    }

    /// The first program of `text`, as if it were a file of that name in an empty folder.
    #[cfg(test)]
    pub(crate) fn for_test(file_name: &str, text: &str, runtime: Runtime) -> Subject {
        let language = looplens_syntax::Language::from_path(file_name.as_ref()).unwrap();
        let document = Arc::new(Document::parse(text.to_owned(), language, None));
        let input = crate::Input::new(Some(std::path::Path::new("/").join(file_name)), document);
        let input = crate::Input { runtime: Some(crate::RuntimeChoice::Exactly(runtime)), ..input };
        crate::Workspace::new(Arc::new(Simulator::unconfined())).analyse(input).subjects.swap_remove(0)
    }
}
