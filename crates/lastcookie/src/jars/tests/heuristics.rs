//! The bounds that need no complete search.

use super::*;
use crate::jars::beam;
use crate::jars::bounds::Core;
use crate::jars::greedy::Rule;
use crate::jars::lattice::chance;

#[test]
fn every_bound_lies_on_its_side_of_brute_force() {
    let mut random = Rng::with_seed(6);
    for _ in 0..1500 {
        let (jars, total) = random_set(&mut random, 10, 44);
        let recorder = Recorder::new(problem(&jars, total));
        let instance = &recorder.instance;
        recorder.offer_bound(Bound::obvious(&instance.sums()));
        for rule in [Rule::TakeMostCookies, Rule::EmptyMostJars] {
            recorder.offer_plan(rule.play(&instance.targets, |_, _| true).unwrap());
        }
        recorder.offer_plan(Plan::obvious(instance));
        let (bounds, fewest) = (recorder.bounds(), brute_force(&jars, total));
        assert!(
            bounds.start <= fewest && fewest <= bounds.end,
            "{jars:?} {total:?}"
        );
    }
}

#[test]
fn a_chain_adds_its_length_and_a_peeled_one_no_more() {
    let mut random = Rng::with_seed(7);
    for _ in 0..300 {
        let jars: BTreeSet<u64> = (0..7)
            .map(|_| random.u64(1..7) * random.u64(1..7))
            .collect();
        let jars: Vec<u64> = jars.into_iter().collect();
        let sums: Vec<UBig> = jars.iter().map(|&jar| jar.into()).collect();
        let through = |core: Core| brute_force(&jars[..core.base], None) + core.chain.len();
        let fewest = brute_force(&jars, None);
        assert!(
            (0..jars.len()).all(|base| through(Core::new(&sums, base)) <= fewest),
            "{jars:?}"
        );
        assert_eq!(through(Core::peeled(&sums)), fewest, "{jars:?}");
    }
}

#[test]
fn the_greedy_rules_open_as_in_the_paper() {
    let jars = [1u8, 2, 4, 12, 13, 15].map(UBig::from);
    let first = |rule: Rule| {
        rule.play(&jars, |_, _| true)
            .unwrap()
            .amounts()
            .next()
            .cloned()
    };
    assert_eq!(first(Rule::EmptyMostJars), Some(11u8.into()));
    assert_eq!(first(Rule::TakeMostCookies), Some(12u8.into()));
}

#[test]
fn the_beam_finds_eight_hidden_amounts() {
    let mut random = Rng::with_seed(8);
    for level in levels() {
        let amounts: Vec<UBig> = (0..8).map(|_| random_number(&mut random, 14)).collect();
        let recorder = Recorder::new(problem(&planted(&mut random, &amounts, 48), None));
        beam::search(&recorder.instance, 64, level, &recorder);
        assert_eq!(recorder.bounds().end, 8);
    }
}

#[test]
fn chance_relations_give_plans_that_work() {
    let (mut random, mut saved) = (Rng::with_seed(13), 0);
    for level in levels().into_iter().cycle().take(rounds(150)) {
        let bits = random.usize(2..=30);
        let jars: Vec<UBig> = (0..random.usize(3..=14))
            .map(|_| random_number(&mut random, bits))
            .collect();
        let total = jars.iter().max().unwrap() + random_number(&mut random, bits);
        let recorder = Recorder::new(problem(&jars, random.bool().then_some(total)));
        chance::search(&recorder.instance, 2, level, &recorder);
        let obvious = Plan::obvious(&recorder.instance).len();
        saved += usize::from(recorder.bounds().end < obvious);
    }
    assert!(saved > rounds(40), "{saved}");
}

#[test]
fn chance_relations_make_fourteen_random_jars_in_nine_moves() {
    let jars = [
        237u32, 8285, 9357, 9508, 11812, 12396, 13204, 16350, 17447, 20153, 20799, 25700, 28527,
        29176,
    ];
    let recorder = Recorder::new(problem(&jars, None));
    chance::search(&recorder.instance, 200, Level::new(), &recorder);
    assert_eq!(recorder.bounds().end, 9);
}
