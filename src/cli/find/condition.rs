//! One `--where`: a metric, a comparison and a number.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::str::FromStr;

use strum::VariantArray;
use undercroft::layout::{Metric, Metrics};

/// Each sign, and the orderings that satisfy it. A sign comes before any that it starts with.
const COMPARISONS: [(&str, &[Ordering]); 9] = [
    (">=", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("≥", &[Greater, Equal]),
    ("≤", &[Less, Equal]),
    ("=", &[Equal]),
    (">", &[Greater]),
    ("<", &[Less]),
];

#[derive(Clone, Debug)]
pub struct Condition {
    pub metric: Metric,
    allowed: &'static [Ordering],
    number: u32,
}

impl Condition {
    pub fn holds(&self, metrics: &Metrics) -> bool {
        self.allowed.contains(&metrics[self.metric].cmp(&self.number))
    }
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = "write a metric, one of >= <= > < = != and a whole number, in quotes, as in 'rooms>=12'";
        let split = |&(sign, allowed)| Some((text.split_once::<&str>(sign)?, allowed));
        let ((name, number), allowed) = COMPARISONS.iter().find_map(split).ok_or(form)?;
        let metric = name.trim().replace(['_', ' '], "-").parse().map_err(|_| {
            format!("unknown metric `{}`; the valid ones are {}", name.trim(), metric_names())
        })?;
        Ok(Self { metric, allowed, number: number.trim().parse().map_err(|_| form)? })
    }
}

pub fn metric_names() -> String {
    Metric::VARIANTS.iter().map(Metric::to_string).collect::<Vec<_>>().join(", ")
}
