//! Moves a scheduling call to another queue, with its arguments, its handle's type and the calls that clear it.

use looplens_syntax::{Field, Kind, Node, Span};

use super::fresh_name;
use super::handle::{class_field, reference_call};
use super::names::{spell_global, spell_imported};
use super::{Draft, Handle, Scheduler, Scheduling, evaluate};
use crate::facts::promises::is_promise;

impl<'s> Draft<'s> {
    /// Makes `call` run after the current code ends, and before any task.
    pub fn defer(&mut self, call: Node<'_>) {
        let scheduler =
            if self.subject.runtime.node_version().is_some() { "process.nextTick" } else { "queueMicrotask" };
        self.wrap(call, &format!("{scheduler}(() => "), ")");
    }

    /// `delay` is the text of the delay, if `target` is a timeout. A delay that the call has is dropped.
    pub fn requeue(&mut self, from: &Scheduling<'s>, target: Scheduler, delay: &str) -> Option<()> {
        let is_droppable = from.delay.is_none_or(|delay| evaluate(&self.subject.program, delay).is_some());
        if from.scheduler == Scheduler::Interval || from.scheduler == target || !is_droppable {
            return None;
        }
        let Some(callback) = from.callback else { return self.requeue_promise(from, target, delay) };
        self.retype_handle(from, target)?;
        self.replace(from.callee, &self.global(target.path(), from.call));
        if let Some(old) = from.delay {
            self.replace_between(self.end_of_argument(callback), self.end_of_argument(old), "", old);
        }
        match (target, &from.extras[..]) {
            (Scheduler::Timeout, _) => self.put(Span::at(self.end_of_argument(callback)), &format!(", {delay}")),
            (Scheduler::Microtask, [_, ..]) if from.scheduler != Scheduler::Microtask => self.bind(from, callback)?,
            _ => {}
        }
        Some(())
    }

    /// Makes a call wait for a task of `outer` first. A handle would come too late to be of use.
    pub fn postpone(&mut self, call: Node<'s>, outer: Scheduler) -> Option<()> {
        let program = &self.subject.program;
        if !call.arguments().all(|argument| self.is_stable(argument)) {
            return None;
        }
        if is_promise(program, call) {
            self.wrap(call, &format!("{}.then(() => ", self.task_promise(outer, call)), ")");
        } else if matches!(Handle::of(program, call), Handle::Dropped) {
            let delay = if outer.is_timer() { ", 0" } else { "" };
            self.wrap(call, &format!("{}(() => ", self.global(outer.path(), call)), &format!("{delay})"));
        } else {
            return None;
        }
        Some(())
    }

    /// An expression for a promise that one immediate, or a timeout of 0, fulfils.
    pub fn task_promise(&self, scheduler: Scheduler, place: Node<'_>) -> String {
        let (name, is_timer) = (scheduler.path(), scheduler.is_timer());
        match spell_imported(&self.subject.program, &format!("timers.promises.{name}"), place) {
            Some(imported) => format!("{imported}({})", if is_timer { "0" } else { "" }),
            None => {
                let delay = if is_timer { ", 0" } else { "" };
                format!("new Promise((resolve) => {}(resolve{delay}))", self.global(name, place))
            }
        }
    }

    pub fn global(&self, path: &str, place: Node<'_>) -> String {
        spell_global(&self.subject.program, path, place)
    }

    /// Whether evaluating an argument a moment later gives the same value.
    pub(super) fn is_stable(&self, argument: Node<'s>) -> bool {
        let program = &self.subject.program;
        let changes = |node: Node<'_>| {
            node.awaits()
                || matches!(node.kind(), Kind::YieldExpression | Kind::UpdateExpression)
                || program.scopes.binding(node).is_some_and(|binding| binding.is_reassigned)
        };
        argument.kind().is_function() || !argument.own_descendants().any(changes)
    }

    fn requeue_promise(&mut self, from: &Scheduling<'s>, target: Scheduler, delay: &str) -> Option<()> {
        let program = &self.subject.program;
        let member = match (target, from.is_valueless) {
            (Scheduler::Timeout, true) => "scheduler.wait",
            (Scheduler::Immediate, true) if from.extras.is_empty() => "scheduler.yield",
            (Scheduler::Timeout | Scheduler::Immediate, false) => target.path(),
            _ => return None,
        };
        let mut leading: Vec<String> = target.is_timer().then(|| delay.to_owned()).into_iter().collect();
        match spell_imported(program, &format!("timers.promises.{member}"), from.call) {
            Some(imported) => self.replace(from.callee, &imported),
            // The options, such as a signal, have no counterpart in the global.
            None if from.extras.len() > 1 => return None,
            None => {
                let resolve = fresh_name(from.call, "resolve");
                self.replace(from.callee, &self.global(target.path(), from.call));
                self.wrap(from.call, &format!("new Promise(({resolve}) => "), ")");
                leading.insert(0, resolve);
            }
        }
        let list = self.subject.span(from.call.field(Field::Arguments)?);
        let end = from.extras.first().map_or(list.end - 1, |&first| self.subject.span(first).start);
        let separator = if from.extras.is_empty() || leading.is_empty() { "" } else { ", " };
        self.replace_between(list.start + 1, end, &(leading.join(", ") + separator), from.call);
        Some(())
    }

    /// `queueMicrotask` passes no arguments on.
    fn bind(&mut self, from: &Scheduling<'s>, callback: Node<'s>) -> Option<()> {
        let (kind, end) = (callback.kind(), self.end_of_argument(callback));
        if !(kind.is_name() || kind.is_member() || kind.is_call()) || end != self.subject.span(callback).end {
            self.before(callback, "(");
            self.put(Span::at(end), ")");
        }
        self.put(Span::at(end), ".bind(null");
        self.put(Span::at(self.end_of_argument(*from.extras.last()?)), ")");
        Some(())
    }

    fn retype_handle(&mut self, from: &Scheduling<'s>, target: Scheduler) -> Option<()> {
        if matches!(from.scheduler, Scheduler::NextTick | Scheduler::Microtask) {
            return Some(());
        }
        let (clear, type_name) = match target {
            Scheduler::Timeout => ("clearTimeout", "Timeout"),
            Scheduler::Immediate => ("clearImmediate", "Immediate"),
            _ => {
                let is_unused = matches!(Handle::of(&self.subject.program, from.call), Handle::Dropped);
                return (is_unused && reference_call(from.call).is_none()).then_some(());
            }
        };
        match Handle::of(&self.subject.program, from.call) {
            Handle::Dropped => {}
            Handle::Escapes => return None,
            Handle::Kept { place, clears } => {
                for call in clears {
                    self.replace(call.callee()?, &self.global(clear, call));
                }
                self.retype_declaration(place, type_name, target);
            }
        }
        Some(())
    }

    /// Changes `NodeJS.Timeout` or `typeof setTimeout` in the annotation of the handle's variable or field.
    fn retype_declaration(&mut self, place: Node<'s>, type_name: &str, target: Scheduler) {
        let program = &self.subject.program;
        let variable = program.scopes.binding(place).map(|binding| program.node(binding.name));
        let Some(name) = variable.or_else(|| class_field(place)?.field(Field::Property)) else { return };
        let start = self.subject.span(name).end;
        let annotation = self.subject.document.text[start..].split(['=', ';', ',', '\n']).next().unwrap_or_default();
        let (by_name, by_result) = (format!("NodeJS.{type_name}"), format!("typeof {}", target.path()));
        let spellings = [
            ("NodeJS.Timeout", &by_name),
            ("NodeJS.Timer", &by_name),
            ("NodeJS.Immediate", &by_name),
            ("typeof setTimeout", &by_result),
            ("typeof setImmediate", &by_result),
        ];
        if let Some((at, old, new)) = spellings.iter().find_map(|(old, new)| Some((annotation.find(old)?, old, new))) {
            self.put(Span::new(start + at, start + at + old.len()), new);
        }
    }

    /// Where an argument ends in the document, after any `as Type` or `!` that the program's text lacks.
    fn end_of_argument(&self, argument: Node<'_>) -> usize {
        let (program, end) = (&self.subject.program, self.subject.span(argument).end);
        let rest = &program.tree.text()[argument.span().end..];
        let gap = rest.len() - rest.trim_start_matches(' ').len();
        let written = self.subject.document.text.get(end..program.map.original_offset(argument.span().end + gap));
        end + written.map_or(0, |written| written.trim_end().len())
    }

    fn replace_between(&mut self, start: usize, end: usize, text: &str, near: Node<'_>) {
        self.put_keeping_comments(Span::new(start, end), text, self.subject.indentation(near));
    }
}
