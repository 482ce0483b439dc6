//! Holds the classifier against the snippets in `grammar-tests/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use looplens_analysis::{Host, classify_all, host_of, schedules};
use looplens_syntax::{Document, Field, Language};

fn classes(document: &Document) -> BTreeMap<u32, String> {
    let program = &document.programs[0];
    let mut found: Vec<(usize, String)> = classify_all(program)
        .map(|it| {
            let method = it.node.callee().and_then(|callee| callee.field(Field::Property));
            let start = match (method, it.node.callee()) {
                (Some(name), _) => name.span().start,
                (_, Some(callee)) if callee.kind().is_call() => callee.span().end,
                _ => it.node.span().start,
            };
            let class =
                format!("{} {}", it.queue.map_or("unknown", |queue| queue.name()), it.api.map_or("", |api| api.name));
            (program.map.original_offset(start), class.trim_end().to_owned())
        })
        .collect();
    found.sort();
    let mut lines = BTreeMap::<u32, Vec<String>>::new();
    for (offset, class) in found {
        lines.entry(document.line_number(offset)).or_default().push(class);
    }
    lines.into_iter().map(|(line, classes)| (line, classes.join("; "))).collect()
}

#[test]
fn snippets_have_their_expected_classes() {
    let mut checked = 0;
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../grammar-tests")).unwrap() {
        let path = entry.unwrap().path();
        let language = Language::from_path(&path).unwrap();
        if language == Language::Markdown {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let expected: BTreeMap<u32, String> = (1..)
            .zip(text.lines())
            .filter_map(|(line, code)| Some((line, code.split_once("// => ")?.1.into())))
            .collect();
        let hosts = [("// host: node", Host::Node), ("// host: browser", Host::Browser)];
        let host = hosts.into_iter().find(|(comment, _)| text.contains(comment)).map(|(_, host)| host);

        for saved in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let document = Document::parse(saved, language, None);
            let program = &document.programs[0];
            assert_eq!(classes(&document), expected, "{path:?}");
            assert_eq!(host_of(program).map(|(host, _)| host), host, "{path:?}");
            assert_eq!(program.error.is_some(), text.contains("// has a syntax error"), "{path:?} {:?}", program.error);
            assert_eq!(schedules(program), !text.contains("// schedules nothing"), "{path:?}");
        }
        checked += 1;
    }
    assert!(checked > 0);
}
