//! Rules, in words.

use super::kind::Kind;
use super::moves::{self, Ending};
use super::{labels, phrases};
use crate::Number;
use crate::bits::ones;
use crate::catalog::{self, Entry};
use crate::games::{
    Code, Endless, Goal, Groups, HeapRule, Part, Pass, Position, Ray, Side, Step, Vectors,
    Zeckendorf,
};
use crate::partizan::Sum;
use crate::text::abridged;
use crate::words::{counted, series, spans};

/// A sentence names at most this many amounts, vectors, groups, statements or games.
const MOST_NAMED: usize = 8;
const NO_MOVES: &str = "The game has no moves.";

/// What a move may do in each game that `start` has parts of.
pub(super) fn of_each_game(start: &Position) -> Vec<String> {
    let mut games: Vec<&Part> = Vec::new();
    for part in start.parts() {
        if games.len() <= MOST_NAMED && games.iter().all(|other| other.name() != part.name()) {
            games.push(part);
        }
    }
    let named = |part: &&Part| match games.len() {
        1 => of_moves(part),
        _ => format!("In {}: {}", abridged(part.name()), of_moves(part)),
    };
    games.iter().take(MOST_NAMED).map(named).collect()
}

pub(super) fn of(start: &Position) -> Vec<String> {
    let mut all = of_each_game(start);
    if start.parts().len() > 1 {
        let noun = labels::part_noun(start);
        all.push(format!("Each move is made in just one {noun}."));
    }
    all.extend(passing(&start.play.passes));
    let ends_early = start
        .parts()
        .iter()
        .any(|part| part.rule.shape().ends_early);
    let goal = match (ends_early, goes_to_the_last_token(start), start.is_misere()) {
        _ if start.is_puzzle() => "You play alone: reach the goal, in as few moves as you can.",
        (true, ..) => "The game's own rules say when play ends, and who has won.",
        (_, true, false) => "Whoever takes the last token wins.",
        (_, true, true) => "Whoever takes the last token loses.",
        (_, false, false) => "A player who cannot move loses.",
        (_, false, true) => "A player who cannot move wins.",
    };
    all.push(goal.to_owned());
    all
}

fn passing(passes: &[Pass]) -> Option<String> {
    let when = match (passes.contains(&Pass::Free), passes.contains(&Pass::Strict)) {
        (false, false) => return None,
        (true, false) => "while any token is left",
        (false, true) => "if another move is possible",
        (true, true) => "though a strict pass needs another move to be possible",
    };
    Some(match passes.len() {
        1 => format!("There is one pass in the whole game: either player may use it, {when}."),
        count => format!("There are {count} passes in all: either player may use them, {when}."),
    })
}

/// Whether there is a move as long as there is a token.
fn goes_to_the_last_token(start: &Position) -> bool {
    start.parts().iter().all(|part| match Kind::of(part) {
        Kind::Heap(HeapRule::TakeAndBreak(code)) => code.digits.get(1).is_some_and(|d| d & 3 == 3),
        Kind::Heap(rule) => rule.least_take() == Some(1),
        Kind::Groups(_) => true,
        Kind::Vectors(rule) => {
            let (every_subset, rays, steps) = rule.moves();
            let firsts = rays.iter().map(|ray| &ray.first[..]).chain(steps);
            let takes_one = |jar| firsts.clone().any(|first| unit(first) == Some(jar));
            every_subset || (0..part.jars().len()).all(takes_one)
        }
        _ => false,
    })
}

/// The jar from which `vector` takes one token, if that is all it does.
fn unit(vector: &[u64]) -> Option<usize> {
    let jar = vector.iter().position(|&take| take == 1)?;
    (vector.iter().filter(|&&take| take > 0).count() == 1).then_some(jar)
}

pub(super) fn ending(start: &Position, end: &Position, ending: Ending) -> &'static str {
    let was_taken = goes_to_the_last_token(start) && start.parts().iter().any(moves::has_tokens);
    match (ending, was_taken, end.is_misere()) {
        (Ending::NoMove, ..) if start.is_puzzle() => {
            "No move is left, and the goal is not reached."
        }
        _ if start.is_puzzle() => "The goal is reached.",
        (Ending::ByRule(true), ..) => {
            "The rules end the game here, with a win for the player to move."
        }
        (Ending::ByRule(false), ..) => {
            "The rules end the game here, with a loss for the player to move."
        }
        (_, _, false) if start.is_partizan() => "The player to move has no move, and loses.",
        (_, _, true) if start.is_partizan() => "The player to move has no move, and wins.",
        (_, true, false) => "The last token is gone, and whoever took it wins.",
        (_, true, true) => "The last token is gone, and whoever took it loses.",
        (_, false, false) => "No move is left, and the player who cannot move loses.",
        (_, false, true) => "No move is left, and the player who cannot move wins.",
    }
}

/// What a move in `part` may do, in a sentence or two.
pub(super) fn of_moves(part: &Part) -> String {
    if part.name() == Sum::FORM {
        return "From {a,b|c}, Left may move to a or b, and Right to c.".to_owned();
    } else if part.rule.shape().is_partizan {
        return match Side::BOTH.map(|side| of_moves(&part.seen_by(side))) {
            [left, right] if left == right && part.name().starts_with("-(") => {
                format!("Left and Right exchange their moves in these rules. {left}")
            }
            [left, right] if left == right => left,
            [left, right] => format!("For Left: {left} For Right: {right}"),
        };
    }
    match Kind::of(part) {
        Kind::Heap(rule) => heap(rule),
        Kind::Vectors(rule) => vectors(rule, part.jars().len()),
        Kind::Groups(rule) => groups(rule),
        Kind::Graph(_) => "A move slides the token along one arrow of the graph.".to_owned(),
        Kind::Geodetic(rule) => {
            let goal = match (rule.step, rule.goal) {
                (Step::Build, Goal::Achieve) => "Play ends once the selected vertices generate",
                (Step::Build, Goal::Avoid) => "The selected vertices must never generate",
                (Step::Remove, Goal::Achieve) => {
                    "Play ends once the other vertices cease to generate"
                }
                (Step::Remove, Goal::Avoid) => "The other vertices must always generate",
            };
            format!(
                "A move selects one more vertex. {goal} the graph. Vertices generate it if adding \
                 all shortest paths between them, again and again, reaches every vertex."
            )
        }
        Kind::Kayles(rule) if rule.is_on_nodes => {
            "A move removes a vertex and all its neighbours.".to_owned()
        }
        Kind::Kayles(_) => "A move removes the two ends of an edge.".to_owned(),
        Kind::Zeckendorf(terms) if terms != Zeckendorf::TERMS => format!(
            "A move trades some of the numbers {} for others with the same sum, by their recurrence.",
            some_of(terms.iter().map(u64::to_string), "and")
        ),
        Kind::Zeckendorf(_) => "A move trades two Fibonacci numbers for others with the same sum: \
             two neighbours, such as 2 and 3, for their sum; 1 and 1 for 2; 2 and 2 for 1 and 3; \
             3 and 3 for 1 and 5; 5 and 5 for 2 and 8; and so on."
            .to_owned(),
        _ => written(part),
    }
}

/// The first few `items`, and a count of the others.
fn some_of(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    let mut items = items.fuse();
    let mut shown: Vec<String> = items.by_ref().take(MOST_NAMED).collect();
    let others = items.count();
    shown.extend((others > 0).then(|| counted(others, "other")));
    series(shown, conjunction)
}

/// "1 token", "1 or 4 tokens", "1 to 9 or 12 tokens".
fn tokens(amounts: &[u64]) -> String {
    let spans = spans(amounts.iter().copied()).into_iter();
    counted(some_of(spans, "or"), "token")
}

fn heap(rule: &HeapRule) -> String {
    match rule {
        HeapRule::Subtract(amounts) => format!("A move takes {}.", tokens(amounts)),
        HeapRule::AllBut(_) if rule.is_nim() => {
            "A move takes any number of tokens, one at least.".to_owned()
        }
        HeapRule::AllBut(barred) => {
            format!(
                "A move takes one token or more, but never exactly {}.",
                tokens(barred)
            )
        }
        HeapRule::SubtractEndless(set) => {
            let (what, reach) = match set {
                Endless::Squares => ("a square number of tokens".to_owned(), 16),
                Endless::Primes => ("a prime number of tokens".to_owned(), 11),
                Endless::Fibonacci => ("a Fibonacci number of tokens".to_owned(), 8),
                Endless::Factorials => ("a factorial number of tokens".to_owned(), 24),
                Endless::Triangular => ("a triangular number of tokens".to_owned(), 10),
                Endless::Powers(base) => (format!("a power of {base}"), base.saturating_pow(3)),
                Endless::Listed(_) => ("an amount from a list".to_owned(), 1 << 12),
            };
            let first = set.up_to(reach.max(rule.least_take().unwrap_or(0)));
            let first: Vec<String> = first.iter().take(5).map(u64::to_string).collect();
            format!("A move takes {what}: {} and so on.", first.join(", "))
        }
        HeapRule::TakeAndBreak(code) => take_and_break(code),
    }
}

fn take_and_break(code: &Code) -> String {
    let two = if code.unequal {
        "two unequal heaps"
    } else {
        "two heaps"
    };
    let ways = (1..16u8).flat_map(|digit| {
        let takes = (0..code.digits.len() as u64).filter(|&at| code.digits[at as usize] == digit);
        let (none, some): (Vec<u64>, _) = takes.partition(|&take| take == 0);
        let heaps = |from: u8| {
            let names = ["nothing", "one heap", two, "three heaps"];
            series(ones(digit >> from << from).map(|count| names[count]), "or")
        };
        let split = (!none.is_empty()).then(|| (0, format!("splits a heap into {}", heaps(2))));
        let take = some.first().map(|&least| {
            let rest = match digit {
                1 => " if that is the whole heap".to_owned(),
                2 => " if that is not the whole heap".to_owned(),
                3 => String::new(),
                _ if digit & 3 == 3 => format!(" and may split the rest into {}", heaps(2)),
                _ => format!(" and leaves the rest as {}", heaps(0)),
            };
            (least, format!("takes {} from a heap{rest}", tokens(&some)))
        });
        split.into_iter().chain(take)
    });
    let mut ways: Vec<(u64, String)> = ways.collect();
    ways.sort_unstable();
    let ways: Vec<String> = ways.into_iter().map(|way| way.1).collect();
    if ways.is_empty() {
        return NO_MOVES.to_owned();
    }
    format!("A move {}.", ways.join("; or it "))
}

fn vectors(rule: &Vectors, jars: usize) -> String {
    if let Some(spread) = rule.spread() {
        let both = match spread {
            1 => "the same amount from both",
            _ => &format!("from both jars amounts that differ by less than {spread}"),
        };
        return format!("A move takes any amount from one jar, or {both}.");
    }
    let (every_subset, rays, steps) = rule.moves();
    let numbers = |vector: &[u64]| vector.iter().copied().map(Number::from).collect::<Vec<_>>();
    let spell = |vector: &[u64]| labels::jars(&numbers(vector));
    let is_single = |ray: &Ray| !ray.has_offset() && unit(&ray.stride).is_some();
    let is_diagonal = |ray: &Ray| !ray.has_offset() && ray.stride == [1, 1];
    let has_singles = rays.iter().filter(|ray| is_single(ray)).count() == jars;
    let mut ways = Vec::new();
    ways.extend(every_subset.then_some("the same amount from each of any jars that you choose"));
    ways.extend(has_singles.then_some("any amount from one jar"));
    ways.extend((rays.iter().any(is_diagonal)).then_some("the same amount from both jars"));

    // The other moves are given as vectors, and the first of those is explained.
    let is_told = |ray: &Ray| has_singles && is_single(ray) || is_diagonal(ray);
    let others = rays.iter().filter(|ray| !is_told(ray));
    let first = others.clone().next().map(|ray| &ray.stride[..]);
    let first = first.or(steps.clone().next()).filter(|_| jars > 1);
    let key = first.and_then(|vector| {
        let takes = phrases::taken(&numbers(vector), &vec![Number::default(); jars])?;
        Some(format!(" Here {} means {takes}.", spell(vector)))
    });
    let others = others.map(|ray| {
        let (first, stride) = (spell(&ray.first), spell(&ray.stride));
        if ray.has_offset() {
            format!("{first} plus any number of times {stride}")
        } else {
            format!("a multiple of {stride}")
        }
    });
    let others = some_of(others.chain(steps.map(spell)), "or");
    ways.extend((!others.is_empty()).then_some(others.as_str()));
    if ways.is_empty() {
        return NO_MOVES.to_owned();
    }
    let (ways, key) = (ways.join(", or "), key.unwrap_or_default());
    format!("A move takes {ways}.{key}")
}

fn groups(rule: &Groups) -> String {
    match rule.any_size() {
        Some(size) => {
            format!("A move takes any amounts from up to {size} jars, one token at least.")
        }
        None => {
            let spell = |&group: &u32| {
                let jars: Vec<String> = ones(group).map(|jar| (jar + 1).to_string()).collect();
                format!("{{{}}}", jars.join(", "))
            };
            format!(
                "A move takes any amounts, one token at least, from the jars of one group: {}.",
                some_of(rule.groups().iter().map(spell), "or")
            )
        }
    }
}

/// A rule file's opening line of comment, or else its statements.
fn written(part: &Part) -> String {
    let name = abridged(part.name());
    let Some(source) = part.source() else {
        let is_its = |entry: &&Entry| part.name().split('(').next() == Some(entry.name());
        let entry = catalog::entries().find(is_its);
        // An entry goes on to say how a position is typed, which a player need not hear.
        return match entry.filter(|entry| !entry.usage().contains("(G")) {
            Some(entry) => entry.rule().split(" Give ").take(1).collect(),
            None => format!("The moves are those of {name}."),
        };
    };
    let lines = source.trim_start_matches('\u{feff}').lines().map(str::trim);
    let lines = lines.filter(|line| !line.is_empty());
    let clipped = |line: &str| {
        let words: Vec<String> = line.split_whitespace().take(60).map(abridged).collect();
        words.join(" ")
    };
    // Only the first comment is used, since later ones may give the answer away. If a parameter was
    // set, as the game's name shows, even that may be untrue.
    let comment = lines.clone().next().and_then(|line| line.strip_prefix('#'));
    let comment = comment.filter(|_| !part.name().ends_with(')')).map(clipped);
    match comment.filter(|line| !line.is_empty()) {
        Some(line) if line.ends_with(['.', '!', '?']) => line,
        Some(line) => line + ".",
        None => {
            let statements = lines.filter_map(|line| line.split('#').next());
            let statements =
                statements.filter(|line| !line.is_empty() && !line.starts_with("param"));
            let quoted = statements.map(|line| format!("`{}`", clipped(line)));
            format!("The rules of {name} are {}.", some_of(quoted, "and"))
        }
    }
}
