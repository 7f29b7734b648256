//! Matches and explanations, against a brute force that shares nothing with the engines.

mod explanations;
mod matches;

use std::collections::HashMap;
use std::sync::LazyLock;

use lastcookie::catalog::{self, Scope};
use lastcookie::games::{Outcome, Position};
use lastcookie::play::{Match, Turn};
use lastcookie::{Budget, Number};

static BUDGET: LazyLock<Budget> = LazyLock::new(Budget::new);

const FILES: [(&str, &str); 5] = [
    (
        "maze.txt",
        "a b\nb c\nc a\nc d\nd e\nb f\nf b\nf g\ng h\nh g\nh e\npass a\npass h\n",
    ),
    (
        "ring.game",
        "position n\nmove n - 1\nmove n + 2 if n % 3 == 1 and n < 9\nmove n - 3 if n % 2 == 0",
    ),
    (
        "vanish.game",
        "position n\nmove [] if n == 2\nmove [a, n - a - 1] for a in 1..n - 2\nmove n - 3",
    ),
    (
        "moods.game",
        "position n, mood = 0\nmove n - 1, m for m in 0, 1\nmove n - 2, 0 if mood == 1",
    ),
    (
        "sudden.game",
        "position x, y\nmove x - 1, y\nmove x, y - 2\nlose if x == y and x > 0\nwin if x + y == 1",
    ),
];

/// Each `#` stands for a small number.
const POSITIONS: [&str; 44] = [
    "subtract(1,2)[#*3]",
    "subtract(2,4,7)[#*4]",
    "misere(subtract(2,5)[#*3])",
    "pass(subtract(1,4)[#*3])",
    "pass(subtract(2,3)[#*2], strict)",
    "pass(pass(subtract(3)[#*2], strict))",
    "subtract(squares)[#*4]",
    "subtract(primes)[#*3] + subtract(powers(3))[#*2]",
    "subtract(k**3 for k in 1..)[#*3]",
    "subtract(fibonacci)[#] + subtract(triangular)[#] + subtract(factorials)[#]",
    "allbut(2,3)[#*2]",
    "nim[#,#,#]",
    "misere(nim[#,#,#])",
    "pass(nim[#,#])",
    "kayles[#*2]",
    "kayles[#,#]",
    "dawson[#*2] + nim[#]",
    "misere(kayles[#] + nim[#])",
    "grundy[#*2]",
    "octal(4.1E)[#+2]",
    "octal(0.123)[#*2]",
    "wythoff[#,#]",
    "misere(wythoff[#,#])",
    "wythoff(2)[#,#] + subtract(1,2)[#]",
    "pass(maharaja[#,#])",
    "cookie[#,#,#]",
    "rays((1,2),(2,0))[#,#]",
    "star(wythoff)[#,#]",
    "moore(3,2)[#,#,#]",
    "circular(4,2)[#,1,#,2]",
    "delete[#,#]",
    "euclid[#+1,#*2+1]",
    "fibonacci-nim[#*2]",
    "fibonacci-nim[#,#]",
    "zeckendorf[#+3]",
    "geodetic(cycle(5), build, achieve)",
    "geodetic(grid(2,2), remove, avoid) + nim[#]",
    "graph(maze.txt)[pass]",
    "graph(maze.txt)[f] + nim[#]",
    "ring.game[#*2]",
    "misere(ring.game[#,#])",
    "vanish.game[#*2]",
    "moods.game[#]",
    "sudden.game[#,#]",
];

/// Those of the rule files that ship whose play stays finite.
const SHIPPED: [&str; 5] = [
    "antonim.game[0,#+6,#]",
    "even-wins.game[#*2+1]",
    "kayles.game[#+2]",
    "lasker.game[#,#]",
    "take-or-merge.game[#,#,2]",
];

fn position(text: &str) -> Position {
    let load = |path: &str, _| {
        let shipped = catalog::rule_files().find(|file| path == format!("{}.game", file.name));
        let shipped = shipped.map(|file| (file.name, file.text));
        let found = FILES.into_iter().find(|file| file.0 == path).or(shipped);
        Ok(found.expect(path).1.to_owned())
    };
    let read = Scope::new().with_loader(load).position(text);
    read.unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// So many positions of each kind.
fn positions(each: usize, seed: u64) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut fill = |pattern: &str| {
        let spell = |c| match c {
            '#' => random.u8(..6).to_string(),
            c => c.to_string(),
        };
        position(&pattern.chars().map(spell).collect::<String>())
    };
    let patterns = POSITIONS.iter().chain(&SHIPPED);
    patterns
        .flat_map(|pattern| vec![pattern; each])
        .map(|pattern| fill(pattern))
        .collect()
}

fn start(position: &Position) -> Match {
    Match::new(position.clone(), &BUDGET).unwrap()
}

fn turns(game: &Match) -> Vec<Turn> {
    let found = game.moves(usize::MAX, &BUDGET).unwrap();
    assert!(!found.more);
    found.listed
}

fn numbers(position: &Position) -> Vec<Vec<Number>> {
    position
        .parts()
        .iter()
        .map(|part| part.numbers().to_vec())
        .collect()
}

/// Outcomes, found by labelling every position again and again until nothing changes.
#[derive(Default)]
struct Brute(HashMap<String, Outcome>);

impl Brute {
    fn outcome(&mut self, position: &Position) -> Outcome {
        let (mut open, mut waiting) = (Vec::new(), vec![position.clone()]);
        while let Some(position) = waiting.pop() {
            let name = position.to_string();
            if self.0.contains_key(&name) {
                continue;
            }
            let game = start(&position);
            let outcome = match game.winner() {
                Some(winner) if winner == game.to_move() => Outcome::Win,
                Some(_) => Outcome::Lose,
                None => Outcome::Draw,
            };
            self.0.insert(name.clone(), outcome);
            let options: Vec<Position> = turns(&game)
                .iter()
                .map(|turn| turn.after().clone())
                .collect();
            if outcome == Outcome::Draw {
                open.push((
                    name,
                    options.iter().map(Position::to_string).collect::<Vec<_>>(),
                ));
            }
            waiting.extend(options);
        }
        loop {
            let before = open.len();
            open.retain(|(name, options)| {
                let outcome = match options.iter().map(|option| self.0[option]) {
                    all if all.clone().any(|outcome| outcome == Outcome::Lose) => Outcome::Win,
                    all if all.clone().all(|outcome| outcome == Outcome::Win) => Outcome::Lose,
                    _ => return true,
                };
                self.0.insert(name.clone(), outcome);
                false
            });
            if open.len() == before {
                return self.0[&position.to_string()];
            }
        }
    }
}
