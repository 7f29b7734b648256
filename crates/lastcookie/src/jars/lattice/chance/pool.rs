//! Many short relations, and how much each would add to those chosen so far.

use fastrand::Rng;
use rustc_hash::FxHashSet;

/// How many relations are kept for each jar, and how many sums of two are tried for each of those.
const KEPT_PER_JAR: usize = 30;
const TRIES: usize = 60;
/// How many relations are tried before a choice is given up.
const CANDIDATES: usize = 30;
/// A squared length below this is rounding noise.
const DEPENDENT: f32 = 1e-2;

pub(super) type Relation = Vec<i16>;

fn square(relation: &[i16]) -> i64 {
    relation.iter().map(|&entry| i64::from(entry).pow(2)).sum()
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) struct Pool {
    relations: Vec<Relation>,
    /// Those still open: the place of each, and its part orthogonal to the chosen ones.
    open: Vec<(usize, Vec<f32>)>,
    /// The open ones not tried yet, by their place among those; the shortest last.
    ranked: Vec<(f32, usize)>,
    /// By how much the ranking may stretch a length.
    blur: f32,
    pub(super) work: usize,
}

impl Pool {
    /// Sieves sums and differences of `basis`, whose entries must be far from overflow.
    pub(super) fn new(basis: Vec<Relation>, random: &mut Rng) -> Self {
        let jars = basis.len() + 1;
        let kept = KEPT_PER_JAR * jars;
        let mut seen: FxHashSet<Relation> = basis.iter().cloned().collect();
        let mut longest = 4 * basis.iter().map(|row| square(row)).max().unwrap_or(0);
        let (mut relations, mut sum) = (basis, vec![0; jars]);
        for _ in 0..kept * TRIES {
            let [a, b] = [(); 2].map(|()| &relations[random.usize(..relations.len())]);
            let overlap: i64 = a
                .iter()
                .zip(b)
                .map(|(&a, &b)| i64::from(a) * i64::from(b))
                .sum();
            for ((sum, a), b) in sum.iter_mut().zip(a).zip(b) {
                *sum = if overlap > 0 { a - b } else { a + b };
            }
            if (1..=longest).contains(&square(&sum)) {
                let sign = sum
                    .iter()
                    .find(|&&entry| entry != 0)
                    .map_or(1, |entry| entry.signum());
                let relation: Relation = sum.iter().map(|entry| entry * sign).collect();
                if seen.insert(relation.clone()) {
                    relations.push(relation);
                }
            }
            if relations.len() > kept * 3 / 2 {
                relations.sort_by_cached_key(|relation| square(relation));
                relations.truncate(kept);
                longest = square(&relations[kept - 1]);
            }
        }
        Pool {
            relations,
            open: Vec::new(),
            ranked: Vec::new(),
            blur: 0.0,
            work: kept * TRIES * (20 + jars),
        }
    }

    /// Starts again with none chosen.
    pub(super) fn reopen(&mut self, random: &mut Rng) {
        let floats = |relation: &Relation| relation.iter().map(|&entry| entry.into()).collect();
        self.blur = (5.0 * random.f32()).exp2();
        self.open = self.relations.iter().map(floats).enumerate().collect();
        self.rank(random);
    }

    fn rank(&mut self, random: &mut Rng) {
        self.open.retain(|(_, rest)| dot(rest, rest) > DEPENDENT);
        let lengths = self.open.iter().map(|(_, rest)| dot(rest, rest));
        let blurred = lengths.map(|length| length * (1.0 + self.blur * random.f32()));
        self.ranked = blurred.zip(0..).collect();
        self.ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        self.work += self.open.len() * (50 + 3 * self.relations[0].len());
    }

    /// Chooses about the shortest relation that `suits`. Those that do not suit
    /// would not later either, and are closed.
    pub(super) fn choose(
        &mut self,
        random: &mut Rng,
        mut suits: impl FnMut(&Relation, &mut Rng) -> Option<bool>,
    ) -> Option<Relation> {
        for _ in 0..CANDIDATES {
            let (place, rest) = &mut self.open[self.ranked.pop()?.1];
            let (relation, chosen) = (&self.relations[*place], std::mem::take(rest));
            if suits(relation, random)? {
                let (relation, length) = (relation.clone(), dot(&chosen, &chosen));
                for (_, rest) in &mut self.open {
                    let times = dot(rest, &chosen) / length;
                    (rest.iter_mut().zip(&chosen)).for_each(|(entry, by)| *entry -= times * by);
                }
                self.rank(random);
                return Some(relation);
            }
        }
        None
    }
}
