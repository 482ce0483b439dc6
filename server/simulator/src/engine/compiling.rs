//! Hands the program's code to the engine.

use std::sync::atomic::Ordering;

use super::session::recording;
use super::sources::offset_of;
use super::vm::{Evaluation, Vm};
use crate::instrument::Part;

/// The text of the part's unit without splices, one line down.
pub(super) fn compile_original(vm: Vm, name: &str) -> Evaluation {
    let (code, is_module) = recording(|it| {
        let (unit, part) = it.sources.part(name)?;
        let source = it.bundle.units[unit].source.replacen("#!", "//", 1);
        let code = if part.is_module { format!("\n{source}") } else { format!("(function(){{\n{source}\n}})") };
        Some((code, part.is_module))
    })
    .unwrap_or_default();
    vm.compile(&code, "original", is_module)
}

/// `name` is that of a part, or `commonjs:N` for a module that only runs that unit.
pub(super) fn compile_named(vm: Vm, name: &str) -> Evaluation {
    let index = |position| name.split(':').nth(position).and_then(|index| index.parse::<usize>().ok());
    let unit = recording(|it| it.bundle.units.get(index(1)?).cloned());
    let Some(part) = unit.as_ref().and_then(|unit| unit.parts.get(index(2)?)) else {
        return vm.compile(&format!("$ll.runCommonJs({})", index(1).unwrap_or(0)), name, true);
    };
    let compiled = vm.hidden(name, || compile_part(vm, name, part))?;
    recording(|it| {
        it.visits.compiled_units.extend(index(1).map(|unit| unit as u32));
        it.now.loads_code = true;
    });
    Ok(compiled)
}

fn compile_part(vm: Vm, name: &str, part: &Part) -> Evaluation {
    if let Some(bytecode) = part.bytecode.get() {
        return vm.read_bytecode(bytecode);
    }
    let compiled = vm.compile(&part.code.text, name, part.is_module)?;
    if let Some(bytecode) = part.was_compiled.swap(true, Ordering::Relaxed).then(|| vm.bytecode(compiled)).flatten() {
        part.bytecode.get_or_init(|| bytecode);
    }
    Ok(compiled)
}

pub(super) fn refuse(message: &str, line: Option<u32>, column: Option<u32>) {
    let [line, column] = [line, column].map(|number| number.unwrap_or_default() as usize);
    recording(|it| {
        let offset = offset_of(&it.bundle.units[0].source, line.saturating_sub(1), column);
        it.syntax_error = Some((offset, format!("syntax error: {message}")));
        it.stop("The program has a syntax error");
    });
}
