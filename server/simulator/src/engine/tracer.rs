//! Builds a [`Trace`] while one order is replayed.
//!
//! The engine does not say when it queues a promise job. So a fence is queued before each event: a job that runs ahead
//! of that fence was queued before the event.

use looplens_analysis::Queue;
use rustc_hash::FxHashMap;

use crate::limits::TRACE_EVENTS;
use crate::{Event, EventKind, Job, Site, Trace};

/// A job that computes a lot would bury the events that matter.
const CALLS_PER_JOB: u32 = 60;
const FENCES_PER_JOB: u32 = 500;

#[derive(Default)]
pub struct Tracer {
    jobs: Vec<Job>,
    events: Vec<Event>,
    /// What was running at each fence, and how many events there were.
    fences: Vec<(usize, Event)>,
    /// Promise jobs that have run since the last fence, each with the index of its first event.
    unplaced: Vec<(usize, usize)>,
    /// Their scheduling, with the index of the event that it goes before.
    placed: Vec<(usize, Event)>,
    waiting: FxHashMap<u64, usize>,
    running: usize,
    was_fence: bool,
    calls: u32,
    extra_fences: u32,
    prints: usize,
    pub clock_ms: u64,
}

impl Tracer {
    pub fn is_full(&self) -> bool {
        self.events.len() >= TRACE_EVENTS
    }

    pub fn wants_call(&mut self) -> bool {
        self.calls += 1;
        self.calls <= CALLS_PER_JOB
    }

    /// A fence before each call credits a job to the call that queued it, and not to the next event.
    pub fn stack_for_extra_fence(&mut self) -> Option<Vec<String>> {
        self.extra_fences += 1;
        let last = self.events.last().filter(|_| self.extra_fences <= FENCES_PER_JOB && !self.is_full())?;
        Some(last.stack.clone())
    }

    pub fn next_print(&mut self) -> EventKind {
        self.prints += 1;
        EventKind::Print(self.prints - 1)
    }

    pub fn add_job(&mut self, id: u64, job: Job) -> EventKind {
        self.waiting.insert(id, self.jobs.len());
        self.jobs.push(job);
        EventKind::Schedule(self.jobs.len() - 1)
    }

    pub fn cancel(&mut self, id: u64) -> Option<EventKind> {
        self.waiting.remove(&id).map(EventKind::Cancel)
    }

    pub fn record(&mut self, kind: EventKind, site: Option<Site>, stack: Vec<String>) {
        if !self.is_full() {
            self.events.push(Event { kind, job: self.running, site, clock_ms: self.clock_ms, stack });
        }
    }

    /// Starts the job with that id, or else one that no one was seen to queue.
    pub fn run(&mut self, id: Option<u64>, queue: Queue, site: Option<Site>) {
        self.running = id.and_then(|id| self.waiting.remove(&id)).unwrap_or_else(|| {
            self.jobs.push(Job { queue, api: String::new(), site, delay_ms: None, due_ms: None });
            self.jobs.len() - 1
        });
        if queue == Queue::Microtask {
            self.unplaced.push((self.running, self.events.len()));
        }
        (self.calls, self.extra_fences) = (0, 0);
        self.record(EventKind::Run, site, Vec::new());
    }

    /// The running promise job has shown what it is.
    pub fn name_running(&mut self, api: &str, site: Option<Site>) {
        if let Some(job) = self.jobs.get_mut(self.running) {
            (job.api, job.site) = (api.to_owned(), site);
        }
        if let Some(start) = self.events.iter_mut().rfind(|event| event.kind == EventKind::Run) {
            start.site = site;
        }
    }

    /// Gives the mark for a new fence. `site` is the latest call, which is the likeliest to have queued a job.
    pub fn fence(&mut self, site: Option<Site>, stack: Vec<String>) -> usize {
        let context = Event { kind: EventKind::Run, job: self.running, site, clock_ms: self.clock_ms, stack };
        self.fences.push((self.events.len(), context));
        self.fences.len() - 1
    }

    pub fn reach_fence(&mut self, mark: usize) {
        // The job that was taken to be starting is this fence.
        if let Some((job, events)) = self.unplaced.pop() {
            self.jobs.truncate(job);
            self.events.truncate(events);
            self.running = self.events.last().map_or(0, |event| event.job);
        }
        self.was_fence = true;
        let (index, context) = &self.fences[mark];
        for (job, _) in self.unplaced.drain(..) {
            self.placed.push((*index, Event { kind: EventKind::Schedule(job), ..context.clone() }));
        }
    }

    pub fn was_fence(&mut self) -> bool {
        std::mem::take(&mut self.was_fence)
    }

    /// Forgets all that only set the scene.
    pub fn restart(&mut self) {
        let mut fences = std::mem::take(&mut self.fences);
        fences.iter_mut().for_each(|(index, context)| (*index, context.job) = (1, 0));
        *self = Tracer { fences, ..Tracer::default() };
    }

    pub fn finish(mut self) -> Trace {
        let truncated = self.is_full();
        for (job, index) in self.unplaced {
            let before = self.events.get(index.saturating_sub(1)).cloned();
            self.placed.extend(before.map(|event| (index, Event { kind: EventKind::Schedule(job), ..event })));
        }
        let mut placed = self.placed.into_iter().peekable();
        let mut events = Vec::new();
        for (index, event) in self.events.into_iter().enumerate() {
            events.extend(std::iter::from_fn(|| placed.next_if(|(before, _)| *before <= index)).map(|(_, it)| it));
            events.push(event);
        }
        Trace { jobs: self.jobs, events, truncated }
    }
}
