//! Answers questions about the user's own text, so that the program never sees a splice.

use std::cell::OnceCell;
use std::rc::Rc;

use looplens_syntax::{Node, NodeId, Span, Tree};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::Site;
use crate::fingerprint::fingerprint;
use crate::instrument::{Bundle, Part};

pub struct Sources {
    bundle: Rc<Bundle>,
    /// Parsed again only when asked for, which few programs do.
    trees: Vec<OnceCell<Option<Tree>>>,
    words: OnceCell<FxHashSet<u64>>,
}

impl Sources {
    pub fn new(bundle: Rc<Bundle>) -> Sources {
        Sources { trees: bundle.units.iter().map(|_| OnceCell::new()).collect(), words: OnceCell::new(), bundle }
    }

    pub fn node(&self, site: Site) -> Option<Node<'_>> {
        Some(self.tree(site.unit as usize)?.node(NodeId(site.node)))
    }

    /// Those of the space-separated `words` that occur anywhere in the program.
    pub fn mentioned(&self, words: &str) -> String {
        let all = self.words.get_or_init(|| {
            let lists = self.bundle.units.iter().map(|unit| unit.words.get_or_init(|| words_of(&unit.source)));
            // Modules share most of their words.
            let expected = lists.clone().map(|words| words.len()).sum::<usize>() / 4;
            let mut all = FxHashSet::with_capacity_and_hasher(expected, FxBuildHasher);
            lists.flatten().for_each(|&word| _ = all.insert(word));
            all
        });
        let is_mentioned = |word: &&str| all.contains(&fingerprint(word.as_bytes()));
        words.split_ascii_whitespace().filter(is_mentioned).collect::<Vec<_>>().join(" ")
    }

    /// The text that spliced code was made from.
    pub fn original(&self, spliced: &str) -> Option<&str> {
        self.bundle.units.iter().enumerate().find_map(|(index, unit)| {
            let (part, start) = unit.parts.iter().find_map(|part| Some((part, part.code.text.find(spliced)?)))?;
            let span = part.code.map.original_span(Span::new(start, start + spliced.len()));
            // Braces and modifiers are written anew, so the map's ends can fall just inside the function.
            let tree = self.tree(index)?;
            let owner =
                tree.covering(span).and_ancestors().find(|it| it.kind().is_function() || it.kind().is_class())?;
            Some(owner.text().trim_end())
        })
    }

    /// The site at a line and column of the spliced code that the engine knows as `name`.
    pub fn locate(&self, name: &str, line: usize, column: usize) -> Option<Site> {
        let (unit, part) = self.part(name)?;
        let offset = part.code.map.original_offset(offset_of(&part.code.text, line, column));
        Some(Site { unit: unit as u32, node: self.tree(unit)?.covering(Span::new(offset, offset + 1)).id().0 })
    }

    /// The unit and part for a name of the form `unit:2:0`.
    pub fn part(&self, name: &str) -> Option<(usize, &Part)> {
        let (unit, part) = name.strip_prefix("unit:")?.split_once(':')?;
        let unit: usize = unit.parse().ok()?;
        Some((unit, self.bundle.units.get(unit)?.parts.get(part.parse::<usize>().ok()?)?))
    }

    fn tree(&self, unit: usize) -> Option<&Tree> {
        self.trees[unit].get_or_init(|| Tree::parse(self.bundle.units[unit].source.clone(), None).ok()).as_ref()
    }
}

/// Only ASCII words are ever asked for.
fn words_of(text: &str) -> Box<[u64]> {
    let words = text.as_bytes().split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_');
    words.filter(|word| !word.is_empty()).map(fingerprint).collect::<FxHashSet<u64>>().into_iter().collect()
}

/// The engine counts lines and bytes from 1.
pub fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    text.floor_char_boundary(line_start + column.saturating_sub(1))
}
