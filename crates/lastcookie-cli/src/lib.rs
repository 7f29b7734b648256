//! The `lastcookie` command: arguments and the terminal.
//!
//! **Internal.** Every item is `#[doc(hidden)]` and may change in any release. Programs should use
//! the crates `lastcookie` and `lastcookie-check`.

mod arguments;
mod batch;
mod census;
mod claims;
mod classify;
mod diagnostics;
mod files;
mod games;
mod greedy;
mod man;
mod progress;
mod resources;
mod sets;
mod solve;
mod verify;

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, Parser};

use arguments::{Arguments, Command};
use diagnostics::{Failure, Status};
use files::Output;

/// Runs the command line `words`, the program's name first, and gives the exit status. It takes over
/// Ctrl-C and may end the process. For the binary and the Python package alone.
#[doc(hidden)]
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    resources::survive_file_size_limit();
    let Arguments { command, common } = match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments,
        Err(error) => return usage(&error).unwrap_or_else(diagnostics::report).into(),
    };
    let outcome = common.check().and_then(|()| match command {
        Command::Solve(request) => solve::run(&request, &common),
        Command::Greedy(input) => greedy::run(&input, &common),
        Command::Classify(input) => classify::run(&input, &common),
        Command::Claims(request) => claims::run(&request, &common),
        Command::Census(request) => census::run(&request, &common),
        Command::Verify { file } => verify::run(&file, &common),
        Command::Eval(request) => games::eval(&request, &common),
        Command::Play(request) => games::play::run(&request, &common),
        Command::Values(request) => games::values(&request, &common),
        Command::Losing(request) => games::losing(&request, &common),
        Command::Pattern(request) => games::pattern(&request, &common),
        Command::Check(request) => games::check::run(&request, &common),
        Command::Sweep(request) => games::sweep::run(&request, &common),
        Command::Plot(request) => games::plot::run(&request, &common),
        Command::Games { name } => games::list(name.as_deref(), &common),
        Command::Completions { shell } => print(&completions(shell), &common),
        Command::Man => print(man::page(Arguments::command()).as_bytes(), &common),
    });
    outcome.unwrap_or_else(diagnostics::report).into()
}

/// Prints the help that was asked for, or what is wrong with the arguments.
fn usage(error: &clap::Error) -> Result<Status, Failure> {
    match error.print() {
        _ if error.use_stderr() => Ok(Status::BadInput),
        Ok(()) => Ok(Status::Answered),
        Err(error) => Err(files::failure("standard output", &error)),
    }
}

fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "lastcookie", &mut script);
    script
}

fn print(bytes: &[u8], common: &arguments::Common) -> Result<Status, Failure> {
    let mut output = Output::open(common.output.as_deref(), None)?;
    output.write(|out| out.write_all(bytes))?;
    output.commit()?;
    Ok(Status::Answered)
}
