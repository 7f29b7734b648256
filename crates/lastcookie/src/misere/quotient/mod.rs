//! The misère quotient of a one-heap game, as papers print it. The search is in `games/engines`,
//! since the planner uses it too.

mod certificate;
mod presentation;
#[cfg(test)]
mod tests;

pub use self::certificate::QuotientCertificate;
use self::presentation::Presentation;
use crate::Budget;
use crate::games::grounds::{Fact, Milestone};
use crate::games::quotient::{Member, NAME, Solved, Window, obstacle};
use crate::games::{Game, GameError, Halt, Known, Status};
use crate::limits::MAX_QUOTIENT_ORDER;

/// Where no theorem could end the search, this is its last heap unless another is given.
const LAST_HEAP_WITHOUT_THEOREM: u64 = 100;

/// A misère quotient. Its elements are written as their least words, such as `1` and `ab^2`.
///
/// To find who wins a sum, multiply the elements of its heaps and simplify by the relations. The
/// player to move loses exactly if the result is among the `losing`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quotient {
    /// All the elements, the identity first.
    pub elements: Vec<String>,
    /// The elements of the P-positions.
    pub losing: Vec<String>,
    /// The letters, in the order of the first heaps that need them.
    pub generators: Vec<String>,
    /// Pairs of equal words. Putting the second for the first brings any word to its element.
    pub relations: Vec<(String, String)>,
    /// For each heap from 0 to `checked_to`, the index of its element, unless it is no legal position.
    pub pretending: Vec<Option<usize>>,
    /// It is the quotient of the heaps up to this one, even if a limit stopped the search.
    pub checked_to: Option<u64>,
    /// The least period of the heaps' elements, if one is proved. It is then the quotient of all heaps.
    pub period: Option<u64>,
    /// The heap from which that period holds.
    pub preperiod: Option<u64>,
    /// How far the search had got with the next heap, if a limit stopped it there.
    pub candidate: Option<Candidate>,
    /// How it is known.
    pub known: Known,
}

/// The last monoid that was tried for a heap, and found wanting.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Candidate {
    /// How many elements it had.
    pub order: usize,
    /// The heaps of the least position that it got wrong, descending. Positions are compared by their
    /// largest heaps, then by the next, and so on.
    pub fails_at: Vec<u64>,
}

impl Quotient {
    /// The generators and relations, as in `<a,b | a^2=1, b^3=b>`.
    pub fn presentation(&self) -> String {
        let relations = self.relations.iter();
        let relations = Vec::from_iter(relations.map(|(left, right)| format!("{left}={right}")));
        format!("<{} | {}>", self.generators.join(","), relations.join(", "))
    }
}

/// Fails unless `game` is one whose quotient can be looked for.
pub(crate) fn require_heaps(game: &Game) -> Result<(), GameError> {
    let pass = (!game.play.passes.is_empty()).then_some("a pass belongs to no one heap");
    match obstacle(&*game.rule).or(pass) {
        Some(why) => Err(GameError::no_quotient(why)),
        None => Ok(()),
    }
}

/// The misère quotient of the heaps of `game` up to `to`, or of all if it proves a period first.
///
/// Without `to` it goes on until that proof or a limit, since a quotient may be infinite. Where the
/// periodicity theorem does not apply, it then stops at heap 100.
///
/// ```
/// use lastcookie::{Budget, catalog, misere};
///
/// let found = misere::quotient(&catalog::game("octal(0.52)")?, None, &Budget::new())?;
/// assert_eq!(found.presentation(), "<a,b | a^2=1, b^3=b>");
/// assert_eq!(found.losing, ["a", "b^2"]);
/// assert_eq!((found.period, found.preperiod), (Some(4), Some(6)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn quotient(game: &Game, to: Option<u64>, budget: &Budget) -> Result<Quotient, GameError> {
    require_heaps(game)?;
    let rule = &*game.rule;
    let to = to.unwrap_or(Window::of(rule).map_or(LAST_HEAP_WITHOUT_THEOREM, |_| u64::MAX));
    let solved = Solved::find(&[Member { rule, to }], MAX_QUOTIENT_ORDER, &budget.start());
    let (heaps, words) = (&solved.games[0], Presentation::new(&solved.monoid));
    let checked_to = (heaps.elements.len() as u64).checked_sub(1);
    let fact = checked_to.map(|_| solved.fact([Some(game.name.to_string())]));
    let known = match solved.halt.clone() {
        None => Known::new(Status::Proved, fact),
        Some(Halt::Fault(text) | Halt::Overflow(text)) => return Err(GameError::Fault(text)),
        Some(Halt::Limit(limit)) => {
            let before = Milestone::LargerQuotient;
            let stopped = Fact::Stopped { limit, before };
            Known::new(Status::Unknown, fact.into_iter().chain([stopped]))
        }
    };
    let (elements, word) = (words.elements.iter().copied(), |it| words.word(it));
    let losing = elements.clone().filter(|&element| solved.loses(element));
    let candidate = |(order, heaps): &(usize, Vec<u32>)| Candidate {
        order: *order,
        fails_at: heaps.iter().map(|&heap| heap.into()).collect(),
    };
    Ok(Quotient {
        losing: losing.map(word).collect(),
        elements: elements.map(word).collect(),
        generators: words.generators(),
        relations: words.relations(),
        pretending: Vec::from_iter(heaps.elements.iter().map(|it| it.map(|it| words.place(it)))),
        checked_to,
        period: heaps.period.map(|it| it.period),
        preperiod: heaps.period.map(|it| it.preperiod),
        candidate: solved.refuted.as_ref().map(candidate),
        known: known.about(rule).by(NAME),
    })
}
