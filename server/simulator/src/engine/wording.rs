//! V8's words for the errors that name a piece of the program. Those that do not are in `prelude/language/wording.js`.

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
        "must be called with new" if ["Map", "Set", "WeakMap", "WeakSet"].contains(&node.callee()?.text()) => {
            Some(format!("Constructor {} requires 'new'", node.callee()?.text()))
        }
        "no resolver" if node.kind() == Kind::NewExpression && node.callee()?.text() == "Promise" => {
            let resolver = node.arguments().next().map_or(Some("undefined".to_owned()), literal_text)?;
            Some(format!("Promise resolver {resolver} is not a function"))
        }
        _ if is_iteration => not_iterable(node, message == "value is not iterable"),
        _ => None,
    }
}

/// `has_value` is false if the value was `null` or `undefined`.
fn not_iterable(node: Node<'_>, has_value: bool) -> Option<String> {
    // An array pattern that has no site of its own may be what failed.
    let has_site = |pattern: Node<'_>| {
        pattern.parent().is_some_and(|it| it.kind() == Kind::VariableDeclarator && it.field(Field::Value).is_some())
    };
    let mut patterns = node.and_ancestors().last()?.descendants().filter(|it| it.kind() == Kind::ArrayPattern);
    if !patterns.all(has_site) {
        return None;
    }
    let user = node.parent()?;
    let is_taken_apart = matches!(user.kind(), Kind::ForInStatement | Kind::SpreadElement)
        || (user.kind() == Kind::VariableDeclarator && user.first_child()?.kind() == Kind::ArrayPattern);
    if node.arguments().any(|it| it.kind() == Kind::SpreadElement) {
        let is_certain = has_value && !is_taken_apart;
        return is_certain.then(|| "Spread syntax requires ...iterable[Symbol.iterator] to be a function".to_owned());
    }
    if !is_taken_apart || user.parent()?.kind() == Kind::Arguments {
        return None;
    }
    let iterable = if user.awaits() { "async iterable" } else { "iterable" };
    let text = match node.kind() {
        Kind::CallExpression => {
            return Some(format!(
                "{} is not a function or its return value is not {iterable}",
                call_text(node.callee()?)?
            ));
        }
        Kind::Identifier => call_text(node)?,
        Kind::Object if node.first_child().is_none() => call_text(node)?,
        kind if kind.is_member() && user.kind() != Kind::VariableDeclarator => call_text(node)?,
        _ => literal_text(node)?,
    };
    Some(format!("{text} is not {iterable}"))
}

/// For errors of operators, which have no site: `node` is anywhere in the statement that failed.
pub fn in_statement(message: &str, node: Node<'_>) -> Option<String> {
    let is_simple = |it: &Node<'_>| matches!(it.kind(), Kind::ExpressionStatement | Kind::ReturnStatement);
    let statement = node.and_ancestors().take_while(|it| !it.kind().is_function()).find(is_simple)?;
    let only = |is_wanted: fn(&Node<'_>) -> bool| {
        let mut found = statement.own_descendants().filter(is_wanted);
        found.next().filter(|_| found.next().is_none())
    };
    match message {
        "object is not extensible" => {
            let key = only(|it| it.kind() == Kind::AssignmentExpression)?.first_child()?.property_name()?;
            Some(format!("Cannot add property {key}, object is not extensible"))
        }
        "invalid 'in' operand" => {
            let test = only(|it| it.kind() == Kind::BinaryExpression && it.operator() == Some("in"))?;
            let [key, value] = [Field::Left, Field::Right].map(|side| {
                let operand = test.field(side)?;
                operand.string_value().map(str::to_owned).or_else(|| literal_text(operand))
            });
            Some(format!("Cannot use 'in' operator to search for '{}' in {}", key?, value?))
        }
        "Cannot convert undefined or null to object" => {
            only(|it| it.kind() == Kind::UnaryExpression && it.operator() == Some("delete")).map(|_| message.to_owned())
        }
        _ => None,
    }
}

fn literal_text(node: Node<'_>) -> Option<String> {
    matches!(node.kind(), Kind::Number | Kind::Null | Kind::Undefined | Kind::True | Kind::False)
        .then(|| call_text(node))?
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
