//! Finds every order: searches the runs that the loop model allows, then reads the prediction off their graph.

mod graph;
mod history;
mod orders;
mod placements;
mod races;
mod reduction;
mod search;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::engine::{Engine, Machine, SharedPrints};
use crate::instrument::Bundle;
use crate::model::Lag;
use crate::step::{Evidence, Step};
use crate::{Caveat, CaveatKind, Ending, Observation, Prediction, Print};
use graph::Graph;
use orders::Listing;
use reduction::Reduction;

/// Caveats beyond this many say nothing new to a reader.
const LISTED_CAVEATS: usize = 50;

/// A syntax error is given as its offset in the entry program's text, with a message.
pub type Outcome = Result<Prediction, (usize, String)>;

pub fn explore(engine: &mut Engine, bundle: Bundle, certain_prints: Option<SharedPrints>) -> Outcome {
    let bundle = Rc::new(bundle);
    let mut machine = Machine::new(engine, bundle.clone(), false, certain_prints);
    let mut reduction = Reduction::new(!bundle.units.iter().any(|unit| unit.facts.shares_resolvers));
    let mut graph = search::search(&mut machine, &bundle, Lag::UpTo(bundle.stall_ms), &mut reduction);
    if let Some(error) = machine.syntax_error() {
        return Err(error);
    }
    // A program that dies of an undefined name is more likely a piece of a larger one.
    if graph.steps().any(|step| step.evidence.contains(&Evidence::UndefinedName)) {
        drop(machine);
        machine = Machine::new(engine, bundle.clone(), true, None);
        graph = search::search(&mut machine, &bundle, Lag::UpTo(bundle.stall_ms), &mut reduction);
    }
    let mut listing = Listing::new(&graph, &bundle);
    if bundle.rank && listing.paths.len() > 1 {
        listing.rank(bundle.stall_ms, |stall_ms| {
            Listing::new(&search::search(&mut machine, &bundle, Lag::UpTo(stall_ms), &mut reduction), &bundle)
        });
    }
    let is_timed = |site| bundle.is_printed_time(site);
    let traced = listing.paths.iter().take(bundle.trace as usize);
    Ok(Prediction {
        orders: listing.paths.iter().map(|path| path.order(&|id| machine.task(id)?.site)).collect(),
        more_orders: listing.is_partial,
        placements: placements::placements(&graph, &is_timed),
        races: races::races(&graph, &bundle, &machine),
        caveats: caveats(&graph, &listing),
        missed_events: missed_events(&graph),
        listeners: distinct(graph.steps().flat_map(|step| &step.evidence).filter_map(|evidence| match evidence {
            Evidence::ListenerAdded(site, event) => Some((*site, event.clone())),
            _ => None,
        })),
        traces: traced.map(|path| machine.trace(path.edges.iter().map(|edge| edge.run))).collect(),
    })
}

/// The prediction for a run that had to be abandoned after `prints`.
pub fn abandoned(prints: Vec<Print>, message: &str) -> Prediction {
    let caveat =
        Caveat { kind: CaveatKind::Stop, site: prints.last().map(|print| print.site), message: message.to_owned() };
    let observations = prints.iter().cloned().map(Observation::Print).collect();
    let graph = Graph::of_one_step(Step { observations, end: Some((Ending::Cut, 0)), ..Step::default() });
    Prediction {
        orders: vec![crate::Order { prints, exit_code: 0, stall_ms: 0, ending: Ending::Cut }],
        placements: placements::placements(&graph, &|_| false),
        caveats: vec![caveat],
        ..Prediction::default()
    }
}

fn caveats(graph: &Graph, listing: &Listing) -> Vec<Caveat> {
    let mut caveats = distinct(graph.steps().flat_map(|step| &step.caveats).map(|(_, caveat)| caveat.clone()));
    let mut said = FxHashSet::default();
    caveats.retain(|caveat| caveat.kind != CaveatKind::Assumption || said.insert(caveat.message.clone()));
    caveats.truncate(LISTED_CAVEATS);
    let is_stopped = caveats.iter().any(|caveat| caveat.kind == CaveatKind::Stop);
    caveats.extend(graph.cut.clone().filter(|_| !is_stopped));
    if listing.is_partial && graph.cut.is_none() {
        let message = format!("There are more than {} orders; only the first are listed", listing.paths.len());
        caveats.push(Caveat { kind: CaveatKind::Listing, site: None, message });
    }
    caveats
}

fn missed_events(graph: &Graph) -> Vec<crate::MissedEvent> {
    let evidence = || graph.steps().flat_map(|step| &step.evidence);
    distinct(evidence().filter_map(|missed| match missed {
        Evidence::MissedEvent(event) if !evidence().any(|it| *it == Evidence::ListenerRan(event.listen)) => {
            Some(event.clone())
        }
        _ => None,
    }))
}

fn distinct<T: Clone + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = FxHashSet::default();
    items.filter(|item| seen.insert(item.clone())).collect()
}
