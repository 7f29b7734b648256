//! Lists of the positions that the player to move loses.

use std::fmt;

use dashu_int::UBig;

use super::{Span, TableReader, series};
use crate::budget::Meter;
use crate::checkpoint::Reader;
use crate::games::{Entry, Game, GameError, Known, LosingSummary, Wanted};
use crate::{Budget, Number};

/// The losing positions of a table in lexicographic order. It ends early at a limit.
pub struct Losing<'a> {
    reader: TableReader<'a>,
    meter: Meter<'a>,
    /// Positions end to end.
    draws: Vec<u64>,
    unknown: Vec<u64>,
}

impl fmt::Debug for Losing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Losing")
            .field("span", self.span())
            .finish_non_exhaustive()
    }
}

/// Starts the list of the positions that the player to move loses.
///
/// ```
/// use lastcookie::games::{Span, losing};
/// use lastcookie::{Budget, catalog};
///
/// let (game, budget) = (catalog::game("subtract(squares)")?, Budget::new());
/// assert_eq!(losing(&game, Span::to(20), &budget)?.summarize().count, 9u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn losing<'a>(game: &'a Game, span: Span, budget: &'a Budget) -> Result<Losing<'a>, GameError> {
    losing_within(game, span, budget.start())
}

/// The same, as a step of a larger computation.
pub(in crate::games) fn losing_within<'a>(
    game: &'a Game,
    span: Span,
    meter: Meter<'a>,
) -> Result<Losing<'a>, GameError> {
    Ok(Losing {
        reader: TableReader::new(game, span, Wanted::Outcomes, &meter)?,
        meter,
        draws: Vec::new(),
        unknown: Vec::new(),
    })
}

impl Losing<'_> {
    /// The span that is read, with `heaps` as the count of numbers in a position.
    pub fn span(&self) -> &Span {
        &self.reader.span
    }

    /// Whether each position comes once, ascending, and stands for every order of its numbers.
    pub fn is_ascending(&self) -> bool {
        self.reader.is_ascending()
    }

    /// The next losing position.
    pub fn next_position(&mut self) -> Option<&[u64]> {
        loop {
            let entry = self.reader.next(&self.meter)?;
            if self.is_loss(entry) {
                return Some(self.reader.position());
            }
        }
    }

    /// Whether the position that was just read is lost. If it is undecided, it is noted.
    #[inline]
    fn is_loss(&mut self, entry: Entry) -> bool {
        match entry {
            Entry::Value(_) => return true,
            Entry::Draw => self.draws.extend(self.reader.position()),
            Entry::Unknown => self.unknown.extend(self.reader.position()),
            Entry::Illegal | Entry::Cyclic => {}
        }
        false
    }

    /// Reads the list from where it stands, far faster than one by one. Heaps that combine by xor are
    /// counted without a list, if none of it has been read.
    pub fn summarize(&mut self) -> LosingSummary {
        if let Some(counted) = self.reader.count_losing(&self.meter) {
            return counted;
        }
        let record = self.reader.record(&self.meter);
        let totals = |saved: &mut Reader| saved.number().zip(saved.big());
        let saved = (record.as_ref()).and_then(|record| self.reader.resume(record, totals));
        let (mut count, mut sum): (u64, UBig) = saved.unwrap_or_default();
        loop {
            while let Some(entry) = self.reader.next_at_hand() {
                if self.is_loss(entry) {
                    count += 1;
                    let heaps = self.reader.position().iter();
                    sum += heaps.map(|&heap| u128::from(heap)).sum::<u128>();
                }
            }
            if self.reader.span.heaps == 1
                && let Some((periodic, heaps)) = self.reader.rest_by_period()
            {
                for (first, heaps) in periodic.progressions(*heaps.start(), *heaps.end()) {
                    let zeros = periodic.zeros_among(first, heaps);
                    count += zeros;
                    sum += series(first, periodic.repeat.period, zeros);
                }
            }
            let mut totals = (count, sum);
            self.reader
                .rest_by_replay(&mut totals, &self.meter, |(count, sum), heaps| {
                    for (first, _) in (heaps.first..)
                        .zip(heaps.values)
                        .filter(|(_, value)| **value == 0)
                    {
                        *count += heaps.terms;
                        *sum += series(first, heaps.period, heaps.terms);
                    }
                });
            (count, sum) = totals;
            if let Some(record) = &record {
                self.reader.save(record, |out| {
                    out.number(count);
                    out.big(&sum);
                });
            }
            if self.reader.refill(&self.meter, |_| false).is_none() {
                let (count, sum) = (count.into(), Number(sum));
                return LosingSummary { count, sum };
            }
        }
    }

    /// Once it has ended: whether play need not end, so that there may be draws.
    pub fn has_cycles(&self) -> bool {
        self.reader.has_cycles()
    }

    /// Once it has ended: the positions that neither player can win.
    pub fn draws(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.draws.chunks(self.span().heaps)
    }

    /// Once it has ended: the positions that were explored, and not settled.
    pub fn unknown(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.unknown.chunks(self.span().heaps)
    }

    /// Once it has ended: the greatest N such that all positions with no number above N are settled.
    pub fn complete_to(&self) -> Option<u64> {
        self.reader.complete_to()
    }

    /// Once it has ended: proved if it is whole, else unknown.
    pub fn known(&self) -> Known {
        self.reader.known()
    }
}
