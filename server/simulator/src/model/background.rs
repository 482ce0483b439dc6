//! Work that finishes in its own time: Node's thread pool, idle periods and replies from unknown code.

use super::Choices;
use super::clock::{Clock, Reading, Time};
use crate::step::TaskId;

#[derive(Clone, Copy, Hash)]
struct Job {
    id: TaskId,
    /// When it started and how long it may take, if that is known.
    window: Option<(Reading, u32)>,
    /// The polls that must begin before it can be delivered.
    polls_left: u8,
    /// It goes back to the pool between polls, so it stands still while the thread is blocked.
    needs_the_loop: bool,
    is_quiet: bool,
}

impl Job {
    fn limit(&self) -> Option<Time> {
        self.window.map(|(start, ms)| start.plus(ms.into()))
    }
}

/// How a wait ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wake {
    Job,
    Alarm,
}

#[derive(Clone, Default, Hash)]
pub struct Background {
    jobs: Vec<Job>,
    /// The window of the quiet job that is running. It was delivered early, so what it starts inherits the time.
    inherited_ms: u32,
}

impl Background {
    pub fn start(&mut self, id: TaskId, trips: u8, window_ms: Option<u32>, is_quiet: bool, clock: &mut Clock) {
        let window = window_ms.map(|ms| (clock.keep(), ms.saturating_add(self.inherited_ms + clock.extra_lag())));
        self.jobs.push(Job { id, window, polls_left: trips, needs_the_loop: trips > 1, is_quiet });
    }

    pub fn cancel(&mut self, id: TaskId, clock: &mut Clock) -> bool {
        self.jobs.iter().position(|job| job.id == id).map(|index| self.take(index, clock)).is_some()
    }

    pub fn after_blocking(&mut self, clock: &mut Clock) {
        for (start, _) in self.jobs.iter_mut().filter(|job| job.needs_the_loop).filter_map(|job| job.window.as_mut()) {
            clock.release(*start);
            *start = clock.keep();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }

    pub fn ids(&self) -> impl Iterator<Item = TaskId> {
        self.jobs.iter().map(|job| job.id)
    }

    /// Sleeps until a job finishes or `alarm`, which must lie ahead, rings. There must be a job or an alarm.
    pub fn wait(&mut self, alarm: Option<Time>, clock: &mut Clock, choices: &mut Choices) -> Option<Wake> {
        if self.jobs.iter().any(|job| job.is_quiet) {
            return Some(Wake::Job);
        }
        let limits = self.jobs.iter().filter_map(Job::limit);
        let way = if self.jobs.is_empty() { 2 } else { choices.choose(2 + usize::from(alarm.is_some())) };
        match way {
            0 => Some(Wake::Job),
            1 => clock.sleep_within(&limits.chain(alarm).collect::<Vec<_>>(), choices).then_some(Wake::Job),
            _ => {
                let alarm = alarm?;
                limits.into_iter().all(|limit| clock.require(alarm, limit)).then_some(())?;
                clock.sleep_until(alarm, choices);
                Some(Wake::Alarm)
            }
        }
    }

    /// With `skip_trips`, the turns of the loop that jobs still need are taken as done, since nothing runs in them.
    pub fn begin_poll(&mut self, skip_trips: bool) {
        for job in &mut self.jobs {
            job.polls_left = if skip_trips { 0 } else { job.polls_left.saturating_sub(1) };
        }
    }

    /// Picks a job that was finished at [`Time::PHASE`]. `Some(None)` ends the poll, which `must_deliver` rules out.
    pub fn deliver(&mut self, must_deliver: bool, clock: &mut Clock, choices: &mut Choices) -> Option<Option<TaskId>> {
        self.inherited_ms = 0;
        if let Some(index) = self.jobs.iter().position(|job| job.is_quiet && job.polls_left == 0) {
            let job = self.take(index, clock);
            self.inherited_ms = job.window.map_or(0, |(_, ms)| ms);
            return Some(Some(job.id));
        }
        let ready = || self.jobs.iter().enumerate().filter(|(_, job)| job.polls_left == 0);
        let ways = ready().count() + usize::from(!must_deliver);
        let picked = ready().nth(choices.choose(ways.max(1))).map(|(index, _)| index);
        match picked {
            Some(index) => Some(Some(self.take(index, clock).id)),
            None => ready()
                .filter_map(|(_, job)| job.limit())
                .all(|limit| clock.require(Time::PHASE, limit))
                .then_some(None),
        }
    }

    fn take(&mut self, index: usize, clock: &mut Clock) -> Job {
        let job = self.jobs.remove(index);
        if let Some((start, _)) = job.window {
            clock.release(start);
        }
        job
    }
}
