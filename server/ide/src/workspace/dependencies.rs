//! Which files an analysis rests on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::modules::Graph;
use super::{Workspace, real_path};
use crate::Analysis;

/// A file or buffer that has changed. Making one looks at the disk; asking about it does not.
#[derive(Clone)]
pub struct Change {
    pub real_path: PathBuf,
    /// As it was given, if it holds configuration.
    pub configuration: Option<PathBuf>,
    /// The new text of a buffer.
    text: Option<Arc<str>>,
}

impl Workspace {
    pub fn change(&self, path: &Path, text: Option<Arc<str>>) -> Change {
        Change { real_path: real_path(path), configuration: self.is_configuration(path).then(|| path.to_owned()), text }
    }
}

impl Analysis {
    /// Whether the change outdates what has been worked out so far. Cheap: it loads nothing.
    pub fn depends_on(&self, change: &Change) -> bool {
        let Some(location) = &self.location else { return false };
        if let Some(path) = &change.configuration {
            let is_above = |folder| location.path.starts_with(folder) || location.real_path.starts_with(folder);
            // A `tsconfig.json` can extend a file anywhere.
            return path.parent().is_some_and(is_above)
                || self.document.language.is_typescript()
                || self.files_looked_for().next().is_some();
        }
        let path = &change.real_path;
        let is_news = |graph: &Graph| change.text.is_none() || graph.text_of(path) != change.text.as_deref();
        *path != location.real_path && self.graphs().any(|graph| graph.tried.contains(path) && is_news(graph))
    }

    /// Every path at which an import has been sought so far.
    pub fn files_looked_for(&self) -> impl Iterator<Item = &Path> {
        self.graphs().flat_map(|graph| &graph.tried).map(PathBuf::as_path)
    }

    fn graphs(&self) -> impl Iterator<Item = &Graph> {
        self.subjects.iter().filter_map(|subject| subject.modules.graph_if_loaded())
    }
}
