//! A range of seeds, as `--seeds` takes it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// `A..B`, which leaves out `B`, or `A..=B`, which includes it. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seeds {
    first: u64,
    last: u64,
}

impl Seeds {
    /// Every seed, in order.
    pub fn range(self) -> RangeInclusive<u64> {
        self.first..=self.last
    }

    /// How many seeds there are.
    pub fn count(self) -> u64 {
        (self.last - self.first).saturating_add(1)
    }
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = || "write a range of whole numbers, such as 0..1000 or 1..=1000".to_owned();
        let number = |text: &str| text.trim().parse::<u64>().map_err(|_| form());
        let (first, end) = text.split_once("..").ok_or_else(form)?;
        let first = number(first)?;
        let last = match end.strip_prefix('=') {
            Some(last) => Some(number(last)?),
            None => number(end)?.checked_sub(1),
        };
        last.filter(|&last| first <= last).map(|last| Self { first, last }).ok_or_else(|| {
            "the range holds no seeds: A..B leaves out B, so B must be greater than A".to_owned()
        })
    }
}

impl fmt::Display for Seeds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.first, self.last)
    }
}
