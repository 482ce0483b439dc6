//! `exit-before-flush`: `process.exit` while a write is still under way.

use looplens_analysis::{Queue, classify_all};
use looplens_simulator::{Ending, Entry, Options};
use looplens_syntax::{Field, Kind, Node, Program, Span};
use rustc_hash::FxHashMap;

use super::Rule;
use super::races::writes::{Write, WriteKind, started_before, started_beside, started_in, write_of};
use super::report::{mentions_any, note};
use crate::facts::calls::{called_function, callee_path, chain_end, is_console_call};
use crate::facts::flow::scope_of;
use crate::facts::reach::Reach;
use crate::places::site_of;
use crate::rewrite::{Draft, continuation, movable_statement};
use crate::{Finding, Fix, Safety, Severity, Subject};

pub static RULE: Rule = Rule { name: "exit-before-flush", docs: DOCS, check, fixes, has_safe_fixes: true };

const DOCS: &str = "\
The process exits while a write is still under way, so the data is lost.

`process.exit` waits for nothing: a file is left missing, empty or cut short. The same goes for a write that is started
in an `exit` listener.

```js
const fs = require('fs');
fs.writeFile('report.json', '{}', () => {});
process.exit(1);
```

It is a warning when nothing can finish the write between its start and the exit, or when a simulation exits with it
pending. It is an info for a socket, and for output of unknown size to `process.stdout`, which a full pipe cuts short.

**Rewrites**: set `process.exitCode` and let the program end, only where nothing follows or stays alive (safe when a
simulation shows that); or exit once the write has finished (unsafe, since other code can run meanwhile).

```js
const fs = require('fs');
fs.writeFile('report.json', '{}', () => {});
process.exitCode = 1;
```
";

struct Loss<'t> {
    /// `process.exit(…)`, the call of a helper that ends in it, or the call that adds an `exit` listener.
    exit: Node<'t>,
    write: Write<'t>,
}

/// How many exits of one function are looked at. Each costs the length of the function.
const MOST_EXITS: usize = 32;

fn losses(subject: &Subject) -> Vec<Loss<'_>> {
    let (program, mut found) = (&*subject.program, Vec::new());
    if !mentions_any(subject, &["exit"]) {
        return found;
    }
    let (mut unexplained, mut exits) = (Vec::new(), FxHashMap::default());
    let mut has_room = |exit| {
        let count = exits.entry(scope_of(exit).id()).or_insert(0);
        *count += 1;
        *count <= MOST_EXITS
    };
    for call in program.root().descendants().filter(|node| node.kind() == Kind::CallExpression) {
        let write = match callee_path(program, call).as_deref() {
            Some("process.exit") if has_room(call) => {
                started_before(program, call).or_else(|| started_beside(program, call)).or_else(|| {
                    unexplained.push(call);
                    None
                })
            }
            Some("process.on" | "process.once")
                if call.arguments().next().and_then(Node::string_value) == Some("exit") =>
            {
                let listener = continuation(program, call).and_then(|listener| program.function_of(listener));
                listener.and_then(|listener| started_in(program, listener)).filter(|write| write.kind.is_certain())
            }
            None if always_exits(program, call) && has_room(call) => started_before(program, call),
            _ => None,
        };
        found.extend(write.map(|write| Loss { exit: call, write }));
    }
    let mut simulated = simulated_losses(subject, &unexplained);
    simulated.retain(|loss| found.iter().all(|known| known.write.call != loss.write.call));
    found.extend(simulated);
    found
}

/// For a call of a helper such as `die`.
fn always_exits<'t>(program: &'t Program, call: Node<'t>) -> bool {
    let helper = called_function(program, call).filter(|helper| !helper.is_async());
    let last = helper.and_then(|it| it.field(Field::Body)).and_then(|body| match body.kind() {
        Kind::StatementBlock => body.children().last()?.of(Kind::ExpressionStatement)?.first_child(),
        _ => Some(body),
    });
    last.is_some_and(|last| is_exit(program, last))
}

fn is_exit(program: &Program, call: Node<'_>) -> bool {
    callee_path(program, call).as_deref() == Some("process.exit")
}

/// For exits that come from another callback than the write.
fn simulated_losses<'s>(subject: &'s Subject, exits: &[Node<'s>]) -> Vec<Loss<'s>> {
    let (program, reach) = (&subject.program, Reach::new(&subject.program));
    let runs = |call: Node<'s>| reach.roots(call).first().is_some_and(|root| root.function().is_none());
    let starts_write = |call: Node<'s>| write_of(program, call).is_some_and(|it| it.kind.is_certain()) && runs(call);
    if !exits.iter().any(|&exit| runs(exit)) || !program.root().descendants().any(starts_write) {
        return Vec::new();
    }
    // Without marks, runs that print the same are one order, whichever writes they finish.
    let options = Options { mark_steps: true, frugal: true, ..subject.options() };
    let Ok(prediction) = subject.predict(Entry::Program, options) else { return Vec::new() };
    let losses = prediction.orders.iter().filter_map(|order| {
        let Ending::Exited { site: Some(site), pending } = &order.ending else { return None };
        let exit = subject.node(*site).filter(|exit| exits.contains(exit) && !gives_up(*exit))?;
        let write = pending.iter().find_map(|&site| write_of(program, subject.node(site)?))?;
        Some(Loss { exit, write })
    });
    losses.collect()
}

/// An exit that reports a failure from a `catch` or an error test is meant to drop the work in hand.
fn gives_up(exit: Node<'_>) -> bool {
    let is_failure = exit.arguments().next().is_some_and(|code| code.text() != "0");
    is_failure
        && exit.ancestors().any(|outer| {
            matches!(outer.kind(), Kind::CatchClause | Kind::IfStatement)
                || outer.as_argument().and_then(Node::method_name) == Some("catch")
        })
}

fn check(subject: &Subject) -> Vec<Finding> {
    losses(subject).iter().map(|loss| report(subject, loss)).collect()
}

fn is_listener(loss: &Loss<'_>) -> bool {
    matches!(loss.exit.method_name(), Some("on" | "once"))
}

fn span_of(subject: &Subject, loss: &Loss<'_>) -> Span {
    subject.name_span(if is_listener(loss) { loss.write.start } else { loss.exit })
}

fn report(subject: &Subject, loss: &Loss<'_>) -> Finding {
    let [exit, write] = [loss.exit, loss.write.start].map(|call| subject.name_span(call));
    let (name, line) = (&subject.document.text[write], subject.line(loss.write.start));
    let message = match loss.write.kind {
        _ if is_listener(loss) => {
            format!("The process ends right after its `exit` listeners, so `{name}` never finishes.")
        }
        WriteKind::Output => format!("If the output of `{name}` on line {line} fills a pipe, this exit cuts it short."),
        WriteKind::Socket => format!("This may exit before `{name}` on line {line} has sent its data."),
        _ => format!("This exits before `{name}` on line {line} has finished, so what it writes can be lost."),
    };
    let other = if is_listener(loss) { note(exit, "The listener") } else { note(write, "The write that is cut off") };
    Finding {
        rule: RULE.name,
        severity: if loss.write.kind.is_certain() { Severity::Warning } else { Severity::Info },
        span: span_of(subject, loss),
        message,
        related: vec![other],
        steps: vec![
            note(write, "The write starts, and goes on in the background."),
            note(exit, "The process ends without waiting for it."),
        ],
    }
}

fn fixes(subject: &Subject, finding: &Finding) -> Vec<Fix> {
    let Some(loss) = losses(subject).into_iter().find(|loss| span_of(subject, loss) == finding.span) else {
        return Vec::new();
    };
    let synchronous = Draft::fix(subject, "Write synchronously", Safety::Unsafe, |draft| write_at_once(draft, &loss));
    if is_listener(&loss) {
        return synchronous.into_iter().collect();
    }
    let after =
        Draft::fix(subject, "Exit once the write has finished", Safety::Unsafe, |draft| exit_after(draft, &loss));
    [let_it_end(subject, &loss), after, synchronous].into_iter().flatten().collect()
}

fn let_it_end(subject: &Subject, loss: &Loss<'_>) -> Option<Fix> {
    let statement =
        loss.exit.parent()?.of(Kind::ExpressionStatement).filter(|_| is_exit(&subject.program, loss.exit))?;
    let inside = statement.and_ancestors().take_while(|outer| !outer.kind().is_function());
    let is_last = inside.into_iter().all(|outer| {
        let in_list = outer.parent().is_some_and(|it| matches!(it.kind(), Kind::StatementBlock | Kind::Program));
        let is_followed = in_list && outer.following().any(|next| next.kind() != Kind::FunctionDeclaration);
        !is_followed && !outer.kind().is_loop() && outer.kind() != Kind::SwitchBody
    });
    let stays_alive = classify_all(&subject.program).filter_map(|it| it.api).any(|api| {
        matches!(api.queue, Queue::Timer | Queue::Message)
            || (api.queue == Queue::Io && !api.name.starts_with("fs."))
            || api.name.contains("watch")
    });
    let mut fix = Draft::fix(subject, "Let the program end by itself", Safety::Unsafe, |draft| {
        match loss.exit.arguments().next() {
            Some(code) => {
                let process = draft.global("process", loss.exit);
                draft.replace(loss.exit, &format!("{process}.exitCode = {}", subject.source(code)));
            }
            None if movable_statement(loss.exit).is_some() && draft.comments_in(subject.span(statement)).is_empty() => {
                draft.cut(subject.program.node(statement.id()));
            }
            None => return None,
        }
        (is_last && !stays_alive).then_some(())
    })?;
    let before = subject.predict(Entry::Program, subject.options()).ok()?;
    let after = subject.with_edits(&fix.edits)?.predict(Entry::Program, subject.options()).ok()?;
    let exits_here =
        |ending: &Ending| matches!(ending, Ending::Exited { site, .. } if *site == Some(site_of(loss.exit)));
    let is_shown = before.is_complete() && after.is_complete() && before.orders.iter().all(|it| exits_here(&it.ending));
    if is_shown
        && after.orders.iter().all(|it| it.ending == Ending::Finished && it.exit_code == before.orders[0].exit_code)
    {
        fix.safety = Safety::Safe;
    } else if statement
        .enclosing_function()
        .is_some_and(|it| it.as_argument().or(it.as_callee()).is_none() && !it.is_async())
    {
        // Its callers count on it not returning.
        return None;
    }
    Some(fix)
}

fn exit_after<'s>(draft: &mut Draft<'s>, loss: &Loss<'s>) -> Option<()> {
    let (subject, start) = (draft.subject, loss.write.start);
    let (exit, work) = (loss.exit.parent()?.of(Kind::ExpressionStatement)?, chain_end(start));
    let started = work.parent()?.of(Kind::ExpressionStatement).filter(|it| it.parent() == exit.parent())?;
    let can_await = exit.enclosing_function().map_or(subject.program.has_module_syntax(), Node::is_async);
    if loss.write.kind == WriteKind::Promise && can_await {
        draft.before(work, "await ");
        return Some(());
    }
    // Anything after the exit would start to run.
    let is_last = |it: Node<'_>| it.following().all(|next| next.kind() == Kind::FunctionDeclaration);
    let is_tail =
        exit.and_ancestors().take_while(|it| !it.kind().is_function()).all(|it| it.role().is_some() || is_last(it));
    is_tail.then_some(())?;
    let has_callback = start.arguments().last().is_some_and(|last| subject.program.function_of(last).is_some());
    let call = format!("() => {}", subject.source(loss.exit));
    match loss.write.kind {
        WriteKind::Promise => draft.after(work, &format!(".then({call})")),
        _ if start != loss.write.call || start.method_name() == Some("pipe") || is_console_call(start) => return None,
        _ if has_callback => return draft.move_into(exit, start),
        _ => match start.arguments().last() {
            Some(last) => draft.after(last, &format!(", {call}")),
            None => draft.replace(start.field(Field::Arguments)?, &format!("({call})")),
        },
    }
    let has_comments = draft.cut(exit) != subject.source(exit);
    (!has_comments && started.following().next() == Some(exit)).then_some(())
}

/// For `fs.writeFile(…, callback)` where the callback does nothing, or only throws its error.
fn write_at_once<'s>(draft: &mut Draft<'s>, loss: &Loss<'s>) -> Option<()> {
    let call = Some(loss.write.call)
        .filter(|_| loss.write.kind == WriteKind::Callback && loss.write.call == loss.write.start)?;
    let [.., previous, callback] = call.arguments().collect::<Vec<_>>()[..] else { return None };
    let body = callback.field(Field::Body)?.of(Kind::StatementBlock)?;
    let only_throws = |it: Node<'_>| {
        it.field(Field::Alternative).is_none()
            && it
                .field(Field::Consequence)
                .is_some_and(|it| it.text().trim_start_matches(['{', ' ', '\n']).starts_with("throw "))
    };
    body.children().all(only_throws).then_some(())?;
    draft.after(call.callee()?.field(Field::Property)?, "Sync");
    let dropped = Span::new(draft.subject.span(previous).end, draft.subject.span(callback).end);
    draft.put_keeping_comments(dropped, "", draft.subject.indentation(call));
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::races::testing::check_fixtures;
    use crate::rules::testing::{check_all, check_fix, check_no_fix};

    #[test]
    fn an_exit_with_a_write_under_way_is_a_warning() {
        check_all(
            &RULE,
            &[
                "require('fs').appendFile('a', 'x', () => {}); /*warning*/process.exit();",
                "import { writeFile } from 'node:fs/promises'; export function f(bad) { writeFile('a', 'x'); if (bad) /*warning*/process.exit(1); }",
                "const log = require('fs').createWriteStream('a'); process.on('SIGINT', () => { log.end('bye'); /*warning*/process.exit(); });",
                "const fs = require('fs'); fs.createReadStream('a').pipe(fs.createWriteStream('b')); /*warning*/process.exit();",
                "const fs = require('fs/promises'); async function save() { await fs.writeFile('a', 'x'); } save(); /*warning*/process.exit();",
                "const fs = require('fs'); names.forEach((name) => fs.writeFile(name, 'x', done)); /*warning*/process.exit();",
                "const fs = require('fs'); process.on('exit', () => { /*warning*/fs.writeFile('a', 'x', () => {}); });",
                "const fs = require('fs'); fs.writeFile('a', 'x', () => {}); Promise.resolve().then(() => /*warning*/process.exit());",
                "const fs = require('fs'); exports.f = () => { fs.writeFile('a', 'x', done); fs.writeFile('b', 'x', () => /*warning*/process.exit()); };",
                "const fs = require('fs'); ['a', 'b'].forEach((name, n) => fs.writeFile(name, 'x', () => n === 1 && /*warning*/process.exit()));",
                "function die() { process.exit(1); } require('fs').writeFile('a', 'x', () => {}); /*warning*/die();",
                "process.stdout.write(JSON.stringify(rows)); /*info*/process.exit();",
            ],
        );
    }

    #[test]
    fn finished_writes_and_short_messages_are_quiet() {
        check_all(
            &RULE,
            &[
                "console.error('usage: ' + name); process.stdout.write('bye'); process.exit(2);",
                "const fs = require('fs'); fs.writeFileSync('a', 'x'); fs.readFile('b', () => {}); process.exit();",
                "require('fs').writeFile('a', 'x', () => process.exit());",
                "const fs = require('fs'); let n = 2; for (const name of ['a', 'b']) fs.writeFile(name, 'x', () => --n || process.exit());",
                "import fs from 'fs/promises'; await fs.writeFile('a', 'x'); process.exit();",
                "import fs from 'fs/promises'; const done = fs.writeFile('a', 'x'); await done; process.exit();",
                "const fs = require('fs'); exports.f = (ok) => { if (ok) { fs.writeFile('a', 'x', done); return; } process.exit(1); };",
                "const fs = require('fs'); if (ok) fs.writeFile('a', 'x', done); else process.exit(1);",
                "const fs = require('fs'); exports.f = (ok) => { if (ok) fs.writeFile('a', 'x', done); if (!ok) process.exit(1); };",
                "const log = require('fs').createWriteStream('a'); log.write('x'); log.end(() => process.exit());",
            ],
        );
    }

    #[test]
    fn rewrites_match_the_fixtures() {
        check_fixtures(&RULE);
    }

    #[test]
    fn the_exit_code_is_only_set_where_the_program_then_ends() {
        let write = "require('fs').writeFile('a', 'x', () => console.log('saved'));\n";
        check_fix(&RULE, Safety::Safe, &format!("{write}process.exit(1);"), &format!("{write}process.exitCode = 1;"));
        check_no_fix(&RULE, &format!("{write}if (bad) process.exit(1);\nconsole.log('going on');"));
    }
}
