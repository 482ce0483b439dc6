//! The browser's loop, as Chromium runs it: one queue for each priority, timers by deadline, frames and idle periods.

use super::Choices;
use super::background::{Background, Wake};
use super::clock::{Clock, Reading, Time};
use super::deadlines::{Deadline, Deadlines};
use super::ledger::Ledger;
use crate::step::{Effect, Task, TaskId, TimerRequest};

/// The priority of timers, messages and every other ordinary task.
const NORMAL: u8 = 3;
/// Marks a timer that was set after more than [`NOTICEABLE_WORK`] of other work.
const LATER: u32 = 1;
/// In microseconds.
const NOTICEABLE_WORK: u32 = 1;
const FRAME_MS: i64 = 16;
/// A page that was not rendering may miss a refresh while it starts to.
const FIRST_FRAME_MS: i64 = 25;
/// That frame need not be in step with the screen, so the next can follow this soon.
const SECOND_FRAME_MS: i64 = 3;

#[derive(Clone, Default, Hash)]
pub struct BrowserLoop {
    /// By priority and turn. An interval's round carries its deadline, from which the next is counted.
    ready: Ledger<(u8, u32), (TaskId, Option<Deadline>)>,
    slots: Ledger<TaskId, (u8, u32)>,
    turns: u32,
    timers: Deadlines,
    intervals: Ledger<TaskId, ()>,
    timers_set: u32,
    running_round: Option<Deadline>,
    /// A task takes far less than the millisecond that delays are counted in, so its timers share one reading.
    task_start: Option<Reading>,
    work_since_timer: u32,
    frame: Option<TaskId>,
    has_rendered: bool,
    is_in_step: bool,
}

impl BrowserLoop {
    pub fn apply(&mut self, effect: Effect, clock: &mut Clock, choices: &mut Choices) {
        match effect {
            Effect::Timer(TimerRequest { id, delay_ms: 0, .. }) => self.post(id, NORMAL, None),
            Effect::Timer(request) => self.set_timer(request, clock, choices),
            Effect::Work(micros) => self.work_since_timer += micros,
            Effect::Post { id, priority } => self.post(id, priority, None),
            Effect::Frame(id) => self.request_frame(id, clock, choices),
            Effect::Cancel(id) => {
                self.timers.remove(id, clock);
                self.intervals.remove(id);
                if let Some(round) = self.take(id) {
                    clock.release(round.start);
                }
            }
            _ => {}
        }
    }

    /// The task has run long enough for the clock to move.
    pub fn time_passed(&mut self, clock: &mut Clock) {
        if let Some(reading) = self.task_start.take() {
            clock.release(reading);
        }
    }

    pub fn next(&mut self, clock: &mut Clock, background: &mut Background, choices: &mut Choices) -> Option<Task> {
        self.time_passed(clock);
        if let Some(round) = self.running_round.take() {
            clock.release(round.start);
        }
        loop {
            clock.read();
            let timer = self.post_due_timers(clock, choices);
            let is_frame_due = self.frame.is_some() && clock.reached(Time::NOW, Time::FRAME, choices);
            if is_frame_due && (self.ready.is_empty() || choices.choose(2) == 1) {
                self.has_rendered = true;
                return self.frame.take().map(Task::Callback);
            }
            if let Some((_, (id, _))) = self.ready.first() {
                self.running_round = self.take(id);
                return Some(Task::Callback(id));
            }
            let alarm = match (timer, self.frame) {
                (Some(timer), Some(_)) if !clock.reached(timer, Time::FRAME, choices) => Some(timer),
                (_, Some(_)) => Some(Time::FRAME),
                (timer, None) => timer,
            };
            if alarm.is_none() && background.is_empty() {
                return Some(Task::Exit);
            }
            if background.wait(alarm, clock, choices)? == Wake::Job {
                background.begin_poll(true);
                return background.deliver(true, clock, choices)?.map(Task::Callback);
            }
        }
    }

    /// Gives the deadline of the first timer that is not due.
    fn post_due_timers(&mut self, clock: &mut Clock, choices: &mut Choices) -> Option<Time> {
        let mut has_posted = false;
        loop {
            let timer = self.timers.first(clock, choices)?;
            if !clock.reached(Time::NOW, timer.time(), choices) {
                return Some(timer.time());
            }
            // Deadlines are finer than a millisecond, so one that was set a moment later can miss this turn.
            let may_miss = has_posted && timer.rank.1 == LATER && clock.decided(timer.time(), Time::NOW) != Some(false);
            if may_miss && choices.choose(2) == 1 && clock.require(Time::NOW, timer.time()) {
                return Some(timer.time());
            }
            has_posted = true;
            let round =
                self.intervals.remove(timer.key).map(|()| Deadline { start: clock.share(timer.start), ..timer });
            self.timers.remove(timer.key, clock);
            self.post(timer.key, NORMAL, round);
        }
    }

    fn set_timer(&mut self, request: TimerRequest, clock: &mut Clock, choices: &mut Choices) {
        let interval = i64::from(request.delay_ms);
        let round = self.running_round.filter(|_| request.is_next_round);
        let (start, delay_ms) = match round {
            // An interval keeps to its grid, and skips the rounds that it is too late for.
            Some(Deadline { start, mut delay_ms, .. }) => {
                delay_ms += interval;
                while clock.reached(Time::NOW, start.plus(delay_ms), choices) {
                    delay_ms += interval;
                }
                (start, delay_ms)
            }
            None => {
                if clock.extra_lag() > 0 {
                    self.time_passed(clock);
                    self.task_start = Some(clock.keep());
                }
                (*self.task_start.get_or_insert_with(|| clock.keep_last()), interval)
            }
        };
        self.timers_set += 1;
        let is_later = std::mem::take(&mut self.work_since_timer) > NOTICEABLE_WORK && !request.is_next_round;
        // An interval's grid keeps the fraction of a millisecond at which it was set.
        let rank = round.map_or((self.timers_set, if is_later { LATER } else { 0 }), |round| round.rank);
        self.timers.insert(Deadline { key: request.id, start, delay_ms, rank }, clock);
        if request.repeats {
            self.intervals.insert(request.id, ());
        }
    }

    fn request_frame(&mut self, id: TaskId, clock: &mut Clock, choices: &mut Choices) {
        self.frame = Some(id);
        if self.has_rendered && !clock.reached(Time::NOW, Time::FRAME.plus(FRAME_MS), choices) {
            let least_ms = if std::mem::replace(&mut self.is_in_step, true) { FRAME_MS } else { SECOND_FRAME_MS };
            clock.set(Time::FRAME, Time::FRAME, least_ms, FRAME_MS, FRAME_MS + 1);
        } else {
            self.is_in_step = false;
            clock.set(Time::FRAME, Time::NOW, 0, FRAME_MS / 2, FIRST_FRAME_MS);
        }
    }

    fn post(&mut self, id: TaskId, priority: u8, round: Option<Deadline>) {
        self.turns += 1;
        self.ready.insert((priority, self.turns), (id, round));
        self.slots.insert(id, (priority, self.turns));
    }

    fn take(&mut self, id: TaskId) -> Option<Deadline> {
        self.ready.remove(self.slots.remove(id)?)?.1
    }
}
