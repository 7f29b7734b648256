//! Puts amounts into groups with given sums, by backtracking.

use dashu_ratio::RBig;

use crate::Limit;

/// Counts a step of work, and fails once the work must stop.
pub(crate) type Step<'a> = &'a mut dyn FnMut() -> Result<(), Limit>;

/// For each of the descending `amounts`, which of the `rooms` it goes into, if they all fit.
pub(crate) fn pack(
    amounts: &[RBig],
    rooms: &mut [RBig],
    step: Step,
) -> Result<Option<Vec<usize>>, Limit> {
    let Some((amount, smaller)) = amounts.split_first() else {
        return Ok(Some(Vec::new()));
    };
    for index in 0..rooms.len() {
        step()?;
        if rooms[index] < *amount || rooms[..index].contains(&rooms[index]) {
            continue;
        }
        rooms[index] -= amount;
        let is_fillable = rooms[index].is_zero() || smaller.last() <= Some(&rooms[index]);
        let places = if is_fillable {
            pack(smaller, rooms, step)?
        } else {
            None
        };
        rooms[index] += amount;
        if let Some(places) = places {
            return Ok(Some([vec![index], places].concat()));
        }
    }
    Ok(None)
}
