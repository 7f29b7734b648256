//! A set's structure, found without a search for its amounts: the equations that it satisfies,
//! its subsets with equal sums, and the families that it belongs to.

mod appendix;
mod class;
mod family;
mod fit;
mod form;
pub(crate) mod progression;
mod relations;

pub use self::appendix::AppendixRow;
pub(crate) use self::appendix::{APPENDIX_A, PrintedRow, Row, read_rows};
pub use self::class::Class;
pub(crate) use self::class::{canonical, classes};
pub use self::family::{Family, FamilyParameter};
pub use self::fit::Fit;
pub(crate) use self::form::fillings;
pub use self::relations::Relation;
use super::Problem;
use crate::{Budget, Limit, Number};

/// What [`classify`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Classification {
    /// The fewest moves if that is 3 or less, from equations and side conditions alone.
    pub small_cm: Option<usize>,
    /// The classes that give `small_cm` moves: one entry for each class and multiset of amounts.
    pub fits: Vec<Fit>,
    /// Where three moves will not do: the classes whose equations hold, but not their conditions.
    pub near_misses: Vec<Fit>,
    /// Short pairs of disjoint subsets with equal sums, the independent ones first.
    pub relations: Vec<Relation>,
    /// Whether the set has no other relation.
    pub relations_complete: bool,
    /// The families that it belongs to, the most particular first.
    pub families: Vec<Family>,
    /// The limit that cut short the search for relations. All else is whole.
    pub stopped: Option<Limit>,
}

impl Classification {
    /// The fewest moves, where the equations or a family's closed form give it.
    pub fn cm(&self) -> Option<usize> {
        let closed_form = || self.families.iter().find_map(|family| family.cm);
        self.small_cm.or_else(closed_form)
    }

    /// How many moves the relations save on one move a jar: one for each that is independent.
    pub fn moves_saved(&self) -> usize {
        let independent = self.relations.iter().filter(|found| found.independent);
        independent.count()
    }
}

/// Describes the jars, at any size of number. The amounts are whole, and a total is left out.
///
/// ```
/// use lastcookie::Budget;
/// use lastcookie::jars::{Problem, classify};
///
/// let found = classify(&Problem::new([5u32, 9, 12, 13])?, &Budget::new());
/// assert_eq!(found.small_cm, Some(3));
/// assert_eq!(found.fits[0].class.equations(), ["2k1 + k4 = k2 + k3"]);
/// assert!(found.relations.is_empty() && found.relations_complete);
/// # Ok::<(), lastcookie::jars::ProblemError>(())
/// ```
pub fn classify(problem: &Problem, budget: &Budget) -> Classification {
    let jars = problem.jars();
    let (small_cm, fits, near_misses) = by_equations(jars);
    let found = relations::find(jars, &budget.start());
    Classification {
        small_cm,
        fits,
        near_misses,
        relations: found.relations,
        relations_complete: found.complete,
        families: family::recognise(jars),
        stopped: found.stopped,
    }
}

/// The fewest moves with the fits that give it, or else the near misses.
fn by_equations(jars: &[Number]) -> (Option<usize>, Vec<Fit>, Vec<Fit>) {
    if jars.is_empty() {
        return (Some(0), Vec::new(), Vec::new());
    }
    let mut near_misses = Vec::new();
    for amounts in 1..=3 {
        let fits: Vec<Fit>;
        (fits, near_misses) = fit::fits(jars, amounts)
            .into_iter()
            .partition(Fit::is_positive);
        if !fits.is_empty() {
            return (Some(amounts), fits, Vec::new());
        }
    }
    // One order of the jars shows the point.
    near_misses.dedup_by(|a, b| a.class == b.class);
    (None, Vec::new(), near_misses)
}
