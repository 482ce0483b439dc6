//! The timeline: each order as steps that a viewer can play. These types serialise as docs/protocol.md describes.

mod steps;
#[cfg(test)]
mod tests;

use looplens_analysis::{Class, Queue};
use looplens_simulator::{Runtime, Stream};
use serde::Serialize;

use crate::wording::queue_label;
use crate::{Analysis, Detail, Run, Target};

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Timeline {
    pub title: String,
    pub runtime: String,
    pub source: Excerpt,
    pub complete: bool,
    pub caveats: Vec<LineNote>,
    pub queues: Vec<QueueInfo>,
    pub order_count: usize,
    pub more_orders: bool,
    pub orders: Vec<TimelineOrder>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Excerpt {
    pub text: String,
    pub first_line: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct LineNote {
    pub line: u32,
    pub message: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct QueueInfo {
    pub id: Queue,
    pub label: &'static str,
    pub class: Class,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TimelineOrder {
    pub stall_ms: u32,
    pub exit_code: i32,
    pub parts_at: Option<usize>,
    pub truncated: bool,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub kind: StepKind,
    pub text: String,
    pub phase: &'static str,
    pub queue: Queue,
    pub clock_ms: u64,
    pub line: Option<u32>,
    pub stack: Vec<String>,
    pub added: Vec<QueueEntry>,
    pub removed: Vec<usize>,
    pub print: Option<Printed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum StepKind {
    Run,
    Call,
    Schedule,
    Await,
    Print,
    Cancel,
    End,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct QueueEntry {
    pub id: usize,
    pub queue: Queue,
    pub label: String,
    pub line: Option<u32>,
    pub due_ms: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Printed {
    pub text: String,
    pub stream: Stream,
}

impl Analysis {
    /// The error is a message for the user.
    pub fn timeline(&self, target: Option<Target>) -> Result<Timeline, String> {
        Ok(self.run(target, Detail::Steps)?.timeline())
    }
}

impl Run<'_> {
    /// The run must have been made with [`Detail::Steps`].
    pub fn timeline(&self) -> Timeline {
        let (subject, prediction) = (self.subject, &*self.prediction);
        let traced = prediction.orders.iter().zip(&prediction.traces);
        let mut orders: Vec<TimelineOrder> = traced
            .map(|(order, trace)| TimelineOrder {
                stall_ms: order.stall_ms,
                exit_code: order.exit_code,
                parts_at: None,
                truncated: trace.truncated,
                steps: steps::steps(self, order, trace),
            })
            .collect();
        for index in 0..orders.len() {
            let other = orders.get(usize::from(index == 0));
            orders[index].parts_at = other.and_then(|other| parting(&orders[index].steps, &other.steps));
        }
        let source = self.source(&orders);
        let caveats = prediction.caveats.iter().map(|caveat| match subject.line_of(caveat.site) {
            Some(line) => LineNote { line, message: caveat.message.clone() },
            None => LineNote { line: source.first_line, message: subject.caveat(caveat) },
        });
        Timeline {
            title: self.title.clone(),
            runtime: subject.environment_label(),
            complete: prediction.is_complete(),
            caveats: caveats.collect(),
            source,
            queues: queues(subject.runtime, &orders),
            order_count: prediction.orders.len(),
            more_orders: prediction.more_orders,
            orders,
        }
    }

    /// The lines of what is simulated, widened to all that it runs.
    fn source(&self, orders: &[TimelineOrder]) -> Excerpt {
        let document = &self.subject.document;
        let running = orders.iter().flat_map(|order| &order.steps).filter_map(|step| Some(step.line? - 1));
        let (first, last) = running.fold(self.lines().into_inner(), |(first, last), it| (first.min(it), last.max(it)));
        let lines = (first..=last).map(|line| &document.text[document.lines.line_span(&document.text, line)]);
        Excerpt { text: lines.collect::<Vec<_>>().join("\n"), first_line: first + 1 }
    }
}

impl Timeline {
    /// One page that needs no other file.
    pub fn to_html(&self) -> String {
        let data = serde_json::to_string(self).expect("a timeline is plain data").replace('<', "\\u003c");
        let fillings = [
            ("/*STYLE*/", include_str!("../../assets/timeline.css")),
            ("/*DATA*/", data.as_str()),
            ("/*SCRIPT*/", include_str!("../../assets/timeline.js")),
        ];
        // Only the template is searched: the data can hold these markers too.
        let (mut page, mut rest) = (String::new(), include_str!("../../assets/timeline.html"));
        for (marker, filling) in fillings {
            let (before, after) = rest.split_once(marker).expect("the template has its markers in this order");
            page.extend([before, filling]);
            rest = after;
        }
        page + rest
    }
}

fn parting(steps: &[Step], others: &[Step]) -> Option<usize> {
    let differ =
        |(a, b): (&Step, &Step)| a.kind != b.kind || a.line != b.line || a.queue != b.queue || a.print != b.print;
    steps.iter().zip(others).position(differ)
}

/// The main queues are always there, and the others when they are used.
fn queues(runtime: Runtime, orders: &[TimelineOrder]) -> Vec<QueueInfo> {
    use Queue::*;
    let (served, main): (&[Queue], &[Queue]) = match runtime {
        Runtime::Browser => (&[Microtask, Event, Timer, Message, Task, Io, Frame, Idle], &[Microtask, Timer]),
        _ => (
            &[NextTick, Microtask, Timer, Io, Message, Event, Task, Immediate, Close, Exit],
            &[NextTick, Microtask, Timer, Io, Immediate],
        ),
    };
    let entries = || orders.iter().flat_map(|order| &order.steps).flat_map(|step| &step.added);
    let shown = served.iter().filter(|queue| main.contains(queue) || entries().any(|entry| entry.queue == **queue));
    shown.map(|&id| QueueInfo { id, label: queue_label(id), class: id.class() }).collect()
}
