//! The JavaScript that gives host objects their shape, as bytecode.

use super::vm::{Evaluation, Value, Vm};

/// Sorted by name.
static MODULES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/prelude.rs"));

/// The function that is the module's body, or `undefined` if there is no such module.
pub fn load(vm: Vm, name: &str) -> Evaluation {
    match MODULES.binary_search_by_key(&name, |(name, _)| name) {
        Ok(index) => vm.evaluate(vm.read_bytecode(MODULES[index].1)?),
        Err(_) => Ok(Value::UNDEFINED),
    }
}
