use lastcookie::jars::*;
use lastcookie::{Budget, Integer, Limit, Number};

use crate::{data, error};

fn promised() {
    let _ = |it: Amounts| matches!(it, Amounts::Integer | Amounts::Rational);
    data::<Amounts>();
    let _ = |it: GreedyRule| {
        matches!(
            it,
            GreedyRule::EmptyMostJars | GreedyRule::TakeMostCookies | GreedyRule::Binary
        )
    };
    let _: fn(GreedyRule) -> &'static str = GreedyRule::name;
    data::<GreedyRule>();
    let _ = |it: ProblemError| {
        matches!(
            it,
            ProblemError::TooManyJars
                | ProblemError::NumberTooLong
                | ProblemError::SetTooLong
                | ProblemError::TotalTooLong
                | ProblemError::JarAboveTotal {
                    jar: _,
                    total: _,
                    ..
                }
        )
    };
    error::<ProblemError>();
    let _ = |it: Reason| {
        matches!(
            it,
            Reason::Counting { sums: _, .. }
                | Reason::Growth {
                    base: _,
                    base_lower: _,
                    base_reason: _,
                    chain: _,
                    ..
                }
                | Reason::Lattice {
                    jars: _,
                    basis: _,
                    ..
                }
                | Reason::Search { method: _, .. }
        )
    };
    data::<Reason>();
    let _ = |it: SearchMethod| matches!(it, SearchMethod::Masks | SearchMethod::Amounts);
    data::<SearchMethod>();
    let _: for<'a> fn(&Problem, &Solution, &'a Budget) -> Solutions<'a> = all_solutions;
    let _: fn(u32, &Budget) -> Result<Census, CensusError> = census;
    let _: fn(&Problem, &Budget) -> Classification = classify;
    let _: fn(&Problem, &Budget) -> Greedy = greedy;
    let _: fn(&Problem, &Budget) -> Solution = solve;
    let _: fn(&Amount) -> Number = Amount::numerator;
    let _: fn(&Amount) -> Number = Amount::denominator;
    let _: fn(&Amount) -> Option<Number> = Amount::to_whole;
    let _: fn(&Amount, &Amount) -> Option<Amount> = Amount::checked_sub;
    data::<Amount>();
    fields!(AppendixRow {
        table: usize,
        row: usize
    });
    data::<AppendixRow>();
    let _: fn(&Census) -> u32 = Census::max;
    let _: fn(&Census) -> u64 = Census::subsets;
    let _: fn(&Census) -> &[CensusRow] = Census::rows;
    let _: fn(&Census) -> Option<Limit> = Census::stopped;
    data::<Census>();
    fields!(CensusRow { cm: usize, count: u64, smallest: Vec<u32> });
    data::<CensusRow>();
    fields!(CensusError {
        largest: u32,
        limit: Limit
    });
    error::<CensusError>();
    let _: fn(&Class) -> Vec<String> = Class::sums;
    let _: fn(&Class) -> Vec<String> = Class::equations;
    let _: fn(&Class) -> Vec<String> = Class::conditions;
    let _: fn(&Class) -> Option<AppendixRow> = Class::row;
    fields!(Classification {
        small_cm: Option<usize>,
        fits: Vec<Fit>,
        near_misses: Vec<Fit>,
        relations: Vec<Relation>,
        relations_complete: bool,
        families: Vec<Family>,
        stopped: Option<Limit>,
    });
    let _: fn(&Classification) -> Option<usize> = Classification::cm;
    let _: fn(&Classification) -> usize = Classification::moves_saved;
    data::<Classification>();
    fields!(Family {
        name: &'static str,
        parameter: Option<FamilyParameter>,
        cm: Option<usize>,
        how: String,
    });
    data::<Family>();
    fields!(Fit { class: &'static Class, jars: Vec<Number>, amounts: Vec<Integer> });
    data::<Fit>();
    let _: fn(&Greedy) -> &[GreedyPlay] = Greedy::plays;
    let _: fn(&Greedy) -> &Solution = Greedy::optimum;
    let _: fn(&Greedy, &GreedyPlay) -> Option<bool> = Greedy::is_optimal;
    let _: fn(Greedy, &Budget) -> Greedy = Greedy::with_search;
    data::<Greedy>();
    let _: fn(&GreedyPlay) -> GreedyRule = GreedyPlay::rule;
    let _: fn(&GreedyPlay) -> Result<&[Move], Limit> = GreedyPlay::moves;
    data::<GreedyPlay>();
    let _: fn(&Move) -> &Amount = Move::amount;
    data::<Move>();
    let _: fn(Problem, Amounts) -> Problem = Problem::with_amounts;
    let _: fn(&Problem) -> Option<Amounts> = Problem::amounts;
    let _: fn(&Problem) -> bool = Problem::allows_fractions;
    let _: fn(&Problem) -> &[Number] = Problem::jars;
    let _: fn(&Problem) -> Option<&Number> = Problem::total;
    data::<Problem>();
    fields!(Relation { left: Vec<Number>, right: Vec<Number>, independent: bool });
    data::<Relation>();
    let _: fn(&Solution) -> Option<usize> = Solution::cm;
    let _: fn(&Solution) -> usize = Solution::lower;
    let _: fn(&Solution) -> usize = Solution::upper;
    let _: fn(&Solution) -> &[Move] = Solution::moves;
    let _: fn(&Solution) -> &Reason = Solution::reason;
    let _: fn(&Solution) -> Option<Limit> = Solution::stopped;
    data::<Solution>();
    let _: fn(&Solutions<'static>) -> Option<Limit> = Solutions::stopped;
    let _: Result<Problem, ProblemError> = Problem::new([1u8]).and_then(|it| it.with_total(1u64));
    let _: fn(&Move) -> Vec<usize> = |it| it.jar_indices().collect();
    let _: fn(Solutions) -> Vec<Vec<Amount>> = |it| it.collect();
    fields!(FamilyParameter { name: &'static str, value: Amount });
    let _: fn(&Class) -> Option<AppendixRow> = Class::row_with_same_equation;
    let _: fn(&Relation) -> Vec<(Number, [&Number; 2])> = Relation::moves;
    let _: fn(Vec<Amount>) -> Result<Problem, ProblemError> = Problem::rational;
    let _: fn(Problem, Amount) -> Result<Problem, ProblemError> = Problem::with_rational_total;
    let _: fn(Problem, u64) -> Result<Problem, ProblemError> = Problem::with_multiplicity;
    let _: fn(Problem, Vec<Number>) -> Result<Problem, ProblemError> = Problem::with_partition;
    let _: fn(Problem, Vec<Amount>) -> Result<Problem, ProblemError> = Problem::with_partition;
    let _: fn(&Problem) -> u64 = Problem::multiplicity;
    let _: fn(&Problem) -> &[Vec<Number>] = Problem::partitions;
    let _: fn(&Problem) -> &Number = Problem::denominator;
    let _: fn(&Problem, &Number) -> Amount = Problem::value_of;
    let _: fn(&ProblemError) -> bool = ProblemError::is_over_limit;
    let _: fn(&Move) -> Vec<(usize, u64)> = |it| it.jar_counts().collect();
    let _: fn(&Move) -> &[usize] = Move::part_indices;
    let _: fn(&Amount, &Amount) -> Amount = Amount::plus;
    let _: fn(&Amount, u64) -> Amount = Amount::times;
    let _ = |it: Reason| matches!(it, Reason::Parts { parts: 0usize, .. });
    let _ = |it: ProblemError| match it {
        ProblemError::JarOutOfReach {
            jar,
            total,
            multiplicity: 1u64,
            ..
        } => Some::<[Amount; 2]>([jar, total]),
        ProblemError::PartitionMissesTotal { sum, total, .. } => Some([sum, total]),
        _ => None,
    };
    let _ = [
        ProblemError::NoMultiplicity,
        ProblemError::OverLimit(String::new()),
    ];
}
