//! The periods of the end of a table, in linear time.
//!
//! This is the Z-algorithm of string matching, run from the end. For each shift p it counts how many of
//! the last entries equal the entries p before them, which says from where p is a period. It remembers
//! the match that reaches furthest back. Within that match the table repeats its own end, so an earlier
//! count can be reused, and only entries beyond it are compared afresh.
//!
//! In 5 0 1 0 1 0 1 the shift 2 matches the last four entries, so it is a period from index 1 on.

/// Each period up to `longest`, ascending, with the first index from which it holds.
pub(crate) fn periods_at_end(values: &[u32], longest: usize) -> impl Iterator<Item = (u64, u64)> {
    let longest = longest.min(values.len());
    // For each shift so far, how many of the last entries equal those that far before them.
    let mut matched: Vec<u32> = vec![0];
    // The shift whose match reaches furthest back, and how far from the end that is.
    let (mut best, mut reach) = (0, 0);
    (1..=longest).map(move |shift| {
        let known = if shift < reach {
            (matched[shift - best] as usize).min(reach - shift)
        } else {
            0
        };
        let end = values.len() - known;
        let pairs = values[..end]
            .iter()
            .rev()
            .zip(values[..end - shift].iter().rev());
        let length = known
            + pairs
                .take_while(|(later, earlier)| later == earlier)
                .count();
        if shift + length > reach {
            (best, reach) = (shift, shift + length);
        }
        matched.push(u32::try_from(length).unwrap_or(u32::MAX));
        (shift as u64, (values.len() - shift - length) as u64)
    })
}
