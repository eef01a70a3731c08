//! Dividing numbered work among machines.

use std::{fmt, str::FromStr};

/// Part K of N, both counted from 1. It owns items K-1, K-1+N, K-1+2N and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    part: u64,
    parts: u64,
}

impl Shard {
    /// All of the work.
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    /// Part `part` of `parts`, if there is one.
    pub fn new(part: u64, parts: u64) -> Option<Self> {
        (1..=parts).contains(&part).then_some(Self { part, parts })
    }

    /// K.
    pub fn part(self) -> u64 {
        self.part
    }

    /// N.
    pub fn parts(self) -> u64 {
        self.parts
    }

    /// Whether the item with this number, counted from 0, belongs to this part.
    pub fn owns(self, item: u64) -> bool {
        item % self.parts == self.part - 1
    }

    /// The numbers of this part's items, among the first `count` of all.
    pub fn items(self, count: u64) -> impl Iterator<Item = u64> + Clone {
        (0..self.share_of(count)).map(move |own| own * self.parts + (self.part - 1))
    }

    /// How many of the first `count` items belong to this part.
    pub fn share_of(self, count: u64) -> u64 {
        count.saturating_sub(self.part - 1).div_ceil(self.parts)
    }

    /// This task's part of a Slurm job array, whatever the array's first index and step.
    fn from_slurm(variable: impl Fn(&str) -> Option<String>) -> Result<Self, ShardError> {
        let number = |suffix: &str| {
            let name = format!("SLURM_ARRAY_TASK_{suffix}");
            let text = variable(&name).ok_or_else(|| ShardError::NoArray(name.clone()))?;
            text.parse::<u64>().map_err(|_| ShardError::NotANumber(name, text))
        };
        let (id, count, first) = (number("ID")?, number("COUNT")?, number("MIN")?);
        let step = number("STEP").unwrap_or(1).max(1);
        let last = count.saturating_sub(1).saturating_mul(step).saturating_add(first);
        id.checked_sub(first)
            .filter(|offset| offset % step == 0 && number("MAX").unwrap_or(last) == last)
            .and_then(|offset| Self::new((offset / step).saturating_add(1), count))
            .ok_or(ShardError::UnevenArray)
    }
}

/// Why some text names no [`Shard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShardError {
    /// It is neither `K/N` nor `auto`.
    #[error("expected K/N with K from 1 to N, or auto")]
    Malformed,
    /// This variable of a Slurm job array is not set.
    #[error("auto needs a Slurm job array, and {0} is not set")]
    NoArray(String),
    /// This variable has this value.
    #[error("{0} is {1:?}, not a number")]
    NotANumber(String, String),
    /// The array's indexes are not evenly spaced.
    #[error("auto needs an evenly spaced Slurm array, such as --array=1-8")]
    UnevenArray,
}

/// Reads `K/N`, or `auto` for the variables of a Slurm job array.
impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        if text.eq_ignore_ascii_case("auto") {
            return Self::from_slurm(|name| std::env::var(name).ok());
        }
        text.split_once('/')
            .and_then(|(part, parts)| Self::new(part.parse().ok()?, parts.parse().ok()?))
            .ok_or(ShardError::Malformed)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.part, self.parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slurm(values: [u64; 5]) -> Option<Shard> {
        let names = ["ID", "COUNT", "MIN", "MAX", "STEP"];
        let variable = |name: &str| Some(values[names.iter().position(|end| name.ends_with(end))?].to_string());
        Shard::from_slurm(variable).ok()
    }

    #[test]
    fn parts_cover_each_item_once() {
        let shards: Vec<Shard> = ["1/3", "2/3", "3/3"].map(|text| text.parse().unwrap()).into();
        assert!((0..20).all(|item| shards.iter().filter(|shard| shard.owns(item)).count() == 1));
        assert!(shards.iter().all(|shard| shard.items(20).eq((0..20).filter(|&item| shard.owns(item)))));
        assert!(["0/3", "4/3", "1/0", "2", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
    }

    #[test]
    fn slurm_arrays_may_start_anywhere_but_must_be_even() {
        assert_eq!(slurm([0, 4, 0, 3, 1]), Shard::new(1, 4));
        assert_eq!(slurm([7, 4, 1, 7, 2]), Shard::new(4, 4));
        assert_eq!(slurm([2, 3, 1, 9, 1]), None);
    }
}
