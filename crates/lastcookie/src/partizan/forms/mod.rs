//! A store of canonical forms, in which each value is kept once and is known by a 32-bit number.
//!
//! A form is a list of options for each player, and the options are forms that were stored before
//! it. So equal values have equal ids, a form of a million followers is never copied, and sums and
//! comparisons can be remembered by pairs of ids. Each form also keeps its stops, which settle most
//! comparisons at once. A number plus ups plus a nimber is kept as that triple, and its options are
//! stored only when somebody asks for them.
//!
//! The theory is Conway's, and that of Berlekamp, Conway and Guy.

mod arithmetic;
mod atomic_weight;
mod canonical;
mod numbers;
mod order;
mod reduced;
#[cfg(test)]
mod tests;
mod thermograph;

use std::hash::BuildHasher;
use std::ops::Range;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub(crate) use self::numbers::NumberUpStar;
use self::order::Stop;
pub(crate) use self::thermograph::Thermograph;
use crate::Limit;
use crate::budget::Meter;
use crate::games::Side;
use crate::limits::{MAX_DIGITS, MAX_FORM_DEPTH, MAX_OPENED_NIMBER};

/// The most calls that may wait on one another. A comparison or a sum goes down two forms at once.
const MAX_NESTED_CALLS: usize = 2 * MAX_FORM_DEPTH + 100;

/// The meter is checked once in so many steps.
const STEPS_PER_CHECK: u32 = 512;

/// A value in one store. Two ids are equal exactly when their values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FormId(u32);

impl FormId {
    pub(crate) const ZERO: FormId = FormId(0);
}

/// Where two lists of options lie in the pool: Left's up to `middle`, and then Right's.
#[derive(Clone, Copy)]
struct Lists {
    start: u32,
    middle: u32,
    end: u32,
}

impl Lists {
    fn of(self, player: Side) -> Range<usize> {
        match player {
            Side::Left => self.start as usize..self.middle as usize,
            Side::Right => self.middle as usize..self.end as usize,
        }
    }

    fn read(self, pool: &[FormId]) -> [&[FormId]; 2] {
        Side::BOTH.map(|player| &pool[self.of(player)])
    }
}

struct Node {
    /// The Left stop and the Right stop.
    stops: [Stop; 2],
    /// A triple has none until they are asked for.
    options: Option<Lists>,
    /// Its place among the triples, if it is one.
    triple: Option<u32>,
    /// The most moves that lead from it to a triple.
    depth: u16,
    /// It is zero until it is asked for.
    negative: FormId,
}

/// The store. Every operation that can be long honours the meter that it was made with.
pub(crate) struct Forms<'m> {
    nodes: Vec<Node>,
    pool: Vec<FormId>,
    triples: Vec<NumberUpStar>,
    by_triple: FxHashMap<NumberUpStar, FormId>,
    /// The value of each pair of sorted lists that has been met, whether it was canonical or not.
    by_options: HashTable<(Lists, FormId)>,
    comparisons: FxHashMap<[FormId; 2], bool>,
    sums: FxHashMap<[FormId; 2], FormId>,
    /// The bytes in the digits of the triples.
    digit_bytes: u64,
    /// The bytes that the caller holds beside the store, which count towards the limit too.
    pub(crate) bytes_beside: u64,
    /// Whether the options of a nimber were needed, and were too many.
    pub(super) has_refused_a_nimber: bool,
    nested_calls: usize,
    steps: u32,
    meter: Meter<'m>,
}

impl<'m> Forms<'m> {
    pub(crate) fn new(meter: &Meter<'m>) -> Self {
        let zero = NumberUpStar::default();
        let node = Node {
            stops: [Stop::new(FormId::ZERO, &zero.number); 2],
            options: None,
            triple: Some(0),
            depth: 0,
            negative: FormId::ZERO,
        };
        Forms {
            nodes: vec![node],
            pool: Vec::new(),
            triples: vec![zero.clone()],
            by_triple: FxHashMap::from_iter([(zero, FormId::ZERO)]),
            by_options: HashTable::new(),
            comparisons: FxHashMap::default(),
            sums: FxHashMap::default(),
            digit_bytes: 0,
            bytes_beside: 0,
            has_refused_a_nimber: false,
            nested_calls: 0,
            steps: 0,
            meter: meter.fork(),
        }
    }

    /// About how much memory it holds, with room for one of its tables to grow.
    pub(crate) fn bytes(&self) -> u64 {
        let tables = [
            self.nodes.capacity() * size_of::<Node>(),
            self.pool.capacity() * size_of::<FormId>(),
            self.triples.capacity() * 3 * size_of::<NumberUpStar>(),
            self.by_options.capacity() * 20,
            self.comparisons.capacity() * 15,
            self.sums.capacity() * 15,
        ];
        // A table that grows is copied into another of twice its size.
        let growth = 2 * tables.into_iter().max().unwrap_or(0);
        (tables.into_iter().sum::<usize>() + growth) as u64 + self.digit_bytes
    }

    pub(crate) fn triple(&mut self, triple: NumberUpStar) -> Result<FormId, Limit> {
        use dashu_int::ops::BitTest;

        if let Some(&known) = self.by_triple.get(&triple) {
            return Ok(known);
        }
        self.step()?;
        let number = &triple.number;
        let bits = [
            number.numerator().bit_len(),
            number.denominator().bit_len(),
            triple.ups.bit_len(),
            triple.nimber.bit_len(),
        ];
        // A decimal digit has less than four bits.
        if bits.iter().any(|&bits| bits > 4 * MAX_DIGITS) {
            return Err(Limit::Size);
        }
        self.digit_bytes += bits.iter().sum::<usize>() as u64 / 4;
        let stop = if triple.is_number() {
            Stop::new(self.next_id()?, number)
        } else {
            let number = self.number(number.clone())?;
            self.node(number).stops[0]
        };
        let id = self.next_id()?;
        self.nodes.push(Node {
            stops: [stop; 2],
            options: None,
            triple: Some(self.triples.len() as u32),
            depth: 0,
            negative: FormId::ZERO,
        });
        self.triples.push(triple.clone());
        self.by_triple.insert(triple, id);
        Ok(id)
    }

    /// The denominator must be a power of two.
    pub(crate) fn number(&mut self, number: RBig) -> Result<FormId, Limit> {
        self.triple(NumberUpStar::number(number))
    }

    pub(crate) fn integer(&mut self, integer: impl Into<IBig>) -> Result<FormId, Limit> {
        self.number(integer.into().into())
    }

    pub(crate) fn nimber(&mut self, nimber: impl Into<UBig>) -> Result<FormId, Limit> {
        self.triple(NumberUpStar::nimber(nimber.into()))
    }

    pub(crate) fn as_triple(&self, form: FormId) -> Option<&NumberUpStar> {
        Some(&self.triples[self.node(form).triple? as usize])
    }

    pub(crate) fn is_number(&self, form: FormId) -> bool {
        self.node(form).stops[0].number == form
    }

    pub(crate) fn as_number(&self, form: FormId) -> Option<&RBig> {
        let triple = self.as_triple(form).filter(|_| self.is_number(form))?;
        Some(&triple.number)
    }

    /// Whether `form` is a number plus a nimber that is too large to open.
    #[inline]
    pub(super) fn has_too_many_options(&self, form: FormId) -> bool {
        let is_large = |it: &NumberUpStar| it.ups.is_zero() && it.nimber > MAX_OPENED_NIMBER.into();
        self.node(form).options.is_none() && self.as_triple(form).is_some_and(is_large)
    }

    /// The most moves that lead from `form` to a triple.
    pub(crate) fn depth(&self, form: FormId) -> usize {
        self.node(form).depth.into()
    }

    /// The options of `player` in the canonical form.
    pub(crate) fn options(&mut self, form: FormId, player: Side) -> Result<Vec<FormId>, Limit> {
        let places = self.places(form, player)?;
        Ok(self.pool[places].to_vec())
    }

    /// Both players' options, unless `form` is a triple.
    pub(crate) fn braces(&self, form: FormId) -> Option<[&[FormId]; 2]> {
        let node = self.node(form);
        let lists = node.options.filter(|_| node.triple.is_none())?;
        Some(lists.read(&self.pool))
    }

    /// `form` and all that play leads to, as far as the triples. Each comes after its options.
    pub(crate) fn followers(&self, form: FormId) -> Vec<FormId> {
        let (mut found, mut seen, mut next) = (vec![form], FxHashSet::default(), 0);
        while let Some(&follower) = found.get(next) {
            let options = self.braces(follower).into_iter().flatten().flatten();
            found.extend(options.filter(|&&option| seen.insert(option)));
            next += 1;
        }
        found.sort_unstable();
        found
    }

    /// The length of the longest play, in which a player may move twice running.
    pub(crate) fn birthday(&self, form: FormId) -> UBig {
        let mut days = FxHashMap::<FormId, UBig>::default();
        for follower in self.followers(form) {
            let options = self.braces(follower).into_iter().flatten().flatten();
            let later = options
                .map(|option| &days[option])
                .max()
                .map(|day| day + 1u8);
            let day = later.or_else(|| self.as_triple(follower).map(NumberUpStar::birthday));
            days.insert(follower, day.unwrap_or_default());
        }
        days.remove(&form).unwrap_or_default()
    }

    /// Stores a form that is known to be canonical, and no triple. Neither list is empty.
    pub(super) fn insert(&mut self, mut options: [Vec<FormId>; 2]) -> Result<FormId, Limit> {
        options.iter_mut().for_each(|list| list.sort_unstable());
        let options = [&options[0][..], &options[1][..]];
        if let Some(known) = self.look_up(options) {
            return Ok(known);
        }
        let depths = options.into_iter().flatten().map(|&id| self.node(id).depth);
        let depth = depths.max().unwrap_or(0) + 1;
        if usize::from(depth) > MAX_FORM_DEPTH {
            return Err(Limit::Size);
        }
        self.step()?;
        let id = self.next_id()?;
        let stops = Side::BOTH.map(|player| {
            let stop = self.best_stop(player, options[player as usize]);
            stop.expect("a game in which a player has no move is a number")
        });
        let options = Some(self.remember(options, id)?);
        self.nodes.push(Node {
            stops,
            options,
            triple: None,
            depth,
            negative: FormId::ZERO,
        });
        Ok(id)
    }

    fn node(&self, form: FormId) -> &Node {
        &self.nodes[form.0 as usize]
    }

    fn next_id(&self) -> Result<FormId, Limit> {
        let id = u32::try_from(self.nodes.len()).map_err(|_| Limit::Size)?;
        Ok(FormId(id))
    }

    /// Where in the pool the options of `player` lie.
    pub(crate) fn places(&mut self, form: FormId, player: Side) -> Result<Range<usize>, Limit> {
        match self.node(form).options {
            Some(lists) => Ok(lists.of(player)),
            None => Ok(self.open_triple(form)?.of(player)),
        }
    }

    /// The option at one of those [`places`](Self::places).
    #[inline]
    pub(crate) fn option_at(&self, place: usize) -> FormId {
        self.pool[place]
    }

    #[cold]
    fn open_triple(&mut self, form: FormId) -> Result<Lists, Limit> {
        self.has_refused_a_nimber |= self.has_too_many_options(form);
        let triple = self.as_triple(form).cloned().unwrap_or_default();
        let mut options = [Vec::new(), Vec::new()];
        for player in Side::BOTH {
            for option in triple.options(player)? {
                options[player as usize].push(self.triple(option)?);
            }
        }
        let lists = self.append([&options[0], &options[1]])?;
        self.nodes[form.0 as usize].options = Some(lists);
        Ok(lists)
    }

    fn append(&mut self, [left, right]: [&[FormId]; 2]) -> Result<Lists, Limit> {
        let end = self.pool.len() + left.len() + right.len();
        let end = u32::try_from(end).map_err(|_| Limit::Size)?;
        let start = self.pool.len() as u32;
        self.pool.extend_from_slice(left);
        self.pool.extend_from_slice(right);
        let middle = start + left.len() as u32;
        Ok(Lists { start, middle, end })
    }

    fn look_up(&self, options: [&[FormId]; 2]) -> Option<FormId> {
        let hash = FxBuildHasher.hash_one(options);
        let is_same = |(lists, _): &(Lists, FormId)| lists.read(&self.pool) == options;
        Some(self.by_options.find(hash, is_same)?.1)
    }

    fn remember(&mut self, options: [&[FormId]; 2], value: FormId) -> Result<Lists, Limit> {
        let entry = (self.append(options)?, value);
        let hash = |(lists, _): &(Lists, FormId)| FxBuildHasher.hash_one(lists.read(&self.pool));
        self.by_options.insert_unique(hash(&entry), entry, hash);
        Ok(entry.0)
    }

    /// Counts a step of work, and now and then looks at the limits.
    fn step(&mut self) -> Result<(), Limit> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_PER_CHECK) {
            self.meter.allow(self.bytes() + self.bytes_beside)?;
        }
        Ok(())
    }

    /// Makes a recursive call, unless so many are waiting that the stack might overflow.
    fn nested<T>(&mut self, call: impl FnOnce(&mut Self) -> Result<T, Limit>) -> Result<T, Limit> {
        if self.nested_calls >= MAX_NESTED_CALLS {
            return Err(Limit::Size);
        }
        self.step()?;
        self.nested_calls += 1;
        let result = call(self);
        self.nested_calls -= 1;
        result
    }

    /// Adds what `change` makes of each option of `form` to that player's list.
    fn extend_by_options(
        &mut self,
        lists: &mut [Vec<FormId>; 2],
        form: FormId,
        mut change: impl FnMut(&mut Self, Side, FormId) -> Result<FormId, Limit>,
    ) -> Result<(), Limit> {
        for player in Side::BOTH {
            for place in self.places(form, player)? {
                lists[player as usize].push(change(self, player, self.pool[place])?);
            }
        }
        Ok(())
    }
}
