//! The tree of all task sequences that were tried. JavaScript runs only for a sequence that is new, starting from the
//! nearest snapshot.

use std::iter::successors;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::natives::{RECORDER, SESSION, has_ended, recording};
use super::recorder::{Recorder, Running, SharedPrints};
use super::tracer::Tracer;
use super::vm::Value;
use super::{Engine, SPARE_BUFFERS, Session, Start};
use crate::fingerprint::fingerprint;
use crate::instrument::Bundle;
use crate::limits::Budget;
use crate::step::{Step, Task, TaskId};
use crate::{RacingTask, Trace};

const SNAPSHOT_BYTES: usize = 24 << 20;
/// Rough costs in microseconds, for the budget.
const STEP_COST: i64 = 6;
const BYTES_COPIED_PER_MICROSECOND: usize = 16_000;

/// The program's state after a sequence of tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RunId(usize);

impl RunId {
    pub const START: RunId = RunId(0);
}

struct Run {
    parent: RunId,
    task: Task,
    seed: u64,
    step: Rc<Step>,
}

pub struct Machine<'e> {
    engine: &'e mut Engine,
    start: Rc<Start>,
    bundle: Rc<Bundle>,
    free_names_are_unknown: bool,
    runs: Vec<Run>,
    known: FxHashMap<(RunId, Task, Vec<u8>), RunId>,
    /// The state that the engine is in, if it is fit to go on from.
    current: Option<RunId>,
    /// Oldest first.
    snapshots: Vec<(RunId, Vec<u8>)>,
    /// Moves of the loop model and calls into the engine that are left. The recorder holds the other budgets.
    pub exploration: i64,
}

impl<'e> Machine<'e> {
    pub fn new(
        engine: &'e mut Engine,
        bundle: Rc<Bundle>,
        free_names_are_unknown: bool,
        certain: Option<SharedPrints>,
    ) -> Self {
        let start = engine.start(bundle.runtime);
        let is_at_start = engine.latest.replace((bundle.runtime, false)) == Some((bundle.runtime, true));
        let recorder = Recorder::new(bundle.clone(), std::mem::take(&mut engine.visits), certain);
        let exploration = recorder.budget.exploration;
        RECORDER.set(Some(recorder));
        let runs = vec![Run { parent: RunId::START, task: Task::Main, seed: 0, step: Rc::default() }];
        let (current, (known, snapshots)) = (is_at_start.then_some(RunId::START), Default::default());
        Machine { engine, start, bundle, free_names_are_unknown, runs, known, current, snapshots, exploration }
    }

    /// Runs `task` after `parent`, taking `forks` and then the likeliest ways. `will_return` says that another task
    /// will be run after `parent` too.
    pub fn run(&mut self, parent: RunId, task: Task, forks: Vec<u8>, will_return: bool) -> (RunId, Rc<Step>) {
        let key = (parent, task, forks);
        if let Some(&id) = self.known.get(&key) {
            return (id, self.runs[id.0].step.clone());
        }
        let is_revisit = self.current != Some(parent) && self.runs.len() > 1;
        if will_return || is_revisit {
            recording(|it| it.certain_prints = None);
        }
        self.go_to(parent);
        // After the scene for a function is set, the run forks for each phase.
        let before = &self.runs[parent.0];
        let is_scene_set = before.task == Task::Main && before.step.stays_muted;
        if (will_return || is_revisit || is_scene_set) && parent != RunId::START {
            self.save(parent);
        }
        let seed = match task {
            Task::Callback(id) => id,
            _ => fingerprint((self.runs[parent.0].seed, task)),
        };
        let (id, step) = (RunId(self.runs.len()), Rc::new(self.execute(parent, task, seed, key.2.clone())));
        self.current = step.end.is_none().then_some(id);
        self.runs.push(Run { parent, task, seed, step: step.clone() });
        self.known.insert(key, id);
        (id, step)
    }

    /// Replays the last task of each of `runs`. Where runs were merged, these are not one lineage.
    pub fn trace(&mut self, runs: impl Iterator<Item = RunId>) -> Trace {
        self.current = None;
        self.go_to(RunId::START);
        recording(|it| {
            (it.tracer, it.budget, it.certain_prints) = (Some(Tracer::default()), Budget::new(self.bundle.frugal), None)
        });
        for id in runs {
            let Run { parent, task, seed, ref step } = self.runs[id.0];
            let has_ended = self.execute(parent, task, seed, forks_taken(step)).end.is_some();
            if has_ended || recording(|it| it.tracer.as_ref().is_some_and(Tracer::is_full)) {
                break;
            }
        }
        self.current = None;
        recording(|it| it.tracer.take().map(Tracer::finish)).unwrap_or_default()
    }

    pub fn task(&self, id: TaskId) -> Option<RacingTask> {
        recording(|it| it.tasks.get(&id).cloned())
    }

    pub fn syntax_error(&self) -> Option<(usize, String)> {
        recording(|it| it.syntax_error.take())
    }

    fn go_to(&mut self, target: RunId) {
        if self.current == Some(target) {
            return;
        }
        let snapshot_of = |id: RunId| self.snapshots.iter().rfind(|(saved, _)| *saved == id).map(|(_, bytes)| bytes);
        let lineage = successors(Some(target), |id| Some(self.runs[id.0].parent));
        let replayed: Vec<RunId> = lineage.take_while(|&id| id != RunId::START && snapshot_of(id).is_none()).collect();
        let base = replayed.last().map_or(target, |oldest| self.runs[oldest.0].parent);
        let bytes = snapshot_of(base).unwrap_or(&self.start.snapshot);
        self.exploration -= (bytes.len() / BYTES_COPIED_PER_MICROSECOND) as i64;
        // SAFETY: no step is running, and the only values that outlive one are the hooks, which every snapshot holds.
        unsafe { self.engine.arena.restore(Some(bytes)) };
        for id in replayed.into_iter().rev() {
            let Run { parent, task, seed, ref step } = self.runs[id.0];
            let (forks, fresh) = (forks_taken(step), Budget::new(self.bundle.frugal));
            let left = recording(|it| Some(std::mem::replace(&mut it.budget, fresh))).unwrap_or(fresh);
            self.execute(parent, task, seed, forks);
            let spent = recording(|it| Some(std::mem::replace(&mut it.budget, left))).unwrap_or(fresh);
            self.exploration -= (fresh.polls - spent.polls) * 200 + fresh.microtasks - spent.microtasks;
        }
        self.current = Some(target);
    }

    fn save(&mut self, id: RunId) {
        let size = self.engine.arena.used();
        if size > SNAPSHOT_BYTES / 2 || self.snapshots.iter().any(|(saved, _)| *saved == id) {
            return;
        }
        // Runs are explored depth first, so a snapshot newer than this run's lineage is done with.
        let lineage: Vec<RunId> = successors(Some(id), |id| Some(self.runs[id.0].parent))
            .take_while(|&id| id != RunId::START)
            .take(64)
            .collect();
        while self.snapshots.last().is_some_and(|(saved, _)| {
            lineage.last().is_some_and(|oldest| saved.0 > oldest.0) && !lineage.contains(saved)
        }) {
            self.engine.spare_buffers.extend(self.snapshots.pop().map(|(_, bytes)| bytes));
        }
        let is_full = (self.snapshots.len() + 1) * size > SNAPSHOT_BYTES;
        let mut bytes =
            if is_full { self.snapshots.remove(0).1 } else { self.engine.spare_buffers.pop().unwrap_or_default() };
        self.engine.arena.save(&mut bytes);
        self.exploration -= (size / BYTES_COPIED_PER_MICROSECOND) as i64;
        self.snapshots.push((id, bytes));
    }

    fn execute(&mut self, parent: RunId, task: Task, seed: u64, planned_forks: Vec<u8>) -> Step {
        let Start { vm, hooks, .. } = *self.start;
        let before = &self.runs[parent.0].step;
        let task_queue = before.queue.filter(|_| task == Task::Checkpoint);
        let is_muted = before.stays_muted;
        recording(|it| it.now = Running { seed, planned_forks, task_queue, is_muted, ..Running::default() });
        vm.rebase_stack();
        SESSION.set(Some(Session {
            hooks,
            arena: &*self.engine.arena,
            stack_base: std::ptr::from_ref(&seed) as usize,
        }));
        let (kind, argument) = match task {
            Task::Main => ("main", vm.string(&self.bundle.description)),
            Task::Callback(id) => ("callback", Value::number(id as f64)),
            Task::Checkpoint => ("checkpoint", Value::UNDEFINED),
            Task::BeforeExit => ("beforeExit", Value::UNDEFINED),
            Task::Exit => ("exit", Value::UNDEFINED),
            Task::Hang => ("hang", Value::UNDEFINED),
        };
        let result = vm.call(hooks.run, &[vm.string(kind), argument, Value::boolean(self.free_names_are_unknown)]);
        if result.is_err() && !has_ended() {
            let message =
                format!("The prediction stops here: the simulation failed ({})", vm.describe_exception().trim());
            recording(|it| it.stop(&message));
        }
        has_ended();
        let flags = result.ok().and_then(Value::as_number).unwrap_or_default() as u8;
        self.engine.most_used = self.engine.most_used.max(self.engine.arena.used());
        self.exploration -= STEP_COST;
        let step = recording(Recorder::finish_step);
        SESSION.set(None);
        Step { leaves_jobs: flags & 1 != 0, threw: flags & 2 != 0, ..step }
    }
}

impl Drop for Machine<'_> {
    fn drop(&mut self) {
        self.engine.visits = RECORDER.take().map(|recorder| recorder.visits).unwrap_or_default();
        self.engine.spare_buffers.extend(self.snapshots.drain(..).map(|(_, bytes)| bytes));
        // The next program is most likely this one again.
        let largest_needed = 2 * self.engine.arena.used();
        self.engine.spare_buffers.retain(|bytes| bytes.capacity() <= largest_needed);
        self.engine.spare_buffers.truncate(SPARE_BUFFERS);
    }
}

fn forks_taken(step: &Step) -> Vec<u8> {
    step.forks.iter().map(|fork| fork.taken).collect()
}
