//! `sweep`: one question about each game of a family, on many threads.
//!
//! The session's output, if it is a file of JSON lines, CSV or TSV, gets a line a game, and a later
//! run does only the games that it lacks.

mod file;
mod line;
mod shard;

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::Args;
use lastcookie::expr::ParseError;
use lastcookie::patterns::{self, Question, QuestionError};
use serde::Deserialize;

pub use self::file::SweepFile;
pub use self::line::{Lines, Tally};
use self::shard::Shard;
use super::check::Others;
use super::graph_files::GraphFiles;
use super::naming;
use super::pattern::Pattern;
use crate::pool::{Pool, Weighed, lock};
use crate::resources::DEFAULT_TIME_LIMIT;
use crate::{Ending, Exit, Failure, Format, News, Session, Sink};

const EXAMPLES: &str = "\
Examples:
  lastcookie sweep 'subtract(1,n)' --over n=2..9
  lastcookie sweep 'subtract(2,4*n,4*n+2)' --over n=3..200 -o periods.jsonl
  lastcookie sweep 'subtract(a,b)' --over a=1..20 --over b=a+1..20 --format csv
  lastcookie sweep 'subtract(1..k)' --over k=1..50 --check 'g(n) == n % (k+1)' --to 200
  lastcookie sweep 'octal(0.xy)' --over x=0..7 --over y=0..7 --quotient --time-limit 1s
  lastcookie sweep mine.game --over factor=2..64 --shard 3/16 -o share3.jsonl

With -o and JSON, CSV or TSV, the same command resumes where it stopped.";

/// In a file, finished games wait no longer than this for a slow one before them.
const PATIENCE: Duration = Duration::from_secs(1);
/// Lines that are read back are reported in batches of about this size.
const BATCH_BYTES: usize = 1 << 18;

#[derive(Args, Clone, Default, Deserialize)]
#[serde(default)]
#[command(
    after_help = EXAMPLES,
    mut_arg("game", |game| game.help("A game with parameters in its name or rule file, such as 'subtract(1,n)'")),
    mut_arg("to", |to| to.help("Look no further than heap N, which may use the parameters, as in 40*n"))
)]
pub struct Sweep {
    /// Run a parameter over these values, as in n=1..9 or m=n..9; may be repeated
    #[arg(long, value_name = "NAME=VALUES", required = true)]
    pub over: Vec<String>,
    /// Test this claim on each game, in place of finding its pattern
    #[arg(long, value_name = "CLAIM", allow_hyphen_values = true)]
    pub check: Option<String>,
    /// Find each game's misère quotient, in place of its pattern
    #[arg(long)]
    pub quotient: bool,
    /// Do only share I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub pattern: Pattern,
    #[command(flatten)]
    #[serde(flatten)]
    pub others: Others,
    /// Whether the lines of the session's output are reported too, once it has them all.
    #[arg(skip)]
    pub reads_back: bool,
}

/// A sweep that has been read, and is ready to answer any of its games.
#[derive(Clone)]
pub struct Family {
    pub sweep: Arc<patterns::Sweep>,
    shard: Shard,
    default_time: Option<Duration>,
    graphs: GraphFiles,
}

impl Sweep {
    pub fn read(&self, session: &Session) -> Result<Family, Failure> {
        let (shard, question) = (Shard::read(self.shard.as_deref())?, self.question()?);
        let (scope, game) = (
            self.pattern.game.scope(session)?,
            naming::protected(&self.pattern.game.game),
        );
        let sweep =
            patterns::Sweep::new(scope, &game, &self.over, question).map_err(
                |error| match error {
                    QuestionError::Text(error) => {
                        Failure::typed(self.option_at_fault(&game, &error), "", error)
                    }
                    QuestionError::Game(error) => error.into(),
                    other => Failure::new(other),
                },
            )?;
        Ok(Family {
            sweep: Arc::new(sweep),
            shard,
            default_time: (self.pattern.default_time())
                .or(self.quotient.then_some(DEFAULT_TIME_LIMIT)),
            graphs: GraphFiles::of(session),
        })
    }

    /// Warns if the slice may have been meant to hold memory, by the first game of `family`.
    pub fn warn_of_memory(&self, family: &Family, session: &Session, sink: &mut dyn Sink) {
        let Pattern { game, heaps, .. } = &self.pattern;
        let first_game = || {
            let values = family.sweep.members().next()?.ok()?;
            let mut scope = game.scope(session).ok()?;
            for (name, value) in family.sweep.names().iter().zip(values) {
                scope.set(name, value);
            }
            game.read_in(&mut scope).ok()
        };
        if let Some(game) = heaps.at.as_ref().and_then(|_| first_game()) {
            heaps.warn_of_memory(&game, sink);
        }
    }

    fn question(&self) -> Result<Question, Failure> {
        let (
            Pattern {
                to,
                outcomes,
                heaps,
                ..
            },
            with,
        ) = (&self.pattern, self.others.protected());
        let is_sliced = heaps.heaps.is_some() || heaps.at.is_some();
        let is_looking = *outcomes || self.pattern.of.is_some() || is_sliced;
        if self.quotient {
            Failure::when(
                is_looking || self.check.is_some() || !with.is_empty(),
                "--quotient cannot be used with --check, --with, --outcomes, --of, --heaps or --at",
            )?;
            return Ok(Question::quotient(to.as_deref()));
        }
        let Some(claim) = &self.check else {
            Failure::when(
                !with.is_empty(),
                "--with names a game for a claim, so it needs --check",
            )?;
            return Ok(Question::pattern(self.pattern.query()?, to.as_deref()));
        };
        Failure::when(
            is_looking,
            "--check cannot be used with --outcomes, --of, --heaps or --at",
        )?;
        let to = to.as_deref().filter(|to| !to.is_empty());
        Ok(Question::check(claim, &with, to))
    }

    /// The option whose text has the line that `error` shows.
    fn option_at_fault(&self, game: &str, error: &ParseError) -> &'static str {
        match error.excerpt().map_or("", |(line, _)| line) {
            line if self.over.iter().any(|over| over == line) => "--over",
            line if game == line => "game",
            line if self.pattern.to.as_deref() == Some(line) => "--to",
            line if self.check.iter().any(|claim| claim.contains(line)) => "--check",
            line if self.others.with.iter().any(|with| with.contains(line)) => "--with",
            _ => "parameters",
        }
    }
}

/// The session's output, if a sweep adds to it instead of replacing it. A table for typesetting is
/// written whole.
pub fn resumable(session: &Session) -> Option<&Path> {
    let has_lines = matches!(
        session.format,
        Format::Text | Format::Json | Format::Csv | Format::Tsv
    );
    (session.output.as_deref()).filter(|path| has_lines && (path.is_file() || !path.exists()))
}

impl Family {
    /// The values of the parameters for each game of its shard, in order. An error ends them.
    pub fn members(
        &self,
    ) -> impl Iterator<Item = Result<Vec<i64>, ParseError>> + Clone + Send + Sync + use<> {
        self.shard.select(self.sweep.members())
    }

    /// Answers `games`, each given by its parameters, and hands their lines in `format` to `deliver`
    /// many times a second. Each thread has a share of the memory, and the whole time for each game.
    pub fn answer(
        &self,
        games: impl Iterator<Item = Result<Vec<i64>, ParseError>> + Send + 'static,
        session: &Session,
        format: Format,
        patience: Option<Duration>,
        mut deliver: impl FnMut(Lines) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (resources, mistake) = (session.resources, Arc::new(Mutex::new(None)));
        let budget = session
            .unwatched()
            .with_memory(resources.memory() / resources.threads() as u64);
        let (time, sweep, own) = (
            resources.time_limit(self.default_time),
            Arc::clone(&self.sweep),
            session.clone(),
        );
        let graphs = self.graphs.clone();
        let work = move |values: Vec<i64>| {
            let answer = sweep.answer(&values, &own.restarted(&budget, time));
            // An answer that Ctrl-C may have cut short must not count as done.
            let result = (!own.is_cancelled())
                .then(|| line::written(&sweep, &graphs, &values, &answer, format));
            let bytes = result
                .iter()
                .flatten()
                .map(|(line, _)| line.capacity())
                .sum();
            Weighed { result, bytes }
        };
        let noted = Arc::clone(&mistake);
        let games =
            games.map_while(move |values| values.map_err(|error| *lock(&noted) = Some(error)).ok());
        let mut pool = Pool::new(session);
        pool.patience = patience;
        pool.run(games, work, |results| {
            let mut lines = Lines::new(Arc::clone(&self.sweep), format);
            for result in results.into_iter().flatten() {
                let (line, tally) = result.map_err(Failure::new)?;
                lines.bytes.extend(line);
                lines.tally += tally;
            }
            deliver(lines)
        })?;
        lock(&mistake)
            .take()
            .map_or(Ok(()), |error| Err(Failure::typed("--over", "", error)))
    }

    /// Reports the lines that `file` has for the games of the shard, in their order.
    fn read_back(
        &self,
        file: &SweepFile,
        session: &Session,
        sink: &mut dyn Sink,
    ) -> Result<(), Failure> {
        let games = self.members().flatten();
        let games = games.take_while(|_| !session.is_cancelled());
        let mut lines = Lines::new(Arc::clone(&self.sweep), file.format());
        for line in file.lines_of(&self.sweep, games).map_err(Failure::new)? {
            lines.bytes.extend(line.map_err(Failure::new)?);
            if lines.bytes.len() > BATCH_BYTES {
                sink.stream(&mut lines)?;
                lines.bytes.clear();
            }
        }
        sink.stream(&mut lines)
    }
}

pub(super) fn run(
    request: Sweep,
    session: &Session,
    sink: &mut dyn Sink,
) -> Result<Ending, Failure> {
    session.refuse_bfile("`sweep`")?;
    let family = request.read(session)?;
    request.warn_of_memory(&family, session, sink);
    if session.format != Format::Json {
        family
            .graphs
            .accounts()
            .for_each(|account| sink.note(&account));
    }
    family.graphs.doubts().for_each(|doubt| sink.warn(&doubt));
    let (games, mut tally) = (family.members(), Tally::default());
    let tell = |tally: Tally| {
        session.tell(News::Done {
            count: tally.games,
            unit: "games",
        })
    };
    if let Some(path) = resumable(session) {
        let (name, file) = (
            path.display(),
            Arc::new(SweepFile::open(path, session.format, &family.sweep, sink)?),
        );
        let (before, shared) = (file.tally(), Arc::clone(&file));
        tally = before;
        let games =
            games.filter(move |values| !values.as_ref().is_ok_and(|values| shared.has(values)));
        let ran = family.answer(games, session, file.format(), Some(PATIENCE), |lines| {
            tally += lines.tally;
            tell(tally);
            file.add(&lines.bytes)
        });
        let ran = match ran {
            Ok(()) if request.reads_back && !session.is_cancelled() => {
                family.read_back(&file, session, sink)
            }
            ran => ran,
        };
        file.unlock();
        ran?;
        let more = if session.is_cancelled() {
            "; the same command does the rest"
        } else {
            ""
        };
        if session.is_cancelled() || before.games > 0 || session.watcher.is_some() {
            let added = tally.games - before.games;
            sink.note(&format!(
                "{name} had {} games, and {added} were added{more}",
                before.games
            ));
        }
    } else {
        family.answer(games, session, session.format, None, |mut lines| {
            tally += lines.tally;
            sink.stream(&mut lines)?;
            sink.flush().map(|()| tell(tally))
        })?;
    }
    let exit = conclude(tally, sink).max(Exit::of_work(session.is_cancelled()));
    Ok(Ending::new(exit, !session.is_cancelled()))
}

/// Tells what went wrong among all the lines, and gives the exit for the worst of that.
fn conclude(tally: Tally, sink: &mut dyn Sink) -> Exit {
    let troubles = [
        (tally.refuted, "the claim is false for", Exit::False),
        (
            tally.errors,
            "there is an error in place of",
            Exit::BadInput,
        ),
        (tally.limited, "a limit cut short or refused", Exit::Limited),
    ];
    let mut worst = Exit::Answered;
    for (count, words, exit) in troubles.into_iter().filter(|trouble| trouble.0 > 0) {
        sink.note(&format!("{words} {count} of {} games", tally.games));
        worst = worst.max(exit);
    }
    if tally.games == 0 {
        sink.note("no game was done");
    }
    worst
}
