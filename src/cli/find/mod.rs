//! `undercroft find`: searches a range of seeds for layouts that meet a design's needs.

mod condition;
mod report;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;
use undercroft::export::contact_sheet;
use undercroft::generate::{GenerateError, generate};
use undercroft::layout::{Metric, Metrics};
use undercroft::recipe::Setting;
use undercroft::{Layout, Recipe};

use super::progress::Progress;
use super::seeds::Seeds;
use super::source_args::SourceArgs;
use crate::program::output::{print, save, tell};
use crate::program::source::Source;
use crate::program::{Failure, has_extension};
use condition::{Condition, metric_names};
use report::{Found, Tally};

/// The most plans on one contact sheet.
const SHEET_PLANS: usize = 48;

/// If this many seeds at the start all give no dungeon, the recipe is at fault.
const MAX_FAILURES: u64 = 32;

/// The most seeds between one gathering of results and the next.
const LARGEST_BATCH: u64 = 8192;

/// Search a range of seeds for dungeons that meet conditions
#[derive(Args)]
#[command(after_help = format!("Metrics:
  {}

Examples:
  undercroft find --seeds 0..1000
  undercroft find --seeds 0..10000 --where 'rooms>=12' --where 'loops>=2' --where 'boss-depth>=6'
  undercroft find --generator caves --locks 2 --where 'treasures>=1' --limit 12 -o sheet.png", metric_names()))]
pub struct FindArgs {
    /// The seeds to try: A..B leaves out B, and A..=B includes it
    #[arg(long, value_name = "A..B", default_value = "0..1000", conflicts_with = "seed")]
    seeds: Seeds,
    /// Keep only seeds for which this holds, as in 'rooms>=12'. With none, print each metric's spread
    #[arg(long = "where", value_name = "CONDITION", value_delimiter = ',')]
    conditions: Vec<Condition>,
    /// Stop after this many matches
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Also draw the plans of the first 48 matches on one sheet
    #[arg(short, long, value_name = "FILE.png", value_parser = png_path)]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: SourceArgs,
}

/// What a search has met so far.
struct Outcome {
    found: Vec<Found>,
    tally: Tally,
    tried: u64,
    failed: u64,
    first_failure: Option<(u64, GenerateError)>,
}

pub fn run(args: &FindArgs) -> Result<(), Failure> {
    let recipe = args.recipe()?;
    args.source.check_level(recipe.effective(Setting::Levels) as usize)?;
    let outcome = args.search(&recipe)?;
    if let Some((seed, error)) = &outcome.first_failure {
        tell(format_args!(
            "warning: skipped {} seeds that gave no dungeon, such as {seed}: {error}",
            outcome.failed
        ));
    }
    args.report(&outcome)?;
    match &args.output {
        Some(path) if outcome.found.is_empty() => {
            Err(Failure::Job(format!("{} was not written, since no seed matches", path.display())))
        }
        Some(path) => args.draw(&recipe, &outcome.found, path),
        None => Ok(()),
    }
}

impl FindArgs {
    /// A saved layout stands for the recipe that it came from.
    fn recipe(&self) -> Result<Recipe, Failure> {
        let source = self.source.source()?;
        if let Source::Recipe(recipe) = source {
            return Ok(recipe);
        }
        source.load()?.layout.recipe().cloned().ok_or_else(|| {
            Failure::Usage("this map was not generated, so it has no seeds to search; give --theme, --generator or --recipe".into())
        })
    }

    /// Works in batches, so that results keep their order and a search can stop early.
    fn search(&self, recipe: &Recipe) -> Result<Outcome, Failure> {
        let mut outcome = Outcome {
            found: Vec::new(),
            tally: Tally::new(),
            tried: 0,
            failed: 0,
            first_failure: None,
        };
        let progress = Progress::in_steps("Searching", self.seeds.count());
        let limit = self.limit.map_or(usize::MAX, NonZeroUsize::get);
        let mut seeds = self.seeds.range();
        let mut matches = 0;
        while !seeds.is_empty() {
            let size = batch_size(outcome.tried, rayon::current_num_threads());
            let batch: Vec<u64> = seeds.by_ref().take(size).collect();
            let measure = |&seed: &u64| {
                let metrics = with_seed(recipe, seed).map(|layout| layout.metrics());
                progress.step();
                (seed, metrics)
            };
            for (seed, metrics) in batch.par_iter().map(measure).collect::<Vec<_>>() {
                matches += usize::from(self.record(&mut outcome, seed, metrics));
                if matches == limit {
                    return Ok(outcome);
                }
            }
            let is_hopeless = outcome.failed == outcome.tried
                && (outcome.tried >= MAX_FAILURES || seeds.is_empty());
            if let Some((_, error)) = outcome.first_failure.as_ref().filter(|_| is_hopeless) {
                return Err(error.clone().into());
            }
        }
        Ok(outcome)
    }

    /// Returns whether the seed matches.
    fn record(
        &self,
        outcome: &mut Outcome,
        seed: u64,
        metrics: Result<Metrics, GenerateError>,
    ) -> bool {
        outcome.tried += 1;
        let metrics = match metrics {
            Ok(metrics) => metrics,
            Err(error) => {
                outcome.failed += 1;
                outcome.first_failure.get_or_insert((seed, error));
                return false;
            }
        };
        outcome.tally.add(&metrics);
        let matches = self.conditions.iter().all(|condition| condition.holds(&metrics));
        // With no conditions the seeds are not listed, so only those for the sheet are kept.
        if matches && (!self.conditions.is_empty() || outcome.found.len() < SHEET_PLANS) {
            outcome.found.push(Found { seed, metrics });
        }
        matches
    }

    fn report(&self, Outcome { found, tally, tried, .. }: &Outcome) -> Result<(), Failure> {
        print(match (self.conditions.is_empty(), self.json) {
            (true, true) => report::json(&tally.spreads())?,
            (true, false) => report::spread_table(&tally.spreads()),
            (false, true) => report::json(found)?,
            (false, false) => report::seed_table(found),
        })?;
        if !self.conditions.is_empty() {
            tell(format_args!("{} of {tried} seeds match", found.len()));
        }
        for metric in self.metrics().into_iter().filter(|_| found.is_empty()) {
            let spread = tally.spread(metric);
            tell(format_args!("  {metric} ran from {} to {}", spread.min, spread.max));
        }
        Ok(())
    }

    fn draw(&self, recipe: &Recipe, found: &[Found], path: &Path) -> Result<(), Failure> {
        // Every plan is in memory at once, so very large ones get fewer to a sheet.
        let most = ((1 << 26) / (recipe.width * recipe.height).max(1) as usize).min(SHEET_PLANS);
        let count = recipe.effective(Setting::Levels) as usize;
        let drawn = self.source.level.map_or(0..count, |level| level..level + 1);
        let most = (most / drawn.len()).max(1);
        if found.len() > most {
            tell(format_args!("the sheet shows the first {most}"));
        }
        let plan = |Found { seed, metrics }: &Found| {
            let values = self
                .metrics()
                .into_iter()
                .take(3)
                .map(|metric| format!(", {metric} {}", metrics[metric]));
            let (values, layout) = (values.collect::<String>(), with_seed(recipe, *seed)?);
            let label = |level| match count {
                1 => format!("seed {seed}{values}"),
                _ => format!("seed {seed}, level {level}{values}"),
            };
            // A flow may take fewer levels than it is allowed.
            let plan = |level| Some((label(level), layout.get(level)?.clone()));
            Ok(drawn.clone().filter_map(plan).collect())
        };
        let plans: Result<Vec<Vec<_>>, GenerateError> =
            found.par_iter().take(most).map(plan).collect();
        save(path, &contact_sheet(&Vec::from_iter(plans?.into_iter().flatten())))
    }

    /// The metrics that the conditions name, each once.
    fn metrics(&self) -> Vec<Metric> {
        let mut metrics: Vec<_> =
            self.conditions.iter().map(|condition| condition.metric).collect();
        metrics.sort_by_key(|&metric| metric as usize);
        metrics.dedup();
        metrics
    }
}

/// One seed for each thread at first, and then as many as have been tried. So a search that stops
/// early has wasted no more work than it needed.
fn batch_size(tried: u64, threads: usize) -> usize {
    (tried.min(LARGEST_BATCH) as usize).max(threads)
}

fn with_seed(recipe: &Recipe, seed: u64) -> Result<Layout, GenerateError> {
    let mut recipe = recipe.clone();
    recipe.seed = seed;
    generate(&recipe)
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = |path: &PathBuf| has_extension(path, &["png"]);
    Some(text.into()).filter(is_png).ok_or("the contact sheet is a PNG, so name a .png file")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_search_begins_with_one_seed_for_each_thread() {
        let sizes = [0, 2, 4, 100, u64::MAX].map(|tried| super::batch_size(tried, 2));
        assert_eq!(sizes, [2, 2, 4, 100, 8192]);
    }
}
