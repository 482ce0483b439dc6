//! A program predicts the same orders as JavaScript, as TypeScript and as a Markdown fence.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use looplens_syntax::{Document, Field, Kind, Language, Node};
use serde_json::Value;

fn folder(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn run(file: &Path, runtime: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_looplens"));
    let output = command.arg("run").arg(file).args(["--runtime", runtime, "--format", "json"]).output().unwrap();
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{file:?}: {}", String::from_utf8_lossy(&output.stderr)))
}

/// Whether it is complete, and each order's output, exit code and print sites. `lines_above` is what the wrapping adds.
fn orders(prediction: &Value, lines_above: u64) -> (bool, BTreeSet<String>) {
    let order = |order: &Value| {
        let prints = order["prints"].as_array().unwrap().iter().filter(|print| print["stream"] == "stdout");
        let sites: Vec<_> =
            prints.map(|it| (it["line"].as_u64().unwrap() - lines_above, it["queue"].as_str())).collect();
        // A function's source, if printed, has blanks where its types were, as in Node.
        format!("{} {} {sites:?}", order["stdout"].to_string().replace(' ', ""), order["exit_code"])
    };
    (prediction["complete"] == true, prediction["orders"].as_array().unwrap().iter().map(order).collect())
}

/// The type syntax that can follow `node`.
fn type_after(node: Node<'_>) -> Option<&'static str> {
    let parent = node.parent()?;
    let is_parameter = |node: Node<'_>| node.parent().is_some_and(|it| it.kind() == Kind::FormalParameters);
    let is_plain_function =
        || parent.token("set").is_none() && parent.field(Field::Name).is_none_or(|it| it.text() != "constructor");
    match (parent.kind(), node.role()) {
        (Kind::VariableDeclarator, Some(Field::Name)) => Some(": Map<string, () => void> | any"),
        (Kind::FormalParameters, _) if node.kind() != Kind::AssignmentPattern => Some(": any"),
        (Kind::AssignmentPattern, Some(Field::Left)) if is_parameter(parent) => Some(": { a?: 1 }"),
        (_, Some(Field::Parameters)) if is_plain_function() => Some(": Promise<any>"),
        (Kind::FunctionDeclaration | Kind::ClassDeclaration, Some(Field::Name)) => Some("<T extends object = {}>"),
        (Kind::NewExpression, Some(Field::Constructor)) => Some("<void>"),
        (Kind::MemberExpression, Some(Field::Object)) if node.kind() == Kind::CallExpression => Some("!"),
        (Kind::Arguments, _) if node.kind().is_primitive_literal() => Some(" as any"),
        _ => None,
    }
}

fn with_types(javascript: &str) -> String {
    let document = Document::parse(javascript.to_owned(), Language::JavaScript, None);
    let nodes = document.programs[0].root().descendants();
    let types: BTreeMap<usize, &str> = nodes.filter_map(|node| Some((node.span().end, type_after(node)?))).collect();
    let mut typescript = format!("{javascript}\ninterface Added<T> {{ value: T }}\n");
    for (&offset, written) in types.iter().rev() {
        typescript.insert_str(offset, written);
    }
    typescript
}

/// Calls `check` with each script among the cases as a file of its own, its text, a runtime and the orders that it has there.
fn for_each_case(check: impl Fn(&Path, &str, &str, (bool, BTreeSet<String>))) {
    let cases = folder("../../tests/conformance/cases");
    let recorded: BTreeMap<String, BTreeMap<String, Value>> =
        serde_json::from_slice(&fs::read(cases.join("recorded.json")).unwrap()).unwrap();
    let scratch = tempfile::tempdir().unwrap();
    for (name, runtimes) in recorded.iter().filter(|(name, _)| !name.ends_with(".html")) {
        let text = fs::read_to_string(cases.join(name)).unwrap();
        let file = scratch.path().join(Path::new(name).file_name().unwrap());
        fs::write(&file, &text).unwrap();
        for runtime in runtimes.keys() {
            check(&file, &text, runtime, orders(&run(&file, runtime), 0));
        }
    }
    assert!(!recorded.is_empty());
}

fn is_module(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "mjs")
}

#[test]
fn types_change_no_order() {
    for_each_case(|file, text, runtime, expected| {
        let typed = file.with_extension(if is_module(file) { "mts" } else { "ts" });
        fs::write(&typed, with_types(text)).unwrap();
        assert_eq!(orders(&run(&typed, runtime), 0), expected, "{typed:?} {runtime}");
    });
}

#[test]
fn a_fence_changes_no_order() {
    for_each_case(|file, text, runtime, expected| {
        let page = file.with_extension("md");
        let fence = format!("````{} live\n{text}````", if is_module(file) { "mjs" } else { "js" });
        fs::write(&page, format!("# Puzzle\r\n> {}", fence.replace('\n', "\r\n> "))).unwrap();
        let fenced = orders(&run(&page, runtime)[0], 2);
        // A fence has no file of its own to read, and a read that may fail can only add orders.
        let reads_itself = ["__filename", "import.meta"].iter().any(|name| text.contains(name));
        assert!(
            fenced == expected || (reads_itself && fenced.1.is_superset(&expected.1)),
            "{page:?} {runtime}\n{fenced:?}\n{expected:?}"
        );
    });
}

/// Each `.stdout` file is what Node printed for tsc's output, with the target ES2022.
#[test]
fn lowered_typescript_prints_what_tsc_output_prints() {
    for name in ["classes", "enums", "namespaces"] {
        let file = folder("tests/fixtures/typescript").join(name);
        let prediction = run(&file.with_extension("ts"), "node26");
        let expected = fs::read_to_string(file.with_extension("stdout")).unwrap();
        assert_eq!(prediction["complete"], true, "{name}: {}", prediction["caveats"]);
        assert_eq!(prediction["orders"][0]["stdout"], expected, "{name}");
    }
}
