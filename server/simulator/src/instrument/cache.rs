//! Keeps the spliced form of imported modules, which stay the same while the user edits the file that imports them.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use looplens_syntax::Program;
use rustc_hash::FxHashMap;

use super::{CompiledUnit, Context};
use crate::fingerprint::fingerprint;
use crate::{Entry, Source};

/// Past this much source, the cache starts again.
pub const CACHED_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct UnitCache(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    /// The weak reference keeps the program's address, which is part of the key, from being used again.
    units: FxHashMap<u64, (Weak<Program>, Arc<CompiledUnit>)>,
    bytes: usize,
    made: u64,
}

impl UnitCache {
    pub(super) fn get(&self, context: &Context<'_>, compile: impl FnOnce() -> CompiledUnit) -> Arc<CompiledUnit> {
        let Context { request, unit, program, module_type } = *context;
        let target = |&(_, unit): &(String, u32)| match &request.units[unit as usize].source {
            Source::Code { program, module_type, .. } => Some((*module_type, program.error.is_some())),
            Source::Json(_) => None,
        };
        let imports = &request.units[unit].imports;
        let how = (unit, module_type, request.runtime, matches!(request.entry, Entry::Function { .. }));
        let key = fingerprint((Arc::as_ptr(program), how, imports, imports.iter().map(target).collect::<Vec<_>>()));
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = entries().units.get(&key) {
            return known.clone();
        }
        let compiled = compile();
        let mut entries = entries();
        if entries.bytes > CACHED_BYTES {
            (entries.units, entries.bytes) = Default::default();
        }
        entries.bytes += compiled.source.len();
        entries.made += 1;
        let compiled = Arc::new(CompiledUnit { cache_key: Some(entries.made), ..compiled });
        entries.units.insert(key, (Arc::downgrade(program), compiled.clone()));
        compiled
    }
}
