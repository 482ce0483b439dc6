//! Times `Document::parse` on 5,000 lines: fresh, and after a one-character edit in the middle.

use std::io::{self, Write};
use std::time::Duration;

use cpu_time::ThreadTime;
use looplens_syntax::{Document, Language, Scopes};

const LINES: usize = 5000;
const RUNS: usize = 21;

/// Ten lines. `«…»` marks the types.
const UNIT: &str = "\
// Loads one page and tells the listeners.
export async function load#(source«: Source», options«: Options» = {})«: Promise<Row[]>» {
  const { limit = 20, signal } = options;
  const rows«: Row[]» = await source.query('rows', { limit, signal });
  for (const row of rows) {
    if (row.size > limit) setTimeout(() => source.emit(`large ${row.id}`, row), 0);
  }
  return rows.filter((row«: Row») => row.ready).map((row) => ({ ...row, page: # }));
}

";

fn text(language: Language) -> String {
    let parts = UNIT.split(['«', '»']);
    let unit: String = parts.step_by(if language == Language::TypeScript { 1 } else { 2 }).collect();
    let unit = if language == Language::Markdown { format!("```js\n{}\n```\n", unit.trim_end()) } else { unit };
    (0..LINES / unit.lines().count()).map(|number| unit.replace('#', &number.to_string())).collect()
}

fn median<T>(mut work: impl FnMut() -> T) -> Duration {
    let mut time = |_| {
        let start = ThreadTime::now();
        drop(work());
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..RUNS).map(&mut time).collect();
    times.sort();
    times[RUNS / 2]
}

fn main() -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(
        out,
        "| Language | Fresh | Edit | Edit that breaks the syntax | Scopes alone |\n| --- | --- | --- | --- | --- |"
    )?;
    for language in [Language::JavaScript, Language::TypeScript, Language::Markdown] {
        let text = text(language);
        let document = Document::parse(text.clone(), language, None);
        let edit = |typed: &str| {
            let edited = text.replacen("page: 200", &format!("page: 200{typed}"), 1);
            median(|| Document::parse(edited.clone(), language, Some(&document)))
        };
        let fresh = median(|| Document::parse(text.clone(), language, None));
        let scopes = median(|| document.programs.iter().map(|it| Scopes::new(&it.tree)).collect::<Vec<_>>());
        writeln!(out, "| {language:?} | {fresh:.1?} | {:.1?} | {:.1?} | {scopes:.1?} |", edit("1"), edit("("))?;
    }
    Ok(())
}
