//! Which stretches of a program come before which in every order: through scheduling, and through `Promise.all`.

use rustc_hash::{FxHashMap, FxHashSet};

/// Names a stretch in every order. A callback's first has the id of its task, and the one that follows the last result
/// of a join has the id of the join.
pub type Moment = u64;

#[derive(Default)]
pub struct Causality {
    parents: FxHashMap<Moment, Moment>,
    /// The joins that cannot complete before a moment.
    joins: FxHashMap<Moment, Vec<Moment>>,
    /// For each moment, the last one that was found to follow it.
    followers: FxHashMap<Moment, Moment>,
}

impl Causality {
    pub fn add_child(&mut self, parent: Moment, child: Moment) {
        self.parents.entry(child).or_insert(parent);
    }

    pub fn add_result(&mut self, from: Moment, join: Moment) {
        let mut next = Some(from);
        while let Some(moment) = next {
            let joins = self.joins.entry(moment).or_default();
            if joins.last() == Some(&join) {
                break;
            }
            joins.push(join);
            next = self.parents.get(&moment).copied();
        }
    }

    /// False where in doubt.
    pub fn precedes(&mut self, earlier: Moment, later: Moment) -> bool {
        let mut successors: FxHashSet<Moment> = self.followers.get(&earlier).copied().into_iter().collect();
        let mut pending = vec![earlier];
        while let Some(moment) = pending.pop() {
            if successors.insert(moment) {
                pending.extend(self.joins.get(&moment).into_iter().flatten());
            }
        }
        let mut lineage = std::iter::successors(Some(later), |moment| self.parents.get(moment).copied());
        let precedes = lineage.any(|moment| successors.contains(&moment));
        if precedes {
            self.followers.insert(earlier, later);
        }
        precedes
    }
}
