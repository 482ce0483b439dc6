//! One run, step by step.

use looplens_analysis::Queue;
use looplens_syntax::NodeId;
use serde::{Deserialize, Serialize};

use crate::{Request, Site};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// Everything that was queued. Job 0 is the entry script.
    pub jobs: Vec<Job>,
    pub events: Vec<Event>,
    /// True when the events stop before the run does.
    pub truncated: bool,
}

impl Trace {
    /// `catch`, `finally` and the combinators all reach the engine as `then`.
    pub(crate) fn name_reactions(&mut self, request: &Request) {
        for job in self.jobs.iter_mut().filter(|job| job.api == "then") {
            let method = |site: Site| request.program(site.unit)?.node(NodeId(site.node)).method_name();
            job.api = job.site.and_then(method).unwrap_or("then").to_owned();
        }
    }
}

/// A callback in a queue. Each round of an interval is a job of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub queue: Queue,
    /// What queued it, as in `setTimeout`, `then`, `await` or `fs.readFile`. Empty for a promise's own bookkeeping.
    pub api: String,
    /// The call or `await` that asked for it.
    pub site: Option<Site>,
    /// For a timer: the delay that the runtime uses, and when it falls due.
    pub delay_ms: Option<u32>,
    pub due_ms: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub kind: EventKind,
    /// The job that is running.
    pub job: usize,
    pub site: Option<Site>,
    /// Virtual time, leaving out lag.
    pub clock_ms: u64,
    /// The names of the program's functions on the call stack, outermost first. An anonymous one has an empty name.
    pub stack: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventKind {
    /// The job leaves its queue and starts.
    Run,
    /// One of the program's functions, the site, is entered.
    Call,
    /// That job joins its queue. A promise reaction joins when its promise settles, not at `then`.
    Schedule(usize),
    /// That job leaves its queue without running.
    Cancel(usize),
    /// A function pauses at the `await` that is the site.
    Await,
    /// The order's print with this index.
    Print(usize),
}
