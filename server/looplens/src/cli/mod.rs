//! The commands other than `lsp`, and their way to standard output.

pub mod check;
pub mod classify;
pub mod explain;
mod input;
pub mod run;

use std::io::{ErrorKind, Write};

use anyhow::Context;

/// Colours in `text` are dropped unless standard output is a terminal that takes them.
fn print(text: &str) -> anyhow::Result<()> {
    write_all(anstream::stdout(), text)
}

/// For text that has no colours, and must arrive as it is.
fn print_verbatim(text: &str) -> anyhow::Result<()> {
    write_all(std::io::stdout(), text)
}

fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    print_verbatim(&(serde_json::to_string(value)? + "\n"))
}

fn write_all(mut stream: impl Write, text: &str) -> anyhow::Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        // The reader has seen enough, as `head` does.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}
