//! Which open document reads which file, so that a change costs only as much as the documents that it concerns.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use tower_lsp::lsp_types::Url;

/// All paths are real ones.
#[derive(Default)]
pub struct Links {
    /// The documents that show a file: several, where links lead to it.
    buffers: HashMap<PathBuf, HashSet<Url>>,
    /// The documents that have looked for a file since they were opened.
    readers: HashMap<PathBuf, HashSet<Url>>,
    read: HashMap<Url, HashSet<PathBuf>>,
    /// How many jobs each document has running. What those read is not known yet.
    working: HashMap<Url, usize>,
}

impl Links {
    pub fn open(&mut self, uri: &Url, path: &Path) {
        self.buffers.entry(path.to_owned()).or_default().insert(uri.clone());
    }

    pub fn close(&mut self, uri: &Url, path: &Path) {
        remove(&mut self.buffers, path.to_owned(), uri);
        for read in self.read.remove(uri).unwrap_or_default() {
            remove(&mut self.readers, read, uri);
        }
    }

    pub fn start_job(&mut self, uri: &Url) {
        *self.working.entry(uri.clone()).or_default() += 1;
    }

    pub fn end_job(&mut self, uri: &Url) {
        let left = self.working.remove(uri).unwrap_or(1) - 1;
        self.working.extend((left > 0).then(|| (uri.clone(), left)));
    }

    /// Notes the files that a document has looked for, and gives the other documents that show one of them.
    pub fn note_reads<'p>(&mut self, uri: &Url, paths: impl Iterator<Item = &'p Path>) -> Vec<Url> {
        let (read, mut shown) = (self.read.entry(uri.clone()).or_default(), Vec::new());
        for path in paths {
            if !read.contains(path) {
                read.insert(path.to_owned());
                self.readers.entry(path.to_owned()).or_default().insert(uri.clone());
            }
            shown.extend(self.buffers.get(path).into_iter().flatten().filter(|other| *other != uri).cloned());
        }
        shown
    }

    /// The documents that a change to the file may outdate.
    pub fn concerned_by(&self, path: &Path) -> HashSet<Url> {
        self.readers.get(path).into_iter().flatten().chain(self.working.keys()).cloned().collect()
    }
}

fn remove<K: Eq + Hash>(index: &mut HashMap<K, HashSet<Url>>, key: K, uri: &Url) {
    if index.get_mut(&key).is_some_and(|uris| uris.remove(uri) && uris.is_empty()) {
        index.remove(&key);
    }
}
