//! The two complete searches.

use super::*;
use crate::jars::walk::tests::run;
use crate::jars::walk::{Exit, Step, Task, Tree, Walk};
use crate::jars::{amounts, masks};

type Method = fn(&Instance, usize, Level) -> Step<Box<dyn Tree>>;

const BY_AMOUNTS: Method = amounts::tree;
const BY_MASKS: Method = |instance, moves, level| masks::tree(instance, moves, false, level);
const BY_WIDE_MASKS: Method = |instance, moves, level| masks::tree(instance, moves, true, level);

/// The fewest moves by one search alone, run in short slices. Its moves are replayed.
fn fewest(method: Method, problem: &Problem, level: Level) -> usize {
    let recorder = Recorder::new(problem.clone());
    for moves in 1.. {
        match run(
            &mut *method(&recorder.instance, moves, level).unwrap(),
            20_000,
        ) {
            Ok(()) => {}
            Err(Exit::Found(amounts)) => {
                recorder.offer_amounts(&amounts);
                assert_eq!(recorder.bounds().end, moves, "{problem:?}");
                break;
            }
            Err(Exit::Overflow) => panic!("overflow on {problem:?}"),
        }
    }
    recorder.bounds().end
}

#[test]
fn each_agrees_with_brute_force() {
    let mut random = Rng::with_seed(2);
    for level in levels().into_iter().cycle().take(rounds(1500)) {
        let (jars, total) = random_set(&mut random, 14, 44);
        let (problem, expected) = (problem(&jars, total), brute_force(&jars, total));
        for method in [BY_AMOUNTS, BY_MASKS, BY_WIDE_MASKS] {
            assert_eq!(fewest(method, &problem, level), expected, "{problem:?}");
        }
    }
}

#[test]
fn they_agree_with_each_other_on_larger_jars() {
    let mut random = Rng::with_seed(3);
    for level in levels().into_iter().cycle().take(rounds(200)) {
        let (jars, total) = random_set(&mut random, 9, 300);
        let problem = problem(&jars, total);
        assert_eq!(
            fewest(BY_MASKS, &problem, level),
            fewest(BY_AMOUNTS, &problem, level),
            "{problem:?}"
        );
    }
}

/// Such a set has one solution or few, so a search that prunes too much misses it.
#[test]
fn masks_find_hidden_amounts_of_any_mix_of_sizes() {
    let mut random = Rng::with_seed(4);
    for level in levels().into_iter().cycle().take(rounds(400)) {
        let most_bits = random.choice([12, 20, 44, 150]).unwrap();
        let least_bits = random.choice([2, most_bits]).unwrap();
        let twos = random.choice([0, 0, 3, 40]).unwrap();
        let is_wide = most_bits + twos > 44;
        // Wide numbers of mixed sizes blur the planes, and six moves then take seconds.
        let moves = random.usize(3..=6 - usize::from(is_wide && least_bits < most_bits));
        let amount = |_| {
            let bits = random.usize(least_bits..=most_bits);
            random_number(&mut random, bits) << twos
        };
        let amounts: Vec<UBig> = (0..moves).map(amount).collect();
        let jars: Vec<UBig> = (0..random.usize(1..=4 * moves))
            .flat_map(|_| planted(&mut random, &amounts, 1))
            .collect();
        let problem = problem(&jars, random.bool().then(|| amounts.iter().sum()));
        let method = if is_wide { BY_WIDE_MASKS } else { BY_MASKS };
        assert!(fewest(method, &problem, level) <= moves, "{problem:?}");
    }
}

#[test]
fn amounts_find_hidden_amounts_among_more_jars_than_a_table_follows() {
    let mut random = Rng::with_seed(5);
    for level in levels().into_iter().cycle().take(rounds(150)) {
        let (moves, largest) = random.choice([(4, 3000), (6, 200), (8, 40)]).unwrap();
        let amounts: Vec<UBig> = (0..moves).map(|_| random.u64(1..largest).into()).collect();
        let jars: Vec<UBig> = (0..120)
            .flat_map(|_| planted(&mut random, &amounts, 1))
            .collect();
        let problem = problem(&jars, random.bool().then(|| amounts.iter().sum()));
        assert!(fewest(BY_AMOUNTS, &problem, level) <= moves, "{problem:?}");
    }
}

/// The ways with exactly `moves` amounts, by one search alone.
fn ways(method: Method, instance: &Instance, moves: usize, level: Level) -> BTreeSet<Vec<UBig>> {
    let mut walk = Walk::listing(Task::whole_tree(), u64::MAX);
    let mut tree = method(instance, moves, level).unwrap();
    tree.explore(&mut walk).unwrap();
    let mut found = walk.listing.unwrap().found;
    found.iter_mut().for_each(|amounts| amounts.sort());
    found.into_iter().collect()
}

/// Planes this large are where lines are placed in the polygon, and the loads rule out the most. The
/// two searches share none of that, so a way that one prunes wrongly shows in the other.
#[test]
fn they_find_the_same_ways_with_six_moves() {
    let (mut random, mut compared) = (Rng::with_seed(14), 0);
    for level in levels().into_iter().cycle().take(rounds(18)) {
        let (count, largest) = random.choice([(8, 400), (10, 150), (13, 100)]).unwrap();
        let jars: Vec<u64> = (0..count).map(|_| random.u64(1..largest)).collect();
        let total = (random.u8(..4) == 0).then(|| largest + random.u64(..50));
        let problem = problem(&jars, total);
        let (instance, moves) = (Instance::new(&problem), fewest(BY_AMOUNTS, &problem, level));
        if moves > 6 {
            continue;
        }
        let expected = ways(BY_AMOUNTS, &instance, moves, level);
        assert_eq!(
            ways(BY_MASKS, &instance, moves, level),
            expected,
            "{problem:?}"
        );
        compared += expected.len();
    }
    assert!(compared > 300, "{compared}");
}

#[test]
fn words_that_overflow_prove_nothing() {
    let (mut random, mut overflows) = (Rng::with_seed(12), 0);
    for _ in 0..40 {
        let amounts: Vec<UBig> = (0..6).map(|_| random_number(&mut random, 59)).collect();
        let instance = Instance::new(&problem(&planted(&mut random, &amounts, 9), None));
        let outcome =
            BY_MASKS(&instance, 6, Level::new()).and_then(|mut tree| run(&mut *tree, u64::MAX));
        overflows += usize::from(outcome.unwrap_err() == Exit::Overflow);
    }
    assert!(overflows > 0);
}
