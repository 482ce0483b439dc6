//! Keeps many concurrent I/O calls from multiplying.
//!
//! A call whose callback shows nothing and disturbs nothing is *quiet*: it is delivered at once, in one order. Which
//! calls are quiet is found by trying. Each starts out so; one that turns out to matter *floats*, and the search starts
//! again. Of the calls that feed a `Promise.all`, two silent ones always float, to stand for whichever comes last.

use rustc_hash::FxHashSet;

use super::history::Turn;
use crate::step::{Effect, TaskId};

/// With no more calls than this in flight, all their orders are simply tried.
const FEW_CALLS: usize = 4;
const FLOATERS_PER_JOIN: usize = 2;

#[derive(Default)]
pub struct Reduction {
    is_allowed: bool,
    is_on: bool,
    calls: FxHashSet<TaskId>,
    floating: FxHashSet<TaskId>,
    noisy: FxHashSet<TaskId>,
    /// Something was learnt that makes the search so far worthless.
    is_stale: bool,
}

/// The silent calls of one run whose `Promise.all`, if any, is still waiting.
#[derive(Clone, Default)]
pub struct OpenCalls(Vec<(TaskId, Option<u64>, Turn)>);

impl Reduction {
    pub fn new(is_allowed: bool) -> Reduction {
        Reduction { is_allowed, ..Reduction::default() }
    }

    pub fn is_quiet(&self, id: TaskId) -> bool {
        self.is_on && !self.floating.contains(&id)
    }

    /// Gives true if the search must start again at once.
    pub fn turns_on(&mut self, calls_in_flight: usize) -> bool {
        let turns_on = self.is_allowed && !self.is_on && calls_in_flight > FEW_CALLS;
        self.is_on |= turns_on;
        turns_on
    }

    pub fn give_up(&mut self) {
        *self = Reduction::new(false);
    }

    pub fn take_staleness(&mut self) -> bool {
        std::mem::take(&mut self.is_stale)
    }

    pub fn observe(&mut self, turn: Turn, open: &mut OpenCalls) {
        if !self.is_on {
            return;
        }
        let started = turn.steps.iter().flat_map(|step| &step.effects).filter_map(|effect| match effect {
            Effect::Background { id, .. } => Some(*id),
            _ => None,
        });
        self.calls.extend(started);
        let joins: Vec<(u64, bool)> = turn.steps.iter().flat_map(|step| step.promises.joins.clone()).collect();
        let call = turn.callback.filter(|id| self.calls.contains(id));
        let completes = joins.iter().any(|&(_, is_complete)| is_complete);
        let is_silent = joins.len() <= 1 && is_silent(&turn);
        if let Some(id) = call.filter(|_| completes || !is_silent) {
            self.float(id);
            self.noisy.extend((!completes).then_some(id));
        }
        for &(join, _) in joins.iter().filter(|(_, is_complete)| *is_complete) {
            self.close(Some(join), call, open);
        }
        if turn.callback.is_some() {
            self.float_disturbed(&turn, open);
        }
        if let Some(id) = call.filter(|_| is_silent && !completes) {
            open.0.push((id, joins.first().map(|&(join, _)| join), turn));
        }
    }

    /// Calls that no one waits for still decide how long the process lives.
    pub fn finish(&mut self, mut open: OpenCalls) {
        while let Some(&(_, join, _)) = open.0.last() {
            self.close(join, None, &mut open);
        }
    }

    fn close(&mut self, join: Option<u64>, last: Option<TaskId>, open: &mut OpenCalls) {
        let feeders = open.0.extract_if(.., |(_, fed, _)| *fed == join).map(|(id, ..)| id).chain(last);
        let (floating, quiet): (Vec<_>, Vec<_>) =
            feeders.filter(|id| !self.noisy.contains(id)).partition(|id| self.floating.contains(id));
        quiet.into_iter().rev().take(FLOATERS_PER_JOIN.saturating_sub(floating.len())).for_each(|id| self.float(id));
    }

    fn float_disturbed(&mut self, turn: &Turn, open: &OpenCalls) {
        let consulted: Vec<usize> = turn.steps.iter().flat_map(|step| step.promises.consulted.clone()).collect();
        if turn.footprint.writes.is_empty() && consulted.is_empty() {
            return;
        }
        for (id, _, earlier) in &open.0 {
            let mut fulfilled = earlier.steps.iter().flat_map(|step| &step.promises.fulfilled);
            if earlier.footprint.conflicts_with(&turn.footprint) || fulfilled.any(|promise| consulted.contains(promise))
            {
                self.float(*id);
            }
        }
    }

    fn float(&mut self, id: TaskId) {
        self.is_stale |= self.floating.insert(id);
    }
}

fn is_silent(turn: &Turn) -> bool {
    turn.footprint.writes.is_empty()
        && turn.steps.iter().all(|step| {
            let only_waits =
                step.effects.iter().all(|effect| matches!(effect, Effect::Background { .. } | Effect::Work(_)));
            only_waits && step.observations.is_empty() && step.forks.is_empty() && step.end.is_none()
        })
}
