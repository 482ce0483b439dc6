//! What the files in and above a folder say about the code in it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use looplens_syntax::ModuleType;
use serde_json::Value;

use super::node_version::NodeVersion;
use crate::SourceText;
use crate::settings::{Origin, Settings};

/// The files whose change can alter the analysis of any document below them.
pub const CONFIGURATION_FILES: [&str; 4] = ["looplens.toml", "package.json", ".nvmrc", ".node-version"];

/// Each fact comes from the nearest folder that states it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Project {
    pub settings: Arc<Settings>,
    /// The nearest folder with a `package.json` or `.git`.
    pub root: Option<PathBuf>,
    pub module_type: Option<ModuleType>,
    pub node_version: Option<NodeVersion>,
    settings_problems: Vec<String>,
    package_problem: Option<String>,
}

impl Project {
    pub fn with_settings(settings: Arc<Settings>) -> Project {
        Project { settings, ..Project::default() }
    }

    /// The project of `folder`, given that this is the one of its parent.
    pub fn descend(&self, folder: &Path, editor: &Settings) -> Project {
        let mut project = self.clone();
        project.read_settings(folder, editor);
        project.read_package(folder);
        if folder.join(".git").exists() {
            project.root = Some(folder.to_owned());
        }
        let pinned = [".nvmrc", ".node-version"]
            .into_iter()
            .find_map(|name| NodeVersion::pinned(&read(&folder.join(name))?.ok()?, name));
        project.node_version = pinned.or(project.node_version);
        project
    }

    /// Each names a broken file and the cause.
    pub fn problems(&self) -> impl Iterator<Item = &String> {
        self.settings_problems.iter().chain(&self.package_problem)
    }

    fn read_settings(&mut self, folder: &Path, editor: &Settings) {
        let path = folder.join("looplens.toml");
        let Some(text) = read(&path) else { return };
        let mut settings = editor.clone();
        let causes = match text.and_then(|text| parse_toml(&text)) {
            Ok(given) => settings.apply(&given, &Origin::File(folder.to_owned())),
            Err(cause) => vec![cause],
        };
        self.settings = Arc::new(settings);
        self.settings_problems = causes.iter().map(|cause| format!("{}: {cause}", path.display())).collect();
    }

    fn read_package(&mut self, folder: &Path) {
        let path = folder.join("package.json");
        let Some(package) = read_json(&path) else { return };
        self.root = Some(folder.to_owned());
        self.package_problem = package.as_ref().err().map(|cause| format!("{}: {cause}", path.display()));
        let package = package.unwrap_or_default();
        self.module_type = match package["type"].as_str() {
            Some("module") => Some(ModuleType::Esm),
            Some("commonjs") => Some(ModuleType::CommonJs),
            _ => None,
        };
        self.node_version = package["engines"]["node"].as_str().and_then(NodeVersion::from_range).or(self.node_version);
    }
}

/// `None` if there is no such file.
pub(super) fn read_json(path: &Path) -> Option<Result<Value, String>> {
    Some(read(path)?.and_then(|text| serde_json::from_str(&text).map_err(|error| format!("not valid JSON: {error}"))))
}

fn read(path: &Path) -> Option<Result<String, String>> {
    // Opening a pipe of that name would block.
    match path.is_file().then(|| SourceText::read(path))? {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        read => Some(read.map(|source| source.text).map_err(|error| error.to_string())),
    }
}

fn parse_toml(text: &str) -> Result<Value, String> {
    toml::from_str(text).map_err(|error| {
        let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
        format!("not valid TOML: {} at line {line}", error.message().trim_end())
    })
}
