//! The background jobs that are delivered as early as they can be, and the time by which they would all be over.

use super::clock::{Clock, Reading, Time};
use super::ledger::Ledger;
use crate::DEFAULT_STALL_MS;
use crate::step::TaskId;

#[derive(Clone, Default, Hash)]
pub struct QuietJobs {
    /// By the poll that delivers each and its turn, with the longest that it and those that led to it may take.
    waiting: Ledger<(u32, u32), (TaskId, u32)>,
    slots: Ledger<TaskId, (u32, u32)>,
    polls: u32,
    turns: u32,
    /// That longest time, for the job that is running.
    running_ms: u32,
    horizon: Option<Horizon>,
    /// How often the loop has slept past a horizon. A task comes after the jobs of earlier eras in every order.
    pub era: u32,
}

#[derive(Clone, Copy, Hash)]
struct Horizon {
    start: Reading,
    window_ms: u32,
    /// Computation since the era began, all of which might have come after the window.
    work_micros: u32,
}

impl QuietJobs {
    pub fn start(&mut self, id: TaskId, trips: u8, window_ms: Option<u32>, clock: &mut Clock) {
        let longest_ms = self.cover(window_ms, clock);
        self.turns += 1;
        let slot = (self.polls + u32::from(trips), self.turns);
        self.waiting.insert(slot, (id, longest_ms));
        self.slots.insert(id, slot);
    }

    /// Moves the horizon past a job that starts now. Gives the longest that the job may take.
    pub fn cover(&mut self, window_ms: Option<u32>, clock: &mut Clock) -> u32 {
        let lag_ms = DEFAULT_STALL_MS + clock.extra_lag();
        let longest_ms = window_ms.unwrap_or(u32::MAX).saturating_add(self.running_ms).saturating_add(lag_ms);
        let (window_ms, work_micros) = self.horizon.map_or((0, 0), |it| (it.window_ms, it.work_micros));
        self.set_horizon(
            Some(Horizon { start: clock.keep(), window_ms: window_ms.max(longest_ms), work_micros }),
            clock,
        );
        longest_ms
    }

    pub fn after_blocking(&mut self, clock: &mut Clock) {
        let horizon = self.horizon.map(|horizon| Horizon { start: clock.keep(), ..horizon });
        self.set_horizon(horizon, clock);
    }

    pub fn work(&mut self, micros: u32) {
        if let Some(horizon) = &mut self.horizon {
            horizon.work_micros = horizon.work_micros.saturating_add(micros);
        }
    }

    /// The loop is about to sleep until `alarm`, with no quiet job waiting.
    pub fn before_sleep(&mut self, alarm: Time, clock: &mut Clock) {
        let Some(Horizon { start, window_ms, work_micros }) = self.horizon else { return };
        let limit = start.plus(i64::from(window_ms) + i64::from(work_micros.div_ceil(1000)) + 1);
        if clock.decided(alarm, limit) == Some(true) {
            self.set_horizon(None, clock);
            self.era += 1;
        }
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn begin_poll(&mut self, skip_trips: bool) {
        let last_due = self.waiting.last_in(..).map(|((poll, _), _)| poll);
        self.polls = last_due.map_or(0, |due| if skip_trips { due.max(self.polls) } else { self.polls + 1 });
    }

    pub fn deliver(&mut self) -> Option<TaskId> {
        let due = self.waiting.first_in(..=(self.polls, u32::MAX)).map(|(_, job)| job);
        self.running_ms = due.map_or(0, |(_, longest_ms)| longest_ms);
        due.map(|(id, _)| id).filter(|&id| self.cancel(id))
    }

    pub fn cancel(&mut self, id: TaskId) -> bool {
        let was_waiting = self.slots.remove(id).and_then(|slot| self.waiting.remove(slot)).is_some();
        if self.waiting.is_empty() {
            (self.polls, self.turns) = (0, 0);
        }
        was_waiting
    }

    fn set_horizon(&mut self, horizon: Option<Horizon>, clock: &mut Clock) {
        if let Some(old) = std::mem::replace(&mut self.horizon, horizon) {
            clock.release(old.start);
        }
    }
}
