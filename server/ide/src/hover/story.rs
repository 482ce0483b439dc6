//! What a trace tells about one job: what queued it, what it waited behind and what it overtook.

use looplens_analysis::{Class, Queue};
use looplens_simulator::{Event, EventKind, Job, Order, Site, Trace};

use crate::Subject;
use crate::hints::numbered;
use crate::text::{counted, listed};
use crate::wording::duration;

/// More jobs than this are counted rather than named.
const MOST_NAMED: usize = 3;

pub(super) struct Story<'a> {
    pub subject: &'a Subject,
    pub order: &'a Order,
    pub trace: &'a Trace,
    /// By job.
    lives: Vec<Life>,
}

/// Times are indexes into the trace's events.
#[derive(Clone, Default)]
pub(super) struct Life {
    pub queued: Option<usize>,
    pub started: Option<usize>,
    pub cancelled: Option<usize>,
    /// The positions of its prints, from 1.
    pub prints: Vec<u32>,
}

impl<'a> Story<'a> {
    pub fn new(subject: &'a Subject, order: &'a Order, trace: &'a Trace) -> Story<'a> {
        let mut lives = vec![Life::default(); trace.jobs.len()];
        for (time, event) in trace.events.iter().enumerate() {
            match event.kind {
                EventKind::Schedule(job) => lives[job].queued = Some(time),
                EventKind::Cancel(job) => lives[job].cancelled = Some(time),
                EventKind::Run => lives[event.job].started = Some(time),
                EventKind::Print(index) => lives[event.job].prints.push(index as u32 + 1),
                EventKind::Call | EventKind::Await => {}
            }
        }
        Story { subject, order, trace, lives }
    }

    pub fn life(&self, job: usize) -> &Life {
        &self.lives[job]
    }

    pub fn jobs_of(&self, site: Site) -> impl Iterator<Item = usize> {
        (0..self.lives.len()).filter(move |&job| self.trace.jobs[job].site == Some(site))
    }

    /// The first time that a site prints.
    pub fn first_print(&self, site: Site) -> Option<(usize, &'a Event)> {
        self.trace.events.iter().enumerate().find(|(_, event)| {
            matches!(event.kind, EventKind::Print(index) if self.order.prints.get(index).is_some_and(|it| it.site == site))
        })
    }

    /// The jobs that were queued before `time`.
    pub fn queued_before(&self, time: usize) -> impl Iterator<Item = &'a Job> {
        let earlier = self.lives.iter().zip(&self.trace.jobs).filter(move |it| it.0.queued.is_some_and(|at| at < time));
        earlier.map(|(_, job)| job)
    }

    /// As in `the script` and `the then callback (line 3)`.
    pub fn name(&self, job: usize) -> String {
        let job = &self.trace.jobs[job];
        if job.queue == Queue::Sync {
            return "the script".to_owned();
        }
        self.subject.job_name(job) + &self.subject.aside(job.site)
    }

    /// A sentence on how a job came into its queue.
    pub fn origin(&self, id: usize) -> Option<String> {
        let (job, during) = (&self.trace.jobs[id], self.name(self.trace.events[self.lives[id].queued?].job));
        let waits_for_promise = matches!(job.api.as_str(), "then" | "catch" | "finally" | "await" | "for await" | "");
        Some(match job.queue {
            Queue::Microtask if waits_for_promise => format!("Queued during {during}, once its promise had settled."),
            Queue::Timer => format!("Its timer is set during {during}, and is due at {}.", duration(job.due_ms?)),
            Queue::Io => format!("Its I/O starts during {during}."),
            _ => format!("Queued during {during}."),
        })
    }

    /// A sentence on what ran between the job's queueing and its start.
    pub fn wait(&self, job: usize) -> Option<String> {
        let (queued, started) = (self.lives[job].queued?, self.lives[job].started?);
        let between = self.trace.events[queued..started].iter().filter(|event| event.kind == EventKind::Run);
        let between: Vec<usize> = between.map(|event| event.job).collect();
        let current = match self.trace.events[queued].job {
            0 => "the script",
            _ => "that callback",
        };
        Some(match between.as_slice() {
            [] => format!("It runs as soon as {current} ends."),
            jobs => format!("It waits for {current} to end, then behind {}.", self.summary(jobs)),
        })
    }

    /// A sentence on the jobs that were queued before this one, and yet run after it.
    pub fn overtaking(&self, id: usize) -> Option<String> {
        let (queued, started) = (self.lives[id].queued?, self.lives[id].started?);
        let is_overtaken = |life: &Life| life.queued.is_some_and(|at| at < queued) && life.started > Some(started);
        let overtaken: Vec<usize> = (0..self.lives.len()).filter(|&other| is_overtaken(&self.lives[other])).collect();
        let (own, other) = (&self.trace.jobs[id], &self.trace.jobs[*overtaken.first()?]);
        let rule = match (own.queue, other.queue) {
            (Queue::NextTick, Queue::Microtask) => ": ticks run before promise jobs",
            (Queue::Microtask, Queue::NextTick) => ": once microtasks are running, all of them go before a tick",
            (Queue::NextTick, _) => ": ticks run before the loop goes on",
            (Queue::Microtask, _) => ": microtasks run before the next macrotask",
            (Queue::Timer, Queue::Timer) if own.due_ms < other.due_ms => ": it is due sooner",
            (Queue::Immediate, Queue::Timer) if other.due_ms <= Some(self.trace.events[started].clock_ms + 1) => {
                ": the loop reaches its check phase before it next runs timers"
            }
            (_, Queue::Timer) => ": that timer is not due yet",
            (_, Queue::Io) => ": that I/O has not finished yet",
            _ => "",
        };
        Some(format!("It overtakes {}{rule}.", self.summary(&overtaken)))
    }

    /// Names the jobs that print, and counts the others by class.
    fn summary(&self, jobs: &[usize]) -> String {
        let is_named = |&job: &usize| jobs.len() <= 2 || !self.lives[job].prints.is_empty();
        let named: Vec<usize> = jobs.iter().copied().filter(is_named).take(MOST_NAMED).collect();
        let mut parts: Vec<String> = named.iter().map(|&job| self.name_with_prints(job)).collect();
        for class in [Class::Microtask, Class::Macrotask] {
            let others =
                jobs.iter().filter(|job| !named.contains(job) && self.trace.jobs[**job].queue.class() == class);
            let noun = if named.is_empty() { class.name().to_owned() } else { format!("other {}", class.name()) };
            parts.extend(Some(others.count()).filter(|&count| count > 0).map(|count| counted(count, &noun)));
        }
        listed(parts, usize::MAX, "and")
    }

    /// As in `the then callback (line 3, #2)`.
    fn name_with_prints(&self, id: usize) -> String {
        let (job, prints) = (&self.trace.jobs[id], &self.lives[id].prints);
        match job.site.filter(|_| !prints.is_empty()) {
            Some(site) => {
                format!("{} ({}, {})", self.subject.job_name(job), self.subject.place(site), numbered(prints))
            }
            None => self.name(id),
        }
    }
}
