//! The step that is running, as the engine's callbacks and the natives reach it.

use std::cell::{Cell, RefCell};

use super::Session;
use super::recorder::Recorder;
use super::vm::{Thrown, Value, Vm};
use crate::instrument::SiteId;
use crate::{EventKind, Site};

thread_local! {
    /// Absent while the prelude is being set up.
    pub(super) static RECORDER: RefCell<Option<Recorder>> = const { RefCell::new(None) };
    pub(super) static SESSION: Cell<Option<Session>> = const { Cell::new(None) };
}

/// `work` must not call into the engine's JavaScript, which could come back here.
pub(super) fn recording<T: Default>(work: impl FnOnce(&mut Recorder) -> T) -> T {
    RECORDER.with_borrow_mut(|recorder| recorder.as_mut().map(work)).unwrap_or_default()
}

pub(super) fn has_ended() -> bool {
    recording(|it| {
        if SESSION.get().is_some_and(|session| session.arena().is_exhausted()) {
            it.stop("The prediction stops here: the program used up the memory that it may have");
        }
        if it.visits.gap.is_some() {
            it.stop("The prediction stops here: this function was left out");
        }
        it.has_ended()
    })
}

pub fn should_interrupt() -> bool {
    recording(Recorder::poll);
    has_ended()
}

pub fn track_rejection(vm: Vm, arguments: [Value; 3]) {
    // The engine cannot take an exception here, and the only one possible says that the run is over.
    if SESSION.get().is_some_and(|session| vm.call(session.hooks.rejected, &arguments).is_err()) {
        vm.take_exception();
    }
}

pub fn fence_reached(mark: usize) {
    recording(|it| {
        it.now.jobs -= 1;
        it.budget.microtasks += 1;
        it.tracer.iter_mut().for_each(|tracer| tracer.reach_fence(mark));
    });
}

/// Adds an event to the trace, if one is being made.
pub(super) fn trace(
    vm: Vm,
    site: Option<SiteId>,
    kind: impl FnOnce(&mut Recorder) -> Option<EventKind>,
) -> Result<(), Thrown> {
    let Some(session) = SESSION.get().filter(|_| recording(|it| it.tracer.as_ref().is_some_and(|it| !it.is_full())))
    else {
        return Ok(());
    };
    let Some(kind) = recording(kind) else { return Ok(()) };
    let names = vm.text(vm.call(session.hooks.stack, &[])?).unwrap_or_default();
    let stack: Vec<String> = names.split_terminator('\n').map(str::to_owned).collect();
    let callers = if kind == EventKind::Call { &stack[..stack.len().saturating_sub(1)] } else { &stack };
    fence(vm, callers.to_vec());
    recording(|it| {
        let site = site.map(Site::from_id);
        it.tracer.as_mut().map(|tracer| tracer.record(kind, site, stack))
    });
    Ok(())
}

pub(super) fn fence(vm: Vm, stack: Vec<String>) {
    let mark = recording(|it| {
        let site = it.site();
        it.tracer.as_mut().map(|tracer| tracer.fence(site, stack))
    });
    mark.into_iter().for_each(|mark| vm.enqueue_fence(mark));
}
