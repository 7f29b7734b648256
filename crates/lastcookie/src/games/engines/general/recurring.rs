//! Remembers the entries along runs that come again and again, as the splits of one heap do.

use super::store::ILLEGAL;

const SLOTS: usize = 1 << 12;
/// A shorter run is as quick to read as to look up.
const SHORTEST: u64 = 12;
/// The search stops asking once so many more runs were new than known.
const PATIENCE: i64 = 1 << 13;

/// The first value and the step of up to three numbers, and the count.
type Key = [u64; 7];

#[derive(Default)]
pub(super) struct Recurring {
    /// A run, and then its entries as a set of bits; or 0 until it has come a second time.
    slots: Vec<[u64; 8]>,
    credit: i64,
}

impl Recurring {
    /// The entries of a run that has come before, if they are all settled and small.
    #[inline(always)]
    pub(super) fn entries<L: Iterator<Item = u32>>(
        &mut self,
        numbers: &[[u64; 2]],
        count: u64,
        line: impl FnOnce() -> Option<L>,
    ) -> Option<u64> {
        if count < SHORTEST || self.credit < -PATIENCE {
            return None;
        } else if self.slots.is_empty() {
            self.slots = vec![[0; 8]; SLOTS];
        }
        let mut key: Key = [count; 7];
        key[..2 * numbers.len()].copy_from_slice(numbers.as_flattened());
        // Neighbouring runs get neighbouring slots, so that few pages are touched.
        let place = (numbers.iter()).fold(0, |place: u64, [first, step]| {
            (place.wrapping_mul(67)).wrapping_add(first.wrapping_add(step << 6))
        });
        let [known @ .., set] = &mut self.slots[place as usize % SLOTS];
        self.credit -= 1;
        if *known != key {
            (*known, *set) = (key, 0);
            return None;
        } else if *set == 0 {
            let with = |set: u64, entry: u32| {
                (ILLEGAL..u64::BITS)
                    .contains(&entry)
                    .then(|| set | 1 << entry)
            };
            *set = line()?.try_fold(0, with)?;
        }
        self.credit += 2;
        Some(*set)
    }
}
