//! The terms in which the engine and the loop model talk: the loop hands out tasks, and each run of one is a step.

use crate::{Caveat, Ending, MissedEvent, Observation, Site, Stream};

/// Names one run of one callback. It is derived from what scheduled it, so it is the same in every order.
pub type TaskId = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Main,
    Callback(TaskId),
    /// Node's draining of ticks, microtasks and rejections. A browser does that inside each task.
    Checkpoint,
    BeforeExit,
    Exit,
    /// Something keeps the process alive, but nothing will ever happen.
    Hang,
}

/// What a step asks of the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Timer(TimerRequest),
    Immediate(TaskId),
    /// Work that finishes in its own time: after at least `trips` polls, and within `window_ms` if that is known.
    Background {
        id: TaskId,
        trips: u8,
        window_ms: Option<u32>,
    },
    /// `port` counts the ports in order of creation.
    Message {
        id: TaskId,
        port: u32,
    },
    PortCreated,
    Close(TaskId),
    /// A browser task. Lower priorities run first.
    Post {
        id: TaskId,
        priority: u8,
    },
    Frame(TaskId),
    Cancel(TaskId),
    SetRef(TaskId, bool),
    /// A change in the number of handles that keep the process alive.
    Hold(i32),
    /// The thread is busy for that long.
    Block {
        least_ms: u32,
        most_ms: u32,
    },
    /// Computation that may take up to that many microseconds.
    Work(u32),
    /// The step's first write to a stream.
    Write(Stream),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimerRequest {
    pub id: TaskId,
    pub delay_ms: u32,
    pub is_ref: bool,
    pub repeats: bool,
    /// The next round of the interval that is running.
    pub is_next_round: bool,
    /// The waiting timer that this one refreshes.
    pub replaces: Option<TaskId>,
}

/// Something that steps share: a captured variable, or one of the constants below.
pub type Resource = u32;

/// All objects' properties and contents.
pub const HEAP: Resource = 0;
/// The reaction lists of promises that are older than the step.
pub const REACTIONS: Resource = 1;
pub const FIRST_VARIABLE: Resource = 2;

/// Two steps commute unless one writes what the other touches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Footprint {
    /// Sorted, and includes `writes`.
    pub touches: Vec<Resource>,
    pub writes: Vec<Resource>,
}

impl Footprint {
    pub fn write(&mut self, resource: Resource) {
        self.touches.push(resource);
        self.writes.push(resource);
    }

    pub fn include(&mut self, other: &Footprint) {
        self.touches.extend(&other.touches);
        self.writes.extend(&other.writes);
    }

    pub fn normalise(&mut self) {
        for resources in [&mut self.touches, &mut self.writes] {
            resources.sort_unstable();
            resources.dedup();
        }
    }

    pub fn conflicts_with(&self, other: &Footprint) -> bool {
        let disturbs = |a: &Footprint, b: &Footprint| a.writes.iter().any(|it| b.touches.binary_search(it).is_ok());
        disturbs(self, other) || disturbs(other, self)
    }
}

/// A fork on an unknown value, inside a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fork {
    pub taken: u8,
    pub ways: u8,
}

/// What running one task did.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub effects: Vec<Effect>,
    pub observations: Vec<Observation>,
    /// Each with the number of the step's prints that came before it.
    pub caveats: Vec<(usize, Caveat)>,
    pub forks: Vec<Fork>,
    pub footprint: Footprint,
    pub promises: PromiseActivity,
    /// Ticks, microtasks or rejections are waiting for a checkpoint.
    pub leaves_jobs: bool,
    /// An exception got out to the loop, and a listener kept the process alive.
    pub threw: bool,
    /// How the run ends, with its exit code.
    pub end: Option<(Ending, i32)>,
    pub evidence: Vec<Evidence>,
    /// The run is still setting the scene for a function or an event, and nothing it does is reported.
    pub stays_muted: bool,
    /// The queue of the task that this step belongs to.
    pub queue: Option<looplens_analysis::Queue>,
    /// Stands for all that the step did.
    pub fingerprint: u64,
}

impl Step {
    pub fn prints(&self) -> impl Iterator<Item = &crate::Print> {
        self.observations.iter().filter_map(Observation::as_print)
    }
}

/// Promises are named by address, which only holds along one run.
#[derive(Clone, Debug, Default)]
pub struct PromiseActivity {
    pub fulfilled: Vec<usize>,
    /// Settled before this step, and looked at in it.
    pub consulted: Vec<usize>,
    /// Each `Promise.all` that got a result, and whether that completed it.
    pub joins: Vec<(u64, bool)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Evidence {
    MissedEvent(MissedEvent),
    ListenerRan(Site),
    ListenerAdded(Site, String),
    /// The program died of a name that nothing defines.
    UndefinedName,
}

impl Effect {
    pub fn schedules(self) -> Option<TaskId> {
        match self {
            Effect::Timer(TimerRequest { id, .. })
            | Effect::Immediate(id)
            | Effect::Background { id, .. }
            | Effect::Message { id, .. }
            | Effect::Close(id)
            | Effect::Post { id, .. }
            | Effect::Frame(id) => Some(id),
            _ => None,
        }
    }

    pub fn cancels(self) -> Option<TaskId> {
        match self {
            Effect::Cancel(id) => Some(id),
            Effect::Timer(request) => request.replaces,
            _ => None,
        }
    }
}
