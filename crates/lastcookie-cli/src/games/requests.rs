//! The words of the two-player commands, and their help.

use clap::{Args, ValueEnum};

use super::naming::Settings;

pub const EVAL_EXAMPLES: &str = "\
Examples:
  lastcookie eval 'subtract(1,2)' 25
  lastcookie eval 'subtract(1,4)' 10^100
  lastcookie eval 'subtract(1,4)' 25 --explain
  lastcookie eval kayles 7 11 20
  lastcookie eval cookie 1 7 9
  lastcookie eval 'subtract(1,2)[25] + wythoff[3,5]'
  lastcookie eval 'misere(kayles[5] + nim[3])' --json

`lastcookie games` lists the games.";

pub const VALUES_EXAMPLES: &str = "\
Examples:
  lastcookie values kayles --to 100
  lastcookie values 'pass(subtract(2,12,14))' --to 60 --format csv
  lastcookie values 'misere(nim)' --heaps 2 --to 7
  lastcookie values wythoff --at n,n --to 4999 --format bfile
  lastcookie values officers --to 1e5 --format bfile -o officers.txt
  lastcookie values grundy --to 2^20 --summary";

pub const LOSING_EXAMPLES: &str = "\
Examples:
  lastcookie losing 'subtract(squares)' --to 1000
  lastcookie losing 'subtract(squares)' --to 2^26 --summary
  lastcookie losing 'pass(nim)' --heaps 3 --to 30
  lastcookie losing 'cookie(3)' --to 100
  lastcookie losing 'cookie(3)' --fix 1 --first 40
  lastcookie losing 'cookie(3)' --fix 1 --first 1e9 --against wythoff --summary";

pub const PATTERN_EXAMPLES: &str = "\
Examples:
  lastcookie pattern 'subtract(1,4)'
  lastcookie pattern 'octal(0.16)'
  lastcookie pattern 'misere(subtract(2,3,7))' --outcomes
  lastcookie pattern officers --to 1e5
  lastcookie pattern wythoff
  lastcookie pattern wythoff --at 10,n";

pub const GAMES_EXAMPLES: &str = "\
Examples:
  lastcookie games
  lastcookie games wythoff -o mine.game
  lastcookie games --format markdown";

#[derive(Args)]
pub struct EvalRequest {
    /// A game, such as kayles, or a whole position, such as 'kayles[7] + nim[3]'
    pub game: String,
    #[command(flatten)]
    pub settings: Settings,
    /// The game's jars, or its heaps side by side
    #[arg(allow_negative_numbers = true)]
    pub heaps: Vec<String>,
    /// List up to N winning moves, or all
    #[arg(
        long,
        value_name = "N|all",
        default_value = "20",
        allow_negative_numbers = true
    )]
    pub moves: String,
    /// Also find how long best play lasts: the winner hurries, and the loser holds out
    #[arg(long)]
    pub remoteness: bool,
    /// Give the argument from the end of the game backwards, and the strategy
    #[arg(long)]
    pub explain: bool,
}

#[derive(Args)]
pub struct TableRequest {
    /// A game, such as kayles or 'subtract(1,2)'; `lastcookie games` lists them
    pub game: String,
    #[command(flatten)]
    pub settings: Settings,
    /// The largest heap, as in 100, 1e9 or 2^26
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub to: Option<String>,
    /// The smallest heap
    #[arg(
        long,
        value_name = "N",
        default_value = "0",
        allow_negative_numbers = true
    )]
    pub from: String,
    /// Play a one-heap game on K heaps side by side
    #[arg(
        long,
        value_name = "K",
        default_value = "1",
        allow_negative_numbers = true
    )]
    pub heaps: String,
    /// Take a slice: a row 10,n, a diagonal n,n or a plane 1,x,y
    #[arg(long, value_name = "SLICE", allow_hyphen_values = true)]
    pub at: Option<String>,
    /// Print a few totals instead of the table
    #[arg(long)]
    pub summary: bool,
}

#[derive(Args)]
#[command(mut_arg("to", |to| to.required_unless_present("first")))]
pub struct LosingRequest {
    #[command(flatten)]
    pub table: TableRequest,
    /// Hold one of three jars at C, and list the pairs p <= q in the other two
    #[arg(long, value_name = "C", allow_negative_numbers = true, conflicts_with_all = ["at", "from"])]
    pub fix: Option<String>,
    /// With --fix: the first N pairs, in place of --to
    #[arg(
        long,
        value_name = "N",
        allow_negative_numbers = true,
        requires = "fix",
        conflicts_with = "to"
    )]
    pub first: Option<String>,
    /// With --fix: say how far the pairs stray from another game's
    #[arg(
        long,
        value_name = "GAME",
        value_enum,
        ignore_case = true,
        requires = "fix"
    )]
    pub against: Option<Against>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Against {
    Wythoff,
}

#[derive(Args)]
#[command(mut_arg("to", |to| to.required(true)))]
pub struct ValuesRequest {
    #[command(flatten)]
    pub table: TableRequest,
    /// Give each position's Grundy value, or its remoteness: the length of best play
    #[arg(
        long,
        value_name = "WHAT",
        value_enum,
        default_value = "values",
        ignore_case = true
    )]
    pub of: Measure,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Measure {
    #[value(alias = "grundy")]
    Values,
    Remoteness,
}

#[derive(Args)]
pub struct PatternRequest {
    /// A game, such as kayles or 'subtract(1,4)'; `lastcookie games` lists them
    pub game: String,
    #[command(flatten)]
    pub settings: Settings,
    /// Look no further than this heap [default: until there is a proof, or the time is up]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub to: Option<String>,
    #[command(flatten)]
    pub looking: Looking,
}

/// Where a pattern is looked for.
#[derive(Args)]
pub struct Looking {
    /// Look at win or lose alone, not at the values
    #[arg(long)]
    pub outcomes: bool,
    /// Take a slice: a row 10,n, a diagonal n,n or a plane 1,x,y
    #[arg(long, value_name = "SLICE", allow_hyphen_values = true)]
    pub at: Option<String>,
    /// Play a one-heap game on K heaps side by side
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub heaps: Option<String>,
}
