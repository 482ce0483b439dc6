//! Turns a request into a [`Bundle`]: spliced code, and what the engine must know about it. Runs in the parent.
//!
//! Splices call globals that start with `$ll`. They tell the host which call is running, which functions were entered,
//! and where an unknown value is looked at; and they replace the constructs that QuickJS times differently from V8.

mod asynchrony;
mod blind_spots;
mod captures;
mod clock_use;
mod counting;
mod dialect;
mod emitter;
mod footprints;
mod functions;
mod globals;
mod looks;
mod modules;
mod prints;
mod slice;

use std::sync::Arc;

pub use clock_use::{ClockUse, Spin};
use looplens_syntax::{MappedText, ModuleType, Node, Program};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::step::Footprint;
use crate::{Entry, Failure, Request, Runtime, Site, Source, Stream};

/// A [`Site`] as one number, which is how spliced code names it.
pub type SiteId = u32;

#[derive(Serialize, Deserialize)]
pub struct Bundle {
    pub runtime: Runtime,
    pub units: Vec<CompiledUnit>,
    /// JSON for the prelude.
    pub description: String,
    pub facts: Facts,
    pub stall_ms: u32,
    pub rank: bool,
    pub trace: u32,
    pub mark_steps: bool,
    pub frugal: bool,
}

#[derive(Serialize, Deserialize)]
pub struct CompiledUnit {
    pub first_site: SiteId,
    /// The program's text, or the JSON.
    pub source: String,
    pub file_text: Option<Arc<str>>,
    /// One, except on a page, where each script is a part.
    pub parts: Vec<Part>,
}

#[derive(Serialize, Deserialize)]
pub struct Part {
    pub code: MappedText,
    pub is_module: bool,
}

/// What the syntax says, for the engine to look up while the program runs.
#[derive(Default, Serialize, Deserialize)]
pub struct Facts {
    /// By function, class field or program.
    pub footprints: FxHashMap<SiteId, Footprint>,
    /// For a call that is handed print functions: where each stands.
    pub passed_printers: FxHashMap<SiteId, Vec<(SiteId, Stream)>>,
    /// Calls that get the credit for what a forwarding helper prints.
    pub helper_callers: FxHashSet<SiteId>,
    /// A clock reading that is not listed may steer the program.
    pub clock_uses: FxHashMap<SiteId, ClockUse>,
    pub prints_of_time: FxHashSet<SiteId>,
    /// `require` calls whose result is not used.
    pub bare_requires: FxHashSet<SiteId>,
    /// The engine has one message for these and for read-only properties.
    pub assigned_constants: FxHashSet<String>,
    /// Some code can change state without a footprint saying so.
    pub hides_writes: bool,
    /// Two callbacks may compete to settle one promise, which leaves no mark on the loser.
    pub shares_resolvers: bool,
    /// Some code can look at an unknown value without a splice noticing.
    pub hides_looks: bool,
}

impl Bundle {
    pub fn new(request: &Request) -> Result<Bundle, Failure> {
        let (mut facts, mut units, mut first_site) = (Facts::default(), Vec::new(), 0);
        let mut described = Vec::new();
        let [mut global_names, mut variables, mut missing]: [FxHashSet<&str>; 3] = Default::default();
        for (index, unit) in request.units.iter().enumerate() {
            let mut complaint = None;
            let (compiled, kind) = match &unit.source {
                Source::Json(text) => {
                    (CompiledUnit { first_site, source: text.clone(), file_text: None, parts: vec![] }, "json")
                }
                Source::Code { program, module_type, file_text } => {
                    let context = Context { request, unit: index, program, module_type: *module_type, first_site };
                    let problem = program.error.clone().or_else(|| dialect::too_new(&context));
                    if let Some(problem) = problem.as_ref().filter(|_| index == 0) {
                        return Err(Failure::Syntax { unit: 0, span: problem.span, message: problem.message.clone() });
                    }
                    complaint = problem.as_ref().map(|problem| {
                        let before =
                            file_text.as_deref().and_then(|text| text.get(..problem.span.start)).unwrap_or_default();
                        format!("line {}: {}", before.matches('\n').count() + 1, problem.message)
                    });
                    let parts = if problem.is_none() { context.compile(&mut facts) } else { Vec::new() };
                    global_names.extend(globals::looked_up(program));
                    variables.extend(globals::variables(program));
                    missing.extend(dialect::missing_built_ins(&context));
                    let source = program.tree.text().to_owned();
                    let compiled = CompiledUnit { first_site, source, file_text: file_text.clone(), parts };
                    first_site += program.tree.node_count() as u32;
                    let kind = if *module_type == ModuleType::Esm { "module" } else { "commonjs" };
                    (compiled, kind)
                }
            };
            let parts: Vec<bool> = compiled.parts.iter().map(|part| part.is_module).collect();
            described.push(json!({ "path": unit.path, "kind": kind, "imports": unit.imports, "parts": parts, "complaint": complaint }));
            units.push(compiled);
        }
        let entry = entry_program(request);
        let page = entry.and_then(|program| program.page.as_ref());
        let description = json!({
            "units": described,
            "globalNames": global_names,
            "variables": variables,
            "missingBuiltIns": missing,
            "page": page.map(|page| &page.nodes),
            "hasOtherScripts": page.is_some_and(|page| !page.external_scripts.is_empty()),
            "hidesLooks": facts.hides_looks,
            "calls": if let Entry::Function { calls, .. } = request.entry { calls } else { 0 },
            "listener": if let Entry::Event { listener } = request.entry { Some(listener.0) } else { None },
        });
        let crate::Options { stall_ms, rank, trace, mark_steps, frugal, .. } = request.options;
        let (runtime, description) = (request.runtime, description.to_string());
        Ok(Bundle { runtime, units, description, facts, stall_ms, rank, trace, mark_steps, frugal })
    }

    pub fn site(&self, id: SiteId) -> Site {
        let unit = self.units.partition_point(|unit| unit.first_site <= id) - 1;
        Site { unit: unit as u32, node: id - self.units[unit].first_site }
    }

    pub fn site_id(&self, site: Site) -> SiteId {
        self.units[site.unit as usize].first_site + site.node
    }
}

pub fn entry_program(request: &Request) -> Option<&Arc<Program>> {
    match &request.units.first()?.source {
        Source::Code { program, .. } => Some(program),
        Source::Json(_) => None,
    }
}

/// The unit being compiled.
#[derive(Clone, Copy)]
struct Context<'p> {
    request: &'p Request,
    unit: usize,
    program: &'p Program,
    module_type: ModuleType,
    first_site: SiteId,
}

impl Context<'_> {
    fn site(&self, node: Node<'_>) -> SiteId {
        self.first_site + node.id().0
    }

    fn compile(self, facts: &mut Facts) -> Vec<Part> {
        let printers = prints::Printers::find(self.program);
        printers.record(&self, facts);
        clock_use::record(&self, &printers, facts);
        footprints::record(&self, facts);
        blind_spots::record(&self, facts);
        globals::record(&self, facts);
        emitter::Emitter::new(self, &printers).parts()
    }
}
