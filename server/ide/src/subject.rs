//! One program of a document, with all that is needed to simulate it.

use std::sync::{Arc, Mutex};

use looplens_simulator::{
    Cancellation, Entry, Failure, Options, Prediction, Request, Runtime, Simulator, Site, Source, Unit,
};
use looplens_syntax::{Document, ModuleType, Node, Program, Span};
use rustc_hash::FxHashMap;

use crate::{Edit, apply_edits};

type Outcome = Result<Arc<Prediction>, Failure>;

pub struct Subject {
    pub document: Arc<Document>,
    pub program: Arc<Program>,
    pub runtime: Runtime,
    pub module_type: ModuleType,
    pub stall_ms: u32,
    /// This program first, then the modules that it can load.
    units: Vec<Unit>,
    simulator: Arc<Simulator>,
    cancellation: Cancellation,
    predictions: Mutex<FxHashMap<(Entry, Options), Outcome>>,
}

impl Subject {
    /// The default options, with the user's stall bound.
    pub fn options(&self) -> Options {
        Options { stall_ms: self.stall_ms, ..Options::default() }
    }

    /// Simulates once for each entry and options.
    pub fn predict(&self, entry: Entry, options: Options) -> Outcome {
        let key = (entry, options);
        if let Some(known) = self.predictions.lock().expect("no holder panics").get(&key) {
            return known.clone();
        }
        let request = Request { units: self.units.clone(), runtime: self.runtime, entry, options: key.1.clone() };
        let outcome = self.simulator.simulate(&request, &self.cancellation).map(Arc::new);
        self.predictions.lock().expect("no holder panics").insert(key, outcome.clone());
        outcome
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
        let mut units = self.units.clone();
        if let Source::Code { program: entry, .. } = &mut units[0].source {
            *entry = program.clone();
        }
        Some(Subject {
            document: Arc::new(document),
            program,
            units,
            simulator: self.simulator.clone(),
            cancellation: self.cancellation.clone(),
            predictions: Mutex::default(),
            ..*self
        })
    }

    /// The first program of `text`, as if it were a file of that name in an empty folder.
    #[cfg(test)]
    pub(crate) fn for_test(file_name: &str, text: &str, runtime: Runtime) -> Subject {
        let language = looplens_syntax::Language::from_path(file_name.as_ref()).unwrap();
        let document = Arc::new(Document::parse(text.to_owned(), language, None));
        let program = document.programs[0].clone();
        let is_module = file_name.ends_with(".mjs") || program.has_module_syntax();
        let module_type = if is_module { ModuleType::Esm } else { ModuleType::CommonJs };
        let source = Source::Code { program: program.clone(), module_type, file_text: Some(text.into()) };
        Subject {
            document,
            program,
            runtime,
            module_type,
            stall_ms: looplens_simulator::DEFAULT_STALL_MS,
            units: vec![Unit { path: format!("/{file_name}"), source, imports: Vec::new() }],
            simulator: Arc::new(Simulator::unconfined()),
            cancellation: Cancellation::default(),
            predictions: Mutex::default(),
        }
    }
}
