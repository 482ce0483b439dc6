//! Pages and their inline scripts.

use looplens_syntax::{Language, ModuleType, PageNode};

use crate::parse;

#[test]
fn a_page_has_its_elements_text_and_scripts() {
    let text = "<!doctype html><DIV id=a title='&lt;&#233;' hidden>1 &amp; <!-- c --><br>2</DIV><script>a()</script>";
    let document = parse(text, Language::Html);
    let attributes = [("id", "a"), ("title", "<é"), ("hidden", "")].map(|(name, value)| (name.into(), value.into()));
    let expected = [
        PageNode::Element { parent: -1, tag: "div".into(), attributes: attributes.into() },
        PageNode::Text { parent: 0, text: "1 & ".into() },
        PageNode::Element { parent: 0, tag: "br".into(), attributes: Vec::new() },
        PageNode::Text { parent: 0, text: "2".into() },
        PageNode::Script { parent: -1, script: 0 },
    ];
    assert_eq!(document.programs[0].page.as_ref().unwrap().nodes, expected);
}

#[test]
fn only_inline_javascript_is_in_the_program() {
    let text = "<p>a < b<script>one // c</script><script src=a.js>no</script><script type=importmap>{}</script>
        <!-- <script>no</script> --><template><script>no</script></template><script nomodule>no</script>
        <div><SCRIPT type=module>(two)('&amp;')</SCRIPT>";
    let document = parse(text, Language::Html);
    let program = &document.programs[0];
    let page = program.page.as_ref().unwrap();
    let scripts: Vec<_> = page.scripts.iter().map(|it| (&program.tree.text()[it.span], it.module_type)).collect();
    assert_eq!(scripts, [("one // c", ModuleType::CommonJs), ("(two)('&amp;')", ModuleType::Esm)]);
    assert_eq!(page.external_scripts.iter().map(|&span| &text[span]).collect::<Vec<_>>(), ["<script src=a.js>"]);
    let calls = program.root().descendants().filter(|node| node.kind().is_call());
    assert_eq!(calls.map(|call| &text[program.span_of(call)]).collect::<Vec<_>>(), ["(two)('&amp;')"]);
    assert_eq!(program.error, None);
    assert!(parse("<p><script src=a.js></script>", Language::Html).programs.is_empty());
}

#[test]
fn a_script_cannot_end_in_the_next_one() {
    for (first, second) in [("if (a)", "b"), ("/*", "*/"), ("a = `", "`"), ("a =", "b"), ("{", "}")] {
        let document = parse(&format!("<script>{first}</script><script>{second}</script>"), Language::Html);
        assert!(document.programs[0].error.is_some(), "{first}");
    }
}
