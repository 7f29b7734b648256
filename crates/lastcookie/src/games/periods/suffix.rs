//! The periods and arithmetic periods that a table shows.

use super::Repeat;
use crate::games::periods_at_end;

/// A period is observed only if it covers half the table, this many periods and this many entries.
const LEAST_REPEATS: u64 = 3;
const LEAST_ENTRIES: u64 = 6;

/// The differences from each value to the next. An arithmetic period of the values is a period of these.
pub(super) fn differences(values: &[u32]) -> Vec<u32> {
    values
        .windows(2)
        .map(|pair| pair[1].wrapping_sub(pair[0]))
        .collect()
}

/// The arithmetic period that a period of the differences stands for, unless its saltus is negative.
pub(super) fn with_saltus(values: &[u32], (period, preperiod): (u64, u64)) -> Option<Repeat> {
    let saltus = values[(preperiod + period) as usize].checked_sub(values[preperiod as usize])?;
    Some(Repeat {
        period,
        preperiod,
        saltus: saltus.into(),
    })
}

/// The period, or else the arithmetic period, that the table shows often enough to report.
pub(in crate::games) fn observed(values: &[u32]) -> Option<Repeat> {
    fn earliest(entries: &[u32]) -> Option<(u64, u64)> {
        let length = entries.len() as u64;
        let is_convincing = |&(period, start): &(u64, u64)| {
            length - start >= (length / 2).max(LEAST_REPEATS * period).max(LEAST_ENTRIES)
        };
        periods_at_end(entries, entries.len() / LEAST_REPEATS as usize)
            .filter(is_convincing)
            .min_by_key(|&(_, start)| start)
    }
    match earliest(values) {
        Some((period, preperiod)) => Some(Repeat {
            period,
            preperiod,
            saltus: 0,
        }),
        None => with_saltus(values, earliest(&differences(values))?),
    }
}

/// The entry of a table for a draw. No Grundy value is as large.
pub(in crate::games) const DRAW: u32 = (1 << 31) - 2;
/// The entry for a position that the rules do not allow.
pub(in crate::games) const ILLEGAL: u32 = DRAW + 1;

/// As [`observed`], where entries may be [`DRAW`] or [`ILLEGAL`]. Those repeat as they are.
pub(in crate::games) fn observed_with_gaps(entries: &[u32]) -> Option<Repeat> {
    if entries.iter().all(|&entry| entry < DRAW) {
        return observed(entries);
    }
    let is_flat = |repeat: &Repeat| repeat.saltus == 0;
    let mut previous = 0;
    let step = |&entry: &u32| match entry {
        DRAW.. => entry,
        _ => entry.wrapping_sub(std::mem::replace(&mut previous, entry)),
    };
    let differences: Vec<u32> = entries.iter().map(step).collect();
    observed(entries).filter(is_flat).or_else(|| {
        let period = observed(&differences).filter(is_flat)?.period as usize;
        let pairs = || entries.iter().zip(&entries[period..]);
        let (earlier, later) = pairs().rfind(|(earlier, _)| **earlier < DRAW)?;
        let saltus = later.checked_sub(*earlier)?;
        let raised = |entry: u32| if entry < DRAW { entry + saltus } else { entry };
        let wrong = pairs().rposition(|(earlier, later)| raised(*earlier) != *later);
        Some(Repeat {
            period: period as u64,
            preperiod: wrong.map_or(0, |index| index as u64 + 1),
            saltus: saltus.into(),
        })
        .filter(|repeat| 2 * repeat.preperiod <= entries.len() as u64 + 1)
    })
}
