//! What `find` prints: the seeds that match, or the spread of each metric.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use strum::VariantArray;
use undercroft::layout::{Metric, Metrics};

/// A seed and its metrics.
pub struct Found {
    pub seed: u64,
    pub metrics: Metrics,
}

impl Serialize for Found {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        // A string, since JSON readers round large numbers.
        map.serialize_entry("seed", &self.seed.to_string())?;
        for &metric in Metric::VARIANTS {
            map.serialize_entry(&metric.to_string(), &self.metrics[metric])?;
        }
        map.end()
    }
}

pub fn seed_table(found: &[Found]) -> String {
    let row = |first: String, cell: &dyn Fn(Metric) -> String| {
        std::iter::once(first).chain(Metric::VARIANTS.iter().map(|&metric| cell(metric))).collect()
    };
    let header = row("seed".into(), &|metric| metric.to_string());
    let rows = found
        .iter()
        .map(|hit| row(hit.seed.to_string(), &|metric| hit.metrics[metric].to_string()));
    table(header, rows)
}

/// For each metric, how many seeds had each value.
pub struct Tally(Vec<BTreeMap<u32, u64>>);

/// The range and the middle of one metric.
#[derive(Serialize)]
pub struct Spread {
    metric: String,
    pub min: u32,
    p10: u32,
    median: u32,
    p90: u32,
    pub max: u32,
    mean: f64,
}

impl Tally {
    pub fn new() -> Self {
        Self(vec![BTreeMap::new(); Metric::VARIANTS.len()])
    }

    pub fn add(&mut self, metrics: &Metrics) {
        for (counts, &metric) in self.0.iter_mut().zip(Metric::VARIANTS) {
            *counts.entry(metrics[metric]).or_default() += 1;
        }
    }

    pub fn spread(&self, metric: Metric) -> Spread {
        let counts = &self.0[metric as usize];
        let seeds: u64 = counts.values().sum();
        let sum: f64 = counts.iter().map(|(&value, &count)| f64::from(value) * count as f64).sum();
        let percentile = |percent: u64| {
            let mut passed = 0;
            let reached = counts.iter().find(|&(_, count)| {
                passed += count;
                passed * 100 >= seeds * percent
            });
            reached.map_or(0, |(&value, _)| value)
        };
        let [min, p10, median, p90, max] = [0, 10, 50, 90, 100].map(percentile);
        let mean = (sum / seeds as f64 * 100.0).round() / 100.0;
        Spread { metric: metric.to_string(), min, p10, median, p90, max, mean }
    }

    pub fn spreads(&self) -> Vec<Spread> {
        Metric::VARIANTS.iter().map(|&metric| self.spread(metric)).collect()
    }
}

pub fn spread_table(spreads: &[Spread]) -> String {
    let header = ["metric", "min", "p10", "median", "p90", "max", "mean"].map(String::from);
    let row = |stats: &Spread| {
        let values = [stats.min, stats.p10, stats.median, stats.p90, stats.max]
            .map(|value| value.to_string());
        [std::slice::from_ref(&stats.metric), &values[..], &[format!("{:.2}", stats.mean)]].concat()
    };
    table(header.into(), spreads.iter().map(row))
}

/// The first column is aligned to the left, and the others to the right.
fn table(header: Vec<String>, rows: impl Iterator<Item = Vec<String>> + Clone) -> String {
    let mut widths: Vec<usize> = header.iter().map(String::len).collect();
    for row in rows.clone() {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.len().max(*width);
        }
    }
    let line = |row: Vec<String>| {
        let rest = row.iter().zip(&widths).skip(1).map(|(cell, width)| format!("  {cell:>width$}"));
        format!("{:<1$}{2}\n", row[0], widths[0], rest.collect::<String>())
    };
    std::iter::once(header).chain(rows).map(line).collect()
}

/// A JSON list with one item to a line.
pub fn json(items: &[impl Serialize]) -> serde_json::Result<String> {
    let lines = items.iter().map(|item| Ok(format!("\n  {}", serde_json::to_string(item)?)));
    Ok(format!("[{}\n]\n", lines.collect::<serde_json::Result<Vec<_>>>()?.join(",")))
}
