//! V8's words for the errors that name a piece of the program. Those that do not are in `prelude/language/errors.js`.

use looplens_syntax::{Field, Kind, Node};

/// `node` is the call, or the value being taken apart, that was running when QuickJS threw `message`.
pub fn in_v8(message: &str, node: Node<'_>) -> Option<String> {
    let is_iteration =
        message == "value is not iterable" || message.starts_with("cannot read property 'Symbol.iterator'");
    match message {
        "not a function" | "not a constructor" if node.kind().is_call() => {
            let what = if node.kind() == Kind::NewExpression { "constructor" } else { "function" };
            Some(format!("{} is not a {what}", call_text(node.callee()?)?))
        }
        "class constructors must be invoked with 'new'" => {
            let name = node.callee()?.of(Kind::Identifier)?.text();
            Some(format!("Class constructor {name} cannot be invoked without 'new'"))
        }
        _ if is_iteration && (node.kind() == Kind::Identifier || node.kind().is_member()) => {
            let user = node.parent().filter(|it| it.parent().is_none_or(|list| list.kind() != Kind::Arguments))?;
            let is_plain = user.kind() != Kind::VariableDeclarator || node.kind() == Kind::Identifier;
            is_plain.then_some(format!(
                "{} is not {}iterable",
                call_text(node)?,
                if user.awaits() { "async " } else { "" }
            ))
        }
        _ => None,
    }
}

/// For a declarator's value that was `null` or `undefined`.
pub fn destructuring(node: Node<'_>, is_null: bool) -> Option<String> {
    let pattern = node.as_field_of(Kind::VariableDeclarator, Field::Value)?.first_child()?.of(Kind::ObjectPattern)?;
    let first = pattern.first_child()?;
    let key = first
        .of(Kind::ShorthandPropertyIdentifierPattern)
        .or_else(|| first.field(Field::Key)?.of(Kind::PropertyIdentifier))?;
    let value = if is_null { "null" } else { "undefined" };
    Some(format!("Cannot destructure property '{}' of '{}' as it is {value}.", key.text(), call_text(node)?))
}

/// An expression as V8 spells it in a message.
fn call_text(node: Node<'_>) -> Option<String> {
    let node = node.without_parentheses();
    let object = || call_text(node.field(Field::Object)?);
    let chain = if node.field(Field::OptionalChain).is_some() { "?" } else { "" };
    Some(match node.kind() {
        Kind::Identifier | Kind::This | Kind::Null | Kind::Undefined | Kind::True | Kind::False => {
            node.text().to_owned()
        }
        Kind::Number => node.text().parse::<u32>().ok()?.to_string(),
        Kind::String => format!("\"{}\"", node.string_value()?),
        Kind::Object => format!("{{{}}}", "(intermediate value)".repeat(node.children().count())),
        Kind::Array => format!("[{}]", node.children().map(call_text).collect::<Option<Vec<_>>>()?.join(",")),
        Kind::CallExpression => format!("{}(...)", call_text(node.callee()?)?),
        Kind::NewExpression | Kind::AwaitExpression | Kind::Super | Kind::ArrowFunction | Kind::FunctionExpression => {
            "(intermediate value)".to_owned()
        }
        kind if kind.is_member() => match node.property_name() {
            Some(name) => format!("{}{chain}.{name}", object()?),
            None => format!("{}[{}]", object().filter(|_| chain.is_empty())?, call_text(node.field(Field::Index)?)?),
        },
        _ => return None,
    })
}
