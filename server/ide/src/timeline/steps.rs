//! Turns the events of a trace into steps, each with a sentence.

use looplens_analysis::{Class, Queue};
use looplens_simulator::{Ending, Entry, Event, EventKind, Job, Order, Runtime, Stream, Trace};
use rustc_hash::FxHashSet;

use super::{Printed, QueueEntry, Step, StepKind};
use crate::functions::function_label;
use crate::text::{excerpt, sentence};
use crate::wording::{duration, queue_noun};
use crate::{Run, Subject};

pub(super) fn steps(run: &Run<'_>, order: &Order, trace: &Trace) -> Vec<Step> {
    let subject = run.subject;
    let mut steps: Vec<Step> = Vec::with_capacity(trace.events.len() + 1);
    let (mut phase, mut waiting) = ("script", FxHashSet::default());
    for event in &trace.events {
        let running = &trace.jobs[event.job];
        phase = phase_of(subject.runtime, running.queue).unwrap_or(phase);
        let mut step = Step {
            kind: StepKind::Run,
            text: String::new(),
            phase,
            queue: running.queue,
            clock_ms: event.clock_ms,
            line: subject.line_of(event.site),
            stack: stack(run, event),
            added: Vec::new(),
            removed: Vec::new(),
            print: None,
        };
        let node = event.site.and_then(|site| subject.node_anywhere(site));
        (step.kind, step.text) = match event.kind {
            EventKind::Run => {
                step.line = step.line.or(subject.line_of(running.site));
                step.removed.extend(waiting.take(&event.job));
                (StepKind::Run, start(run, running))
            }
            EventKind::Call => {
                (StepKind::Call, format!("enter {}", node.map_or("a function".to_owned(), function_label)))
            }
            EventKind::Schedule(id) => {
                waiting.insert(id);
                step.added.push(entry(subject, id, &trace.jobs[id]));
                (StepKind::Schedule, schedule(subject, &trace.jobs[id]))
            }
            EventKind::Cancel(id) => {
                step.removed.extend(waiting.take(&id));
                let job = &trace.jobs[id];
                (StepKind::Cancel, format!("cancel {}{}", subject.job_name(job), subject.aside(job.site)))
            }
            EventKind::Await => {
                let paused =
                    node.and_then(|it| it.enclosing_function()).map_or("the module".to_owned(), function_label);
                (StepKind::Await, format!("pause {paused} at await"))
            }
            EventKind::Print(index) => {
                let Some(print) = order.prints.get(index) else { continue };
                let printed = Printed { text: subject.print_text(print), stream: print.stream };
                // A mark is no event of its own: it numbers the step that entered or resumed its function.
                if print.stream == Stream::Mark
                    && let Some(last) = steps.last_mut().filter(|last| last.print.is_none())
                {
                    last.print = Some(printed);
                    continue;
                }
                let text = match print.stream {
                    Stream::Mark => printed.text.clone(),
                    _ => format!("print \"{}\"", excerpt(&print.text)),
                };
                step.print = Some(printed);
                (StepKind::Print, text)
            }
        };
        step.text = sentence(&step.text);
        steps.push(step);
    }
    let last = steps.last().filter(|_| !trace.truncated).map(|last| end(subject, order, last));
    steps.extend(last);
    steps
}

/// `None` for the queues that are drained within any phase.
fn phase_of(runtime: Runtime, queue: Queue) -> Option<&'static str> {
    Some(match queue {
        Queue::NextTick | Queue::Microtask => return None,
        Queue::Sync => "script",
        Queue::Frame => "rendering",
        Queue::Idle => "idle",
        _ if runtime == Runtime::Browser => "task",
        Queue::Timer => "timers",
        Queue::Io | Queue::Message | Queue::Event | Queue::Task => "poll",
        Queue::Immediate => "check",
        Queue::Close => "close",
        Queue::Exit => "exit",
    })
}

fn stack(run: &Run<'_>, event: &Event) -> Vec<String> {
    let script = (event.job == 0 && !matches!(run.entry, Entry::Function { .. })).then(|| "(script)".to_owned());
    let functions =
        event.stack.iter().map(|name| if name.is_empty() { "(anonymous)".to_owned() } else { name.clone() });
    script.into_iter().chain(functions).collect()
}

fn start(run: &Run<'_>, job: &Job) -> String {
    let name = run.subject.job_name(job);
    match (job.queue, run.entry) {
        (Queue::Sync, Entry::Function { .. }) => "call the function, with unknown arguments".to_owned(),
        (Queue::Sync, _) => "run the script from top to bottom".to_owned(),
        (Queue::Timer, _) => format!("a timer is due: run {name}"),
        (Queue::Io, _) => format!("the I/O has finished: run {name}"),
        (Queue::Exit, _) => format!("run {name}"),
        (Queue::NextTick, _) => format!("take the next tick: run {name}"),
        (queue, _) => format!("take the next {}: run {name}", queue_noun(queue)),
    }
}

fn schedule(subject: &Subject, job: &Job) -> String {
    let name = subject.job_name(job);
    match (job.queue, job.delay_ms) {
        (Queue::Timer, Some(delay)) => format!("set a {} timer for {name}", duration(delay.into())),
        (Queue::Io, _) => format!("start I/O, which {name} waits for"),
        (Queue::NextTick, _) => format!("queue {name} as a tick"),
        (Queue::Immediate, _) => format!("queue {name} as an immediate"),
        (queue, _) if queue.class() == Class::Microtask => {
            format!("queue {name}{} as a microtask", subject.aside(job.site))
        }
        (queue, _) => format!("add {name} to the {} queue", queue.name()),
    }
}

fn entry(subject: &Subject, id: usize, job: &Job) -> QueueEntry {
    let callback = job.site.and_then(|site| subject.callback_name(subject.node(site)?, job));
    let label = match (job.api.as_str(), callback) {
        ("", _) if job.queue == Queue::Microtask => "promise step".to_owned(),
        ("", _) => queue_noun(job.queue).to_owned(),
        (api, Some(callback)) => format!("{api}({callback})"),
        (api, None) => api.to_owned(),
    };
    QueueEntry { id, queue: job.queue, label, line: subject.line_of(job.site), due_ms: job.due_ms }
}

fn end(subject: &Subject, order: &Order, last: &Step) -> Step {
    let (site, is_over) = match &order.ending {
        Ending::Exited { site, .. } | Ending::Uncaught { site, .. } | Ending::UnhandledRejection { site, .. } => {
            (*site, true)
        }
        Ending::Starved { site, .. } => (*site, false),
        Ending::Finished | Ending::Unsettled => (None, true),
        Ending::Cut => (None, false),
    };
    Step {
        kind: StepKind::End,
        text: sentence(&subject.ending(order).unwrap_or_else(|| "nothing is left to run".to_owned())),
        phase: if is_over && subject.runtime != Runtime::Browser { "exit" } else { last.phase },
        line: subject.line_of(site),
        stack: Vec::new(),
        added: Vec::new(),
        removed: Vec::new(),
        print: None,
        ..*last
    }
}
