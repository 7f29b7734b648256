//! `--shard`: one of several shares of a family. Together they have each game once.

use lastcookie::expr::{Parameters, ParseError};

use crate::Failure;

#[derive(Clone, Copy)]
pub(super) struct Shard {
    /// It is counted from 1.
    share: u64,
    of: u64,
}

impl Shard {
    /// Reads a text such as `3/16`. With none, the shard is the whole family.
    pub(super) fn read(text: Option<&str>) -> Result<Self, Failure> {
        let number = |digits: &str| digits.trim().parse().ok();
        let both = text.unwrap_or("1/1").split_once('/');
        match both.and_then(|(share, of)| number(share).zip(number(of))) {
            Some((share, of)) if (1..=of).contains(&share) => Ok(Shard { share, of }),
            _ => Err(Failure::new(
                "--shard: write a share and their count, from 1/16 to 16/16",
            )),
        }
    }

    /// Its share of `games`, and any error. Games are dealt out in turn, since neighbours are about
    /// equally hard.
    pub(super) fn select(
        self,
        games: Parameters,
    ) -> impl Iterator<Item = Result<Vec<i64>, ParseError>> + Clone {
        let Shard { share, of } = self;
        games.zip(1u64..).filter_map(move |(values, turn)| {
            (values.is_err() || turn % of == share % of).then_some(values)
        })
    }
}

#[cfg(test)]
mod tests {
    use lastcookie::catalog::Scope;

    use super::Shard;

    #[test]
    fn shards_have_each_game_once() {
        let games = Scope::new().over(["a=1..9", "b=a+1..9"]).unwrap();
        let all = Vec::from_iter(games.clone().flatten());
        for of in [2, 7, 50] {
            let shards = (1..=of).flat_map(|share| Shard { share, of }.select(games.clone()));
            let mut together = Vec::from_iter(shards.flatten());
            together.sort();
            assert_eq!((together.len(), &together), (36, &all));
        }
    }
}
