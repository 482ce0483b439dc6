//! Names the program's state, so that runs which reach the same one by different ways match.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::fingerprint::fingerprint;
use crate::footprint::Access;
use crate::step::{Step, Task, TaskId};

#[derive(Clone, Copy, Default)]
pub struct History {
    hash: u64,
    has_jobs: bool,
    clock_ms: f64,
}

impl History {
    pub fn add(&mut self, task: Task, step: &Step) {
        // The order of waiting jobs is in no cell.
        let adds_to_jobs = self.has_jobs && task != Task::Checkpoint;
        self.hash = match &step.footprint {
            Some(footprint) if !adds_to_jobs => self.hash.wrapping_add(footprint.change),
            _ => fingerprint((self.hash, task, &step.forks)),
        };
        (self.has_jobs, self.clock_ms) = (step.leaves_jobs, step.clock_ms);
    }

    /// `None` while jobs wait for a checkpoint.
    pub fn name(self) -> Option<u64> {
        (!self.has_jobs).then(|| fingerprint((self.hash, self.clock_ms.to_bits())))
    }
}

/// A task together with the checkpoint that follows it.
#[derive(Clone, Default)]
pub struct Turn {
    pub callback: Option<TaskId>,
    pub steps: Vec<Rc<Step>>,
    accesses: OnceCell<Option<Vec<Access>>>,
}

impl Turn {
    /// Gives whether the turn is over.
    pub fn add(&mut self, task: Task, step: &Rc<Step>) -> bool {
        if let (Task::Callback(id), true) = (task, self.steps.is_empty()) {
            self.callback = Some(id);
        }
        self.steps.push(step.clone());
        !step.leaves_jobs
    }

    /// For a turn that is over. `None` if a step was not watched.
    pub fn accesses(&self) -> Option<&[Access]> {
        let collect = || {
            let mut accesses = Vec::new();
            for step in &self.steps {
                accesses.extend(step.footprint.as_ref()?.stretches.iter().flat_map(|stretch| &stretch.accesses));
            }
            drop_undone_writes(&mut accesses);
            Some(accesses)
        };
        self.accesses.get_or_init(collect).as_deref()
    }
}

/// A checkpoint empties the queues that its task has filled.
pub fn drop_undone_writes(accesses: &mut [Access]) {
    let mut changes: FxHashMap<u64, u64> = FxHashMap::default();
    for access in accesses.iter().filter(|access| access.is_write()) {
        let sum = changes.entry(access.owner).or_default();
        *sum = sum.wrapping_add(access.change);
    }
    let undone = accesses.iter_mut().filter(|access| access.is_write() && changes[&access.owner] == 0);
    undone.for_each(|access| access.change = 0);
}
