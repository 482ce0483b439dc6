//! Caveats for TypeScript whose compiled form may behave differently from the form that is simulated.

use looplens_syntax::{Compilation, Field, Kind, Node, Program};

use crate::Runtime;
use crate::instrument::emitter::Emitter;

const FIRST_WITH_CLASSES: u32 = 2015;
const FIRST_WITH_AWAIT: u32 = 2017;
const FIRST_WITH_ASYNC_ITERATION: u32 = 2018;

impl<'p> Emitter<'p> {
    /// Makes a statement state its assumption, once a run gets to it.
    pub(in crate::instrument) fn assume_as_written(&mut self, statement: Node<'p>) {
        let program = self.context.program;
        let Some(compilation) = program.compilation().filter(|it| it.output.is_some()) else { return };
        let Some(block) = statement.parent().filter(|it| matches!(it.kind(), Kind::Program | Kind::StatementBlock))
        else {
            return;
        };
        let is_first = block.first_child() == Some(statement);
        let function = block.parent().filter(|it| is_first && it.kind().is_function());
        let own = statement.own_descendants().filter(|it| !it.kind().is_function() && !statement.kind().is_function());
        let lowered = function.into_iter().chain(own).find_map(|it| Some((it, doubt(program, &compilation, it)?)));
        let is_start = is_first && block.kind() == Kind::Program && self.context.request.runtime != Runtime::Browser;
        let guessed = (is_start && compilation.guesses_output && program.is_typescript_module()).then(|| {
            (statement, "Assumes that this is compiled to an ES module: set `module` in tsconfig.json".to_owned())
        });
        for (node, sentence) in lowered.into_iter().chain(guessed) {
            self.insert(";");
            self.assume(node, &sentence);
        }
    }
}

fn doubt(program: &Program, compilation: &Compilation, node: Node<'_>) -> Option<String> {
    if compilation.guesses_fields && node.kind() == Kind::FieldDefinition && node.field(Field::Value).is_none() {
        return Some("Assumes that class fields are defined as in ES2022: set `target` in tsconfig.json".to_owned());
    }
    let is_async_generator = || node.kind().is_function() && node.is_async() && node.is_generator();
    let (feature, since) = match node.kind() {
        Kind::UsingDeclaration if node.text().starts_with("await") => ("await using", Compilation::ESNEXT),
        Kind::ForInStatement if node.awaits() => ("for await", FIRST_WITH_ASYNC_ITERATION),
        _ if is_async_generator() => ("async generator", FIRST_WITH_ASYNC_ITERATION),
        // The compiler's helper takes as many ticks as `await` does, for a plain promise.
        Kind::AwaitExpression if compilation.target < FIRST_WITH_AWAIT && changes_promises(program) => {
            ("await", FIRST_WITH_AWAIT)
        }
        Kind::ClassHeritage => ("subclass", FIRST_WITH_CLASSES),
        Kind::SpreadElement | Kind::ArrayPattern | Kind::YieldExpression => ("iteration", FIRST_WITH_CLASSES),
        Kind::ForInStatement if node.operator() == Some("of") => ("iteration", FIRST_WITH_CLASSES),
        _ => return None,
    };
    let may_be_lowered = compilation.target < since || (compilation.guesses_fields && since > FIRST_WITH_AWAIT);
    may_be_lowered
        .then(|| format!("Assumes that this {feature} runs as written: TypeScript rewrites it for an older target"))
}

fn changes_promises(program: &Program) -> bool {
    program.tree.mentions_any(&["extends Promise", "Promise.prototype", "Promise = "])
}
