//! Turns the engine's reports of what it touches into a step's footprint.
//!
//! A cell's content is hashed when it is first touched and again at the end, which tells reads from writes whatever code
//! did them. Of the step's own objects only plain data is hashed: the rest follow from its task and from what it read.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::mem::take;

use looplens_quickjs::{Cell, Notice};
use rustc_hash::FxHashMap;

use super::session::recording;
use super::vm::{Vm, Watcher};
use crate::fingerprint::fingerprint;
use crate::footprint::{Access, Footprint, Join, WHOLE};

/// Past this many touches and hashed values, a step is taken to depend on everything.
const MOST_EFFORT: u64 = 1_000_000;

thread_local! {
    static WATCH: RefCell<Watch> = RefCell::default();
}

#[derive(Default)]
struct Watch {
    /// Absent between steps.
    watcher: Option<Watcher>,
    is_lost: bool,
    seed: u64,
    footprint: Footprint,
    touched: Vec<Touched>,
    /// By owner and part. The entry for an owner as a whole also leads to its parts.
    places: FxHashMap<(u64, u64), Place>,
    /// Stands for what was read since `seed` was set.
    inputs: u64,
    /// Something older leads to objects that were born since then.
    keeps_own: bool,
    /// The content that each cell was first seen with. Reading that adds nothing to `inputs`, so it does not matter
    /// which task goes through the prelude's set-up.
    usual: FxHashMap<(u64, u64), u64>,
}

#[derive(Default)]
struct Place {
    is_touched: bool,
    latest_part: Option<usize>,
}

struct Touched {
    cell: Cell,
    access: Access,
    first: u64,
    latest: u64,
    /// False once its owner is watched as a whole.
    is_open: bool,
    earlier_part: Option<usize>,
}

/// Forgets the last simulation.
pub fn reset() {
    WATCH.take();
}

pub fn begin(vm: Vm, seed: u64) {
    WATCH.with_borrow_mut(|watch| {
        (watch.is_lost, watch.seed, watch.inputs) = (false, seed, 0);
        watch.watcher = Some(vm.watch(MOST_EFFORT, on_touch, on_notice));
    });
}

/// Gives the footprint, unless track was lost, and the effort that it took.
pub fn end(leaves_jobs: bool) -> (Option<Footprint>, u64) {
    WATCH.with_borrow_mut(|watch| {
        watch.watcher.iter().for_each(Watcher::stop);
        watch.end_stretch(None);
        watch.name_own_objects(leaves_jobs);
        let footprint = take(&mut watch.footprint);
        let effort = watch.watcher.take().map_or(0, |watcher| watcher.effort());
        ((!watch.is_lost && effort <= MOST_EFFORT).then_some(footprint), effort)
    })
}

extern "C" fn on_touch(cell: &Cell) {
    WATCH.with_borrow_mut(|watch| watch.touch(cell));
}

extern "C" fn on_notice(notice: Notice, subject: u64) {
    WATCH.with_borrow_mut(|watch| match notice {
        _ if watch.is_lost => {}
        Notice::Lost => watch.is_lost = true,
        Notice::Hide => watch.look_again(Touched::note),
        Notice::Show => watch.look_again(Touched::overlook),
        Notice::Stored => {
            watch.footprint.change = watch.footprint.change.wrapping_add(subject);
            watch.keeps_own |= watch.watcher.as_ref().is_some_and(Watcher::take_has_met_own);
        }
        Notice::Fed | Notice::Completed => watch.join(subject, notice == Notice::Completed),
    });
}

impl Watch {
    fn touch(&mut self, cell: &Cell) {
        let Some(watcher) = &self.watcher else { return };
        self.is_lost |= watcher.effort() > MOST_EFFORT;
        let is_known = |part| self.places.get(&(cell.owner, part)).is_some_and(|place| place.is_touched);
        if self.is_lost || is_known(cell.part) {
            return;
        }
        let whole = self.places.entry((cell.owner, WHOLE)).or_default();
        if whole.is_touched {
            return;
        }
        let mut earlier_part = whole.latest_part.replace(self.touched.len());
        while let Some(part) = earlier_part.filter(|_| cell.part == WHOLE).map(|index| &mut self.touched[index]) {
            part.note(watcher.content(&part.cell));
            (part.is_open, earlier_part) = (false, part.earlier_part);
        }
        self.places.entry((cell.owner, cell.part)).or_default().is_touched = true;
        let (access, first) =
            (Access { owner: cell.owner, part: watcher.hold(cell), change: 0 }, watcher.content(cell));
        self.touched.push(Touched { cell: *cell, access, first, latest: first, is_open: true, earlier_part });
    }

    fn look_again(&mut self, take_in: fn(&mut Touched, u64)) {
        let Some(watcher) = self.watcher.as_ref().filter(|it| it.effort() <= MOST_EFFORT) else { return };
        for touched in self.touched.iter_mut().filter(|touched| touched.is_open) {
            take_in(touched, watcher.content(&touched.cell));
        }
    }

    fn join(&mut self, id: u64, is_complete: bool) {
        let Some(vm) = self.watcher.as_ref().map(Watcher::vm) else { return };
        let is_alone = !vm.has_jobs() && recording(|it| it.is_in_bare_microtask());
        self.end_stretch(Some(Join { id, is_complete, is_alone }));
        // The result could still change, unless it counts as old from here on.
        self.keeps_own |= !is_alone;
        if is_alone {
            // What follows the last result gets the same names whichever task brought it.
            self.name_own_objects(false);
            self.seed = if is_complete { id } else { fingerprint(self.seed) };
            recording(|it| it.reseed(self.seed));
            self.watcher.iter().for_each(Watcher::disown);
        }
    }

    fn end_stretch(&mut self, join: Option<Join>) {
        let Some(watcher) = &self.watcher else { return };
        let mut stretch = recording(|it| it.end_stretch(join));
        self.places.clear();
        stretch.accesses.reserve_exact(self.touched.len());
        // An object is touched after what leads to it, so letting go in this order shows what has become garbage.
        for mut touched in self.touched.drain(..) {
            if touched.is_open && !self.is_lost {
                watcher.take_has_met_own();
                touched.note(watcher.content(&touched.cell));
                self.keeps_own |= watcher.take_has_met_own() && !watcher.is_garbage(&touched.cell);
            }
            let Touched { cell, access, first, .. } = touched;
            match self.usual.entry((access.owner, access.part)) {
                Entry::Occupied(usual) if *usual.get() != first => {
                    self.inputs = self.inputs.wrapping_add(fingerprint((usual.key(), first)));
                }
                usual => _ = usual.or_insert(first),
            }
            self.footprint.change = self.footprint.change.wrapping_add(access.change);
            stretch.accesses.push(access);
            watcher.release(&cell);
        }
        self.footprint.stretches.push(stretch);
    }

    /// Objects that stay reachable are part of the state.
    fn name_own_objects(&mut self, leaves_jobs: bool) {
        let inputs = take(&mut self.inputs);
        if take(&mut self.keeps_own) || leaves_jobs {
            let name = recording(|it| fingerprint((self.seed, inputs, &it.now.step.forks)));
            self.footprint.change = self.footprint.change.wrapping_add(name);
        }
    }
}

impl Touched {
    fn note(&mut self, content: u64) {
        self.access.change = self.access.change.wrapping_add(content.wrapping_sub(self.latest));
        self.latest = content;
    }

    fn overlook(&mut self, content: u64) {
        if self.first == self.latest {
            self.first = content;
        }
        self.latest = content;
    }
}
