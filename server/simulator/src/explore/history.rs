//! Names the program's state by what led to it, so that runs which differ only in the order of commuting turns match.

use std::rc::Rc;

use imbl::GenericOrdMap;
use imbl::shared_ptr::RcK;

use crate::fingerprint::{fingerprint, set_fingerprint};
use crate::step::{Footprint, Resource, Step, Task, TaskId};

/// A task together with the checkpoint that follows it.
#[derive(Clone, Default)]
pub struct Turn {
    pub callback: Option<TaskId>,
    pub steps: Vec<Rc<Step>>,
    pub footprint: Footprint,
}

impl Turn {
    /// Gives whether the turn is over.
    pub fn add(&mut self, task: Task, step: &Rc<Step>) -> bool {
        if let (Task::Callback(id), true) = (task, self.steps.is_empty()) {
            self.callback = Some(id);
        }
        self.footprint.include(&step.footprint);
        self.footprint.normalise();
        self.steps.push(step.clone());
        !step.leaves_jobs
    }
}

#[derive(Clone, Default)]
pub struct History {
    /// The turn that last wrote each resource.
    versions: GenericOrdMap<Resource, u64, RcK>,
    sum: u64,
    open: Turn,
}

impl History {
    /// Gives the turn that `step` completes.
    pub fn add(&mut self, task: Task, step: &Rc<Step>) -> Option<Turn> {
        if !self.open.add(task, step) {
            return None;
        }
        let turn = std::mem::take(&mut self.open);
        let seen =
            set_fingerprint(turn.footprint.touches.iter().map(|resource| (resource, self.versions.get(resource))));
        let name = turn
            .steps
            .iter()
            .fold(fingerprint((turn.callback, seen)), |name, step| fingerprint((name, step.fingerprint)));
        self.versions.extend(turn.footprint.writes.iter().map(|&resource| (resource, name)));
        self.sum = self.sum.wrapping_add(name);
        Some(turn)
    }

    /// `None` in the middle of a turn.
    pub fn name(&self) -> Option<u64> {
        self.open.steps.is_empty().then_some(self.sum)
    }
}
