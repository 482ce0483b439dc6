//! Node's timers: one first-in, first-out list for each delay, and the pass that drains the lists that are due.

use super::Choices;
use super::clock::{Clock, Reading, Time};
use super::deadlines::{Deadline, Deadlines};
use super::ledger::Ledger;
use super::profile::Profile;
use crate::step::{TaskId, TimerRequest};

#[derive(Clone, Copy, Hash)]
struct Timer {
    id: TaskId,
    start: Reading,
    is_ref: bool,
    repeats: bool,
}

/// A timer's delay, then its turn in that list.
type Slot = (u32, u32);

/// What a pass does next.
pub enum Turn {
    Run(TaskId),
    /// Between two callbacks, the next one being chosen already.
    Pause,
    /// Between two lists.
    NextList,
    Done,
}

#[derive(Clone, Default, Hash)]
pub struct Timers {
    waiting: Ledger<Slot, Timer>,
    slots: Ledger<TaskId, Slot>,
    /// Each list's expiry, by delay. It goes stale when the head is cleared.
    lists: Deadlines,
    inserted: u32,
    fired: u32,
    referenced: u32,
    /// The list that the pass is in. It is out of `lists` meanwhile.
    draining: Option<u32>,
    chosen: Option<TaskId>,
    /// An interval's next round starts from a reading taken before its callback.
    next_round: Option<Reading>,
    /// The newest reading since the pass began: libuv's idea of the time.
    loop_time: Option<Reading>,
    is_in_pass: bool,
    /// libuv's timer is armed for at least a millisecond after this.
    armed_at: Option<Reading>,
}

impl Timers {
    pub fn keeps_alive(&self) -> bool {
        self.referenced > 0
    }

    pub fn insert(&mut self, request: TimerRequest, clock: &mut Clock) {
        let TimerRequest { id, delay_ms, is_ref, repeats, is_next_round, replaces } = request;
        if let Some(old) = replaces {
            self.take(old, clock);
            self.chosen = self.chosen.map(|chosen| if chosen == old { id } else { chosen });
        }
        let start = self.next_round.take_if(|_| is_next_round).unwrap_or_else(|| self.read(clock));
        self.inserted += 1;
        self.referenced += u32::from(is_ref);
        self.waiting.insert((delay_ms, self.inserted), Timer { id, start, is_ref, repeats });
        self.slots.insert(id, (delay_ms, self.inserted));
        if self.draining != Some(delay_ms) && !self.lists.contains(delay_ms.into()) {
            let rank = (self.inserted, 0);
            self.lists.insert(Deadline { key: delay_ms.into(), start, delay_ms: delay_ms.into(), rank }, clock);
        }
    }

    pub fn cancel(&mut self, id: TaskId, clock: &mut Clock) {
        let Some((delay, timer)) = self.take(id, clock) else { return };
        if timer.is_ref && self.head(delay).is_none() {
            self.lists.remove(delay.into(), clock);
            self.draining.take_if(|draining| *draining == delay);
        }
    }

    pub fn set_ref(&mut self, id: TaskId, is_ref: bool) {
        let Some((slot, timer)) = self.slots.get(id).and_then(|slot| Some((slot, self.waiting.get(slot)?))) else {
            return;
        };
        self.referenced = self.referenced + u32::from(is_ref) - u32::from(timer.is_ref);
        self.waiting.insert(slot, Timer { is_ref, ..timer });
    }

    /// When libuv's timer rings.
    pub fn alarm(&self, clock: &mut Clock, choices: &mut Choices) -> Option<Time> {
        let expiry = self.lists.first(clock, choices)?.time();
        let floor = self.armed_at.map(|reading| reading.plus(1));
        Some(floor.filter(|&floor| clock.reached(floor, expiry.plus(1), choices)).unwrap_or(expiry))
    }

    /// Starts a pass if a timer is due by a fresh reading.
    pub fn begin_pass(&mut self, clock: &mut Clock, choices: &mut Choices) -> bool {
        clock.read();
        let is_due = self.alarm(clock, choices).is_some_and(|alarm| clock.reached(Time::NOW, alarm, choices));
        if is_due {
            self.freeze_time(clock);
        }
        is_due
    }

    /// Starts another pass if a timer is due by the newest reading that callbacks took.
    pub fn rescan(&mut self, clock: &mut Clock, choices: &mut Choices) -> bool {
        let now = self.loop_time.map_or(Time::PHASE, |reading| reading.plus(0));
        let is_due = self.alarm(clock, choices).is_some_and(|alarm| clock.reached(now, alarm, choices));
        if is_due {
            clock.read();
            self.freeze_time(clock);
        }
        is_due
    }

    pub fn end_phase(&mut self, clock: &mut Clock) {
        self.is_in_pass = false;
        replace(&mut self.loop_time, None, clock);
        clock.end_phase();
    }

    pub fn turn(&mut self, profile: Profile, clock: &mut Clock, choices: &mut Choices) -> Turn {
        replace(&mut self.next_round, None, clock);
        if let Some((id, (_, timer))) = self.chosen.take().and_then(|id| Some((id, self.take(id, clock)?))) {
            self.fired += 1;
            self.next_round = timer.repeats.then(|| self.read(clock));
            return Turn::Run(id);
        }
        if let Some(delay) = self.draining {
            match self.head(delay) {
                Some(head) if clock.reached(Time::PHASE, head.start.plus(delay.into()), choices) => {
                    self.chosen = Some(head.id);
                    return Turn::Pause;
                }
                Some(head) => self.requeue(delay, head, profile, clock, choices),
                None => {}
            }
            self.draining = None;
            if profile.has_timer_per_list {
                return Turn::Done;
            }
        }
        let first = self.lists.first(clock, choices);
        if let Some(list) = first.filter(|list| clock.reached(Time::PHASE, list.time(), choices)) {
            self.lists.remove(list.key, clock);
            self.draining = Some(list.key as u32);
            return Turn::NextList;
        }
        let binds =
            |reading: &Reading| first.is_some_and(|list| clock.decided(list.time(), reading.plus(1)) != Some(true));
        self.armed_at = self.loop_time.filter(binds).map(|reading| clock.share(reading));
        Turn::Done
    }

    /// Puts a list whose head is not due back, behind its equals.
    fn requeue(&mut self, delay: u32, head: Timer, profile: Profile, clock: &mut Clock, choices: &mut Choices) {
        let rank = (self.inserted, self.fired + 1);
        let mut list = Deadline { key: delay.into(), start: head.start, delay_ms: delay.into(), rank };
        if profile.has_timer_per_list {
            let now = self.read(clock);
            clock.release(now);
            if clock.reached(now.plus(0), list.time(), choices) {
                (list.start, list.delay_ms) = (now, 1);
            }
        }
        self.lists.insert(list, clock);
    }

    fn freeze_time(&mut self, clock: &mut Clock) {
        clock.begin_phase();
        self.is_in_pass = true;
        replace(&mut self.loop_time, None, clock);
        replace(&mut self.armed_at, None, clock);
    }

    fn read(&mut self, clock: &mut Clock) -> Reading {
        let reading = clock.keep();
        if self.is_in_pass {
            replace(&mut self.loop_time, Some(clock.share(reading)), clock);
        }
        reading
    }

    fn head(&self, delay: u32) -> Option<Timer> {
        self.waiting.first_in((delay, 0)..=(delay, u32::MAX)).map(|(_, timer)| timer)
    }

    fn take(&mut self, id: TaskId, clock: &mut Clock) -> Option<(u32, Timer)> {
        let slot = self.slots.remove(id)?;
        let timer = self.waiting.remove(slot)?;
        self.referenced -= u32::from(timer.is_ref);
        clock.release(timer.start);
        Some((slot.0, timer))
    }
}

fn replace(holder: &mut Option<Reading>, new: Option<Reading>, clock: &mut Clock) {
    if let Some(old) = std::mem::replace(holder, new) {
        clock.release(old);
    }
}
