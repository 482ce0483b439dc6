//! The Node version that a project asks for, and the profile that stands for it.

use looplens_simulator::Runtime;

/// The long-term releases, from Node 4 in steps of two.
const CODE_NAMES: [&str; 11] =
    ["argon", "boron", "carbon", "dubnium", "erbium", "fermium", "gallium", "hydrogen", "iron", "jod", "krypton"];

/// From this version on, microtasks run between timers.
const FIRST_MODERN: u32 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeVersion {
    pub major: u32,
    /// Where it is stated.
    pub source: &'static str,
}

impl NodeVersion {
    /// From the text of a version file: `v20.1.0`, `22` or `lts/iron`. An alias such as `stable` names none.
    pub fn pinned(text: &str, source: &'static str) -> Option<NodeVersion> {
        let uncommented = text.split(['\n', '\r']).filter_map(|line| line.split('#').next());
        let line = uncommented.map(str::trim).find(|line| !line.is_empty())?;
        let major = match line.strip_prefix("lts/") {
            Some(name) => 4 + 2 * CODE_NAMES.iter().position(|known| name.eq_ignore_ascii_case(known))? as u32,
            None => {
                let version = line.trim_start_matches("node").trim_start_matches(|it: char| it.is_ascii_punctuation());
                first_number(version)
                    .filter(|_| !version.trim_start_matches(['v', 'V']).starts_with(char::is_alphabetic))?
            }
        };
        Some(NodeVersion { major, source })
    }

    /// The oldest version that a range allows. `>=8` does not mean that anyone runs Node 8, so a range that also allows
    /// modern versions gives the oldest modern profile.
    pub fn from_range(range: &str) -> Option<NodeVersion> {
        let alternatives = || range.split("||").filter_map(bounds);
        let (oldest, newest) = (alternatives().map(|it| it.0).min()?, alternatives().map(|it| it.1).max()?);
        let major = if oldest < FIRST_MODERN && newest >= FIRST_MODERN { newest.min(20) } else { oldest };
        Some(NodeVersion { major, source: "engines in package.json" })
    }

    pub fn runtime(self) -> Runtime {
        let major = if self.major >= FIRST_MODERN { self.major.max(20) } else { self.major };
        let is_at_most = |runtime: &Runtime| runtime.node_version().is_some_and(|version| version <= major);
        Runtime::ALL.into_iter().find(is_at_most).unwrap_or(Runtime::Node10)
    }
}

/// The oldest and newest major versions of a range without `||`.
fn bounds(range: &str) -> Option<(u32, u32)> {
    let first = first_number(range)?;
    let oldest = if range.trim_start().starts_with('<') { 0 } else { first };
    let newest = match (range.split_once('<'), range.split_once(" - ")) {
        (Some((_, limit)), _) => first_number(limit)?.saturating_sub((!limit.starts_with('=')).into()),
        (_, Some((_, limit))) => first_number(limit)?,
        _ if range.contains('>') => u32::MAX,
        _ => first,
    };
    Some((oldest, newest))
}

pub(super) fn first_number(text: &str) -> Option<u32> {
    text.split(|character: char| !character.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn profile(version: Option<NodeVersion>) -> Option<u32> {
        version?.runtime().node_version()
    }

    #[test]
    fn a_pinned_version_takes_the_profile_below_it() {
        let cases = [("v22.3.0\r\n", 22), ("23", 22), ("30", 26), ("12", 20), ("8", 10), ("# LTS\rlts/Iron # old", 20)];
        for (text, expected) in cases {
            assert_eq!(profile(NodeVersion::pinned(text, ".nvmrc")), Some(expected), "{text}");
        }
        assert_eq!(["lts/*", "node", "", "my-app2"].map(|text| NodeVersion::pinned(text, ".nvmrc")), [None; 4]);
    }

    #[test]
    fn a_range_gives_node_10_only_if_it_allows_nothing_modern() {
        let cases = [
            (">=22.1", 22),
            ("^24 || ^22", 22),
            (">= 8", 20),
            ("10.x", 10),
            (">=8 <11", 10),
            ("10 || 12", 20),
            ("<23", 20),
        ];
        for (range, expected) in cases {
            assert_eq!(profile(NodeVersion::from_range(range)), Some(expected), "{range}");
        }
        assert_eq!(NodeVersion::from_range("*"), None);
    }
}
