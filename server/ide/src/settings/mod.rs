//! The user's settings. An editor sends them as JSON, and `looplens.toml` overrides them.

mod declared;
mod patterns;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use looplens_simulator::{DEFAULT_STALL_MS, Runtime};
use serde_json::Value;

use crate::Severity;
use declared::DECLARED;
pub(crate) use patterns::Patterns;

pub const MAX_STALL_MS: u32 = 1000;

#[derive(Clone, Debug)]
pub struct Settings {
    pub stall_ms: u32,
    pub hints: HintSettings,
    pub code_lens: bool,
    pub lens_on_every_function: bool,
    /// `None` turns a rule off.
    rules: BTreeMap<String, Option<Severity>>,
    ignore: Option<Patterns>,
    /// The first that matches wins.
    runtimes: Vec<RuntimeRule>,
}

#[derive(Clone, Copy, Debug)]
pub struct HintSettings {
    pub enabled: bool,
    pub without_scheduling: bool,
    pub queue_tags: bool,
}

/// A runtime as the user names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuntimeChoice {
    /// Go by the APIs that the program uses.
    Auto,
    /// Node, in the project's version.
    Node,
    Exactly(Runtime),
}

#[derive(Clone, Debug)]
struct RuntimeRule {
    /// `None` matches every file.
    files: Option<Patterns>,
    choice: RuntimeChoice,
    origin: Origin,
}

/// Where a setting was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Editor,
    /// The `looplens.toml` in this folder.
    File(PathBuf),
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            stall_ms: DEFAULT_STALL_MS,
            hints: HintSettings { enabled: true, without_scheduling: false, queue_tags: false },
            code_lens: true,
            lens_on_every_function: false,
            rules: BTreeMap::new(),
            ignore: None,
            runtimes: Vec::new(),
        }
    }
}

impl Settings {
    /// What becomes of a finding that its rule gave `severity`. `None` if the rule is off.
    pub fn level(&self, rule: &str, severity: Severity) -> Option<Severity> {
        self.rules.get(rule).copied().unwrap_or(Some(severity))
    }

    /// Overrides these settings with those in `given`. Gives a message for each bad one, which changes nothing.
    pub(crate) fn apply(&mut self, given: &Value, origin: &Origin) -> Vec<String> {
        // Editors keep settings of their own beside ours.
        let mut problems = if *origin == Origin::Editor { Vec::new() } else { unknown_keys(given, "") };
        for setting in DECLARED {
            let value = setting.key.split('.').try_fold(given, |group, name| group.get(name));
            if let Some(value) = value.filter(|value| !value.is_null())
                && let Err(cause) = (setting.apply)(self, value, origin)
            {
                problems.push(format!("`{}`: {cause}", setting.key));
            }
        }
        problems
    }

    pub(crate) fn ignores(&self, path: &Path, root: &Path) -> bool {
        self.ignore.as_ref().is_some_and(|patterns| patterns.matches(path, root))
    }

    /// `file` is a path and its root.
    pub(crate) fn runtime_for(&self, file: Option<(&Path, &Path)>) -> Option<(RuntimeChoice, &Origin)> {
        let matches = |patterns: &Patterns| file.is_some_and(|(path, root)| patterns.matches(path, root));
        let rule = self.runtimes.iter().find(|rule| rule.files.as_ref().is_none_or(matches))?;
        Some((rule.choice, &rule.origin))
    }
}

fn unknown_keys(group: &Value, prefix: &str) -> Vec<String> {
    let check = |(name, value): (&String, &Value)| {
        let (key, group) = (format!("{prefix}{name}"), format!("{prefix}{name}."));
        let member = DECLARED.iter().find(|setting| setting.key.starts_with(&group));
        match member {
            Some(_) if value.is_object() => unknown_keys(value, &group),
            Some(member) => vec![format!("`{key}` is a group of settings, such as `{}`", member.key)],
            None if !name.contains('.') && DECLARED.iter().any(|setting| setting.key == key) => Vec::new(),
            None => {
                let keys: Vec<&str> = DECLARED.iter().map(|setting| setting.key).collect();
                vec![format!("there is no setting `{key}`; the settings are {}", keys.join(", "))]
            }
        }
    };
    group.as_object().into_iter().flatten().flat_map(check).collect()
}

impl RuntimeChoice {
    pub const NAMES: [&str; 8] = ["auto", "node", "node26", "node24", "node22", "node20", "node10", "browser"];
}

impl FromStr for RuntimeChoice {
    type Err = String;

    fn from_str(name: &str) -> Result<RuntimeChoice, String> {
        match name {
            "auto" => Ok(RuntimeChoice::Auto),
            "node" => Ok(RuntimeChoice::Node),
            _ => name
                .parse()
                .map(RuntimeChoice::Exactly)
                .map_err(|()| format!("there is no runtime `{name}`; use one of {}", RuntimeChoice::NAMES.join(", "))),
        }
    }
}
