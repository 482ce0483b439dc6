//! `looplens check --fix`.

use std::fs;

use crate::check::OVERFLOW;
use crate::{Folder, repository};

impl Folder {
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

#[test]
fn a_fix_keeps_the_mark_and_line_ends_and_a_second_run_changes_nothing() {
    let sources = [
        ("a.js", format!("\u{feff}// 😀\n{OVERFLOW}{OVERFLOW}")),
        ("b.md", format!("\u{feff}```js\n{OVERFLOW}```\n").repeat(2).replace("\n\u{feff}", "\n")),
    ];
    for (name, text) in sources {
        let folder = Folder::with(&[(name, &text.replace('\n', "\r\n"))]);
        let first = folder.looplens(&["check", "--fix"]);
        assert_eq!((first.status, first.stderr.as_str()), (0, "Checked 1 file and fixed 1: no findings.\n"));
        let fixed = folder.read(name);
        assert!(fixed.starts_with(&text[..5]) && !fixed.replace("\r\n", "").contains('\n'), "{fixed:?}");
        assert_eq!(folder.looplens(&["check", "--fix"]).stderr, "Checked 1 file: no findings.\n");
        assert_eq!((folder.read(name), fs::read_dir(folder.path("")).unwrap().count()), (fixed, 1));
    }
}

/// `tests/rewrites/check.mjs` runs the results in real Node.
#[test]
fn of_the_programs_that_invite_a_harmful_fix_only_those_with_a_safe_one_change() {
    let folder = Folder::with(&[]);
    let paths = fs::read_dir(repository().join("tests/rewrites/fixtures/check-fix")).unwrap();
    for path in paths.map(|entry| entry.unwrap().path()) {
        folder.write(path.file_name().unwrap().to_str().unwrap(), &fs::read(&path).unwrap());
    }
    let expected = [
        ("drops-call.cjs", "{ await queue.flush(); await new Promise("),
        ("duplicate-const.mjs", "const result2 = await dir.size();"),
        ("key-changes.mjs", "const key = current, result = await size(n); totals[key] += result;"),
        ("must-fix-return.mjs", "return await save();"),
        ("must-fix-sum.mjs", "const result = await size(n); total += result;"),
        ("return-without-space.mjs", "return await (save());"),
    ];
    let report: serde_json::Value =
        serde_json::from_str(&folder.looplens(&["check", "--fix", "--format", "json"]).stdout).unwrap();
    let fixed = report["fixed"].as_array().unwrap().iter().map(|path| path.as_str().unwrap());
    assert_eq!(fixed.map(|path| path.trim_start_matches("./")).collect::<Vec<_>>(), expected.map(|(name, _)| name));
    for (name, code) in expected {
        assert!(folder.read(name).contains(code), "{}", folder.read(name));
    }
}

#[test]
fn an_unsafe_rewrite_needs_its_flag() {
    let endless = "setTimeout(() => console.log('a'), Infinity);\n";
    let folder = Folder::with(&[("a.js", endless)]);
    assert_eq!((folder.looplens(&["check", "--fix"]).status, folder.read("a.js").as_str()), (1, endless));
    folder.looplens(&["check", "--unsafe-fixes"]).assert_refused("--fix");
    assert_eq!(folder.looplens(&["check", "--fix", "--unsafe-fixes"]).status, 0);
    assert_ne!(folder.read("a.js"), endless);
}

#[test]
fn nothing_is_fixed_under_a_broken_configuration_or_in_a_read_only_file() {
    let folder = Folder::with(&[("a/a.js", OVERFLOW), ("a/looplens.toml", "ignore = ['*"), ("b.js", OVERFLOW)]);
    let mut permissions = folder.path("b.js").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("b.js"), permissions).unwrap();
    let outcome = folder.looplens(&["check", "--fix", "--format", "json"]);
    assert_eq!((outcome.status, outcome.places().len(), outcome.stderr.matches("not fixed").count()), (2, 2, 2));
    assert_eq!([folder.read("a/a.js"), folder.read("b.js")], [OVERFLOW; 2]);
}

#[cfg(unix)]
#[test]
fn a_fix_keeps_the_mode_and_goes_through_a_link_only_if_that_was_named() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("outside.js", OVERFLOW), ("src/empty.js", "")]);
    fs::set_permissions(folder.path("outside.js"), fs::Permissions::from_mode(0o750)).unwrap();
    symlink("../outside.js", folder.path("src/link.js")).unwrap();
    symlink("..", folder.path("src/loop")).unwrap();
    assert_eq!(folder.looplens(&["check", "--fix", "src"]).status, 1);
    assert_eq!(folder.read("outside.js"), OVERFLOW);
    assert_eq!(folder.looplens(&["check", "--fix", "src/link.js"]).status, 0);
    assert!(folder.path("src/link.js").is_symlink() && folder.read("outside.js") != OVERFLOW);
    assert_eq!(folder.path("outside.js").metadata().unwrap().permissions().mode() & 0o777, 0o750);
}
