//! Prints the seconds that a call of `solve` takes on the jars given, for `benches/python.py`.

use std::hint::black_box;
use std::time::Instant;

use lastcookie::Budget;
use lastcookie::jars::{Problem, solve};

const CALLS: u32 = 2_000;
const ROUNDS: usize = 7;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let jars = std::env::args().skip(1).map(|jar| jar.parse());
    let (jars, budget): (Vec<u64>, _) = (jars.collect::<Result<_, _>>()?, Budget::new());
    let mut least = f64::INFINITY;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        for _ in 0..CALLS {
            black_box(solve(&Problem::new(jars.iter().copied())?, &budget).cm());
        }
        least = least.min((start.elapsed() / CALLS).as_secs_f64());
    }
    println!("{least}");
    Ok(())
}
