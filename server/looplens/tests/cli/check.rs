//! `looplens check`: which files it takes, its formats and its exit status.

use serde_json::{Value, json};

use crate::{Folder, Outcome};

pub const OVERFLOW: &str = "setTimeout(() => console.log('up'), 2 ** 32);\n";

impl Outcome {
    /// As `path:line:column`.
    pub fn places(&self) -> Vec<String> {
        let report: Value = serde_json::from_str(&self.stdout).unwrap();
        let place = |it: &Value| format!("{}:{}:{}", it["path"].as_str().unwrap(), it["line"], it["column"]);
        report["findings"].as_array().unwrap().iter().map(place).collect()
    }
}

#[test]
fn a_walk_takes_every_language_and_leaves_out_what_is_ignored() {
    let (fence, page) =
        (format!("# A\n\n```js\n{OVERFLOW}```\n\n```js\nf(...\n```\n"), format!("<script>\n{OVERFLOW}</script>"));
    let folder = Folder::with(&[("b.md", &fence), ("c.html", &page), (".gitignore", "dist/\n")]);
    folder.write("looplens.toml", b"ignore = ['vendor/**']\n");
    for name in ["a.js", "src/é x.ts", "dist/a.js", "vendor/a.js", "src/node_modules/p/a.js", "a.min.js", "a.txt"] {
        folder.write(name, OVERFLOW.as_bytes());
    }
    let outcome = folder.looplens(&["check", "--format", "json", ".", "src", "a.js"]);
    assert_eq!(outcome.places(), ["a.js:1:37", "b.md:4:37", "c.html:2:37", "src/é x.ts:1:37"]);
    assert_eq!((outcome.status, outcome.stderr.as_str()), (1, ""));

    let named = folder.looplens(&["check", "--format", "json", "dist/a.js", "vendor/a.js", "src/node_modules/p"]);
    assert_eq!(named.places(), ["dist/a.js:1:37", "src/node_modules/p/a.js:1:37"]);
    assert!(named.stderr.starts_with("skipped: vendor/a.js: "), "{}", named.stderr);
}

#[test]
fn only_a_warning_or_an_error_fails_the_run() {
    for (level, status, summary) in [("error", 1, "1 error"), ("info", 0, "1 info"), ("off", 0, "no findings")] {
        let settings = format!("rules.delay-overflow = '{level}'");
        let outcome = Folder::with(&[("a.js", OVERFLOW), ("looplens.toml", &settings)]).looplens(&["check"]);
        assert_eq!(outcome.status, status);
        assert!(outcome.stderr.starts_with(&format!("Checked 1 file: {summary}.")), "{}", outcome.stderr);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_the_rest_are_checked() {
    let folder = Folder::with(&[("a.js", OVERFLOW)]);
    folder.write("latin.js", b"// caf\xe9\n");
    let outcome = folder.looplens(&["check", "--format", "json", ".", "missing.js"]);
    assert_eq!((outcome.status, outcome.places()), (2, vec!["a.js:1:37".to_owned()]));
    for cause in ["error: latin.js: line 1 is not UTF-8", "error: missing.js: "] {
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
}

#[test]
fn a_file_that_is_unsuitable_fails_the_run_only_if_it_was_named() {
    let folder = Folder::with(&[("half.js", "\nconst a = (;"), ("bundle.js", &"let a;".repeat(900_000))]);
    let walked = folder.looplens(&["check"]);
    assert_eq!((walked.status, walked.stderr.matches("skipped: ").count()), (0, 2));
    folder.looplens(&["check", "half.js"]).assert_refused("error: half.js: line 2: ");
    folder.looplens(&["check", "bundle.js"]).assert_refused("larger than");
}

#[test]
fn a_broken_configuration_is_named_once() {
    let outcome = Folder::with(&[("a.js", ""), ("b.js", ""), ("looplens.toml", "ignore = ")]).looplens(&["check"]);
    assert_eq!((outcome.status, outcome.stderr.matches("looplens.toml: not valid TOML").count()), (2, 1));
}

#[test]
fn every_format_gives_the_same_place_after_a_mark_an_emoji_and_crlf() {
    let folder = Folder::with(&[("a b,c.js", &format!("\u{feff}//\r\n/*😀*/\t{OVERFLOW}"))]);
    let check = |format| folder.looplens(&["check", "--format", format]);
    assert_eq!(check("json").places(), ["a b,c.js:2:43"]);
    let annotation = "::warning file=a b%2Cc.js,line=2,col=43,endColumn=49,title=looplens delay-overflow::";
    assert!(check("github").stdout.starts_with(annotation));

    let sarif: Value = serde_json::from_str(&check("sarif").stdout).unwrap();
    let region = json!({ "startLine": 2, "startColumn": 43, "endLine": 2, "endColumn": 50 });
    let expected = json!({ "artifactLocation": { "uri": "a%20b%2Cc.js" }, "region": region });
    assert_eq!(sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"], expected);

    let text = check("text").stdout;
    let lines: Vec<&str> = text.lines().collect();
    assert!(lines[0].starts_with("warning[delay-overflow]: "), "{text}");
    assert_eq!(lines[1].trim(), "--> a b,c.js:2:43");
    // The emoji is one character and two cells.
    assert_eq!(lines[4].find("^^^^^^^"), Some(lines[3].split("2 ** 32").next().unwrap().chars().count() + 1));
}

#[cfg(unix)]
#[test]
fn the_users_text_stays_text_in_every_format() {
    let hostile = "\x1b[2J\u{9b}1m ##[error]a %0A::error::b";
    let race =
        format!("setTimeout(() => console.log('{hostile}\\n::error::c'));\nsetImmediate(() => console.log());\n");
    let folder = Folder::with(&[("a\n::error::d\x1b[2J.js", &format!("/*{hostile}*/{OVERFLOW}")), ("race.js", &race)]);
    folder.write("\n::error::e.js", b"\xff");
    for format in ["text", "json", "github", "sarif"] {
        let mut command = crate::command(&folder.path(""), &["check", "--format", format]);
        command.env("CLICOLOR_FORCE", "1");
        let Outcome { stdout, stderr, .. } = crate::finish(command, "");
        assert!(stdout.contains("delay-overflow") && stdout.contains("race.js"), "{stdout}");
        for line in stdout.lines().chain(stderr.lines()) {
            assert!(!["\x1b[2J", "\u{9b}", "##["].iter().any(|it| line.contains(it)), "{format}: {line:?}");
            assert!(format != "github" || !line.contains("%0A::"), "{line:?}");
            assert!(!line.trim_start().starts_with("::error"), "{format}: {line:?}");
        }
    }
}
