//! Path patterns in settings.

use std::path::Path;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::Origin;

/// Globs that match as in `.gitignore`: one without a slash at any depth, and a folder with all that is in it.
#[derive(Clone, Debug)]
pub(super) struct Patterns {
    globs: GlobSet,
    origin: Origin,
}

impl Patterns {
    pub fn new(patterns: &[String], origin: &Origin) -> Result<Patterns, String> {
        let mut globs = GlobSetBuilder::new();
        for pattern in patterns {
            let trimmed = pattern.trim_end_matches('/');
            let depth = if trimmed.contains('/') { "" } else { "**/" };
            let glob = format!("{depth}{}", trimmed.trim_start_matches("./").trim_start_matches('/'));
            let built = GlobBuilder::new(&glob).literal_separator(true).build();
            globs.add(built.map_err(|error| format!("the pattern `{pattern}` is not valid: {}", error.kind()))?);
        }
        Ok(Patterns { globs: globs.build().map_err(|error| error.to_string())?, origin: origin.clone() })
    }

    /// An editor's patterns start at `root`, and a file's at its own folder.
    pub fn matches(&self, path: &Path, root: &Path) -> bool {
        let base = if let Origin::File(folder) = &self.origin { folder } else { root };
        let relative = path.strip_prefix(base).into_iter().flat_map(Path::ancestors);
        relative.filter(|part| !part.as_os_str().is_empty()).any(|part| self.globs.is_match(part))
    }
}
