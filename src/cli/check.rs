//! `undercroft check`: audits one dungeon, or a range of seeds, and says what to change.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;
use serde::Serialize;
use undercroft::assembly::Body;
use undercroft::check::{Checker, Finding, FindingKind};
use undercroft::generate::{GenerateError, generate};
use undercroft::kit::Walls;
use undercroft::recipe::{Generator, Recipe, Setting};
use undercroft::trial::Adviser;
use undercroft::{Kit, Layout, assembly, export};

use super::progress::Progress;
use super::seeds::Seeds;
use super::source_args::SourceArgs;
use crate::program::output::warn;
use crate::program::source::Source;
use crate::program::{Failure, output};

const EXAMPLES: &str = "Examples:
  undercroft check --kit ~/Downloads/some-kit --seeds 0..100
  undercroft check crypt.json --kit mine --ceiling
  undercroft check --generator caves --seeds 0..1000 --json > findings.json";

/// How many findings of one kind, about one piece, are listed without `--all`.
const LISTED: u64 = 3;
/// How many seeds are checked between one gathering of results and the next.
const BATCH: usize = 256;

/// Look for holes, flicker, leaky gates, unsafe stairs and blocked ways. Exits with 1 if there are any
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckArgs {
    /// A built-in kit, a kit.toml, a folder or a zip [default: the one that the map was saved with, or stone]
    #[arg(long, value_name = "KIT")]
    kit: Option<PathBuf>,
    /// Check each seed from A up to B, which A..B leaves out and A..=B includes
    #[arg(long, value_name = "A..B", conflicts_with = "seed")]
    seeds: Option<Seeds>,
    /// Roof the dungeon, and check the ceiling too
    #[arg(long)]
    ceiling: bool,
    /// List every finding, not just the first three of each kind for each piece
    #[arg(long)]
    all: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Default, Serialize)]
struct Report {
    kit: String,
    checked: u64,
    failed: u64,
    /// How many findings there are, listed or not.
    total: u64,
    findings: Vec<Listed>,
    /// The seeds that give no dungeon, and so were not checked.
    unfit: Vec<Skipped>,
    #[serde(skip)]
    counts: BTreeMap<(FindingKind, Option<String>), u64>,
}

#[derive(Serialize)]
struct Listed {
    /// As text, since JSON readers round large numbers.
    seed: Option<String>,
    #[serde(flatten)]
    finding: Finding,
    command: String,
}

#[derive(Serialize)]
struct Skipped {
    seed: String,
    message: String,
}

impl CheckArgs {
    pub fn run(&self) -> Result<(), Failure> {
        let source = self.source.source()?;
        let layout = match (&source, self.seeds) {
            (_, None) => Some(self.source.map()?.layout),
            (Source::Recipe(recipe), Some(_)) => {
                warn(&recipe.warnings());
                // Only a flow or a cave decides which kits are used, and alike on every seed.
                let names_kits = matches!(recipe.generator, Generator::Flow | Generator::Caves);
                names_kits.then(|| generate(recipe)).transpose()?
            }
            (Source::Maps(paths, _), Some(_)) => {
                let path = paths[0].display();
                return Err(Failure::Usage(format!("{path} is a map, so leave out `--seeds`")));
            }
            (Source::Blank, Some(_)) => {
                return Err(Failure::Usage("a blank map has no seeds; leave out `--seeds`".into()));
            }
        };
        let kit_source = SourceArgs::which_kit(self.kit.as_deref(), layout.as_ref());
        let kit = self.source.unscaled_kit(&kit_source, layout.as_ref())?;
        let options = self.options(&kit, layout.as_ref())?;
        let example = match (&source, &layout) {
            (Source::Recipe(recipe), None) if kit.walls() == Walls::Blocks => generate(recipe).ok(),
            _ => None,
        };
        let levels = layout.iter().chain(&example).flat_map(Layout::iter);
        warn(export::warning_for_blocks(levels, &kit).as_slice());
        let checker = Checker::new(&kit);
        let mut adviser = Adviser::new(&kit_source, &kit)?;
        let mut report = Report { kit: kit.name().into(), ..Report::default() };
        if let (Source::Recipe(recipe), Some(seeds)) = (source, self.seeds) {
            self.check_seeds(&recipe, seeds, options, &checker, &mut adviser, &mut report)?;
        } else if let Some(layout) = layout {
            let progress = Progress::of("Checking");
            let findings = checker.check_observed(&layout, options, |share| progress.set(share));
            self.record(&layout, findings, options, &mut adviser, &mut report);
        }
        if self.json {
            output::print(serde_json::to_string_pretty(&report)? + "\n")?;
        } else {
            output::print(output::inert(report.to_text()?))?;
        }
        if report.passed() { Ok(()) } else { Err(Failure::Job(report.summary())) }
    }

    /// Advice is in the manifest's units, so `kit` keeps its size. The body is scaled instead, to
    /// what it would be beside the kit at `--cell-size`.
    fn options(&self, kit: &Kit, layout: Option<&Layout>) -> Result<assembly::Options, Failure> {
        let (mut options, scaled) =
            (self.source.assembly_options(), self.source.scaled(kit, layout)?);
        let (body, factor) = (Body::of(&scaled, options), kit.cell_size() / scaled.cell_size());
        options.agent_radius = Some(body.radius * factor);
        options.agent_height = Some(body.height * factor);
        options.ceiling = self.ceiling;
        Ok(options)
    }

    fn check_seeds(
        &self,
        recipe: &Recipe,
        seeds: Seeds,
        options: assembly::Options,
        checker: &Checker,
        adviser: &mut Adviser,
        report: &mut Report,
    ) -> Result<(), Failure> {
        self.source.check_level(recipe.effective(Setting::Levels) as usize)?;
        let progress = Progress::in_steps("Checking", seeds.count());
        let check = |&seed: &u64| {
            let mut recipe = recipe.clone();
            recipe.seed = seed;
            let findings = generate(&recipe).map(|layout| checker.check(&layout, options));
            progress.step();
            (recipe, findings)
        };
        let mut left = seeds.range().peekable();
        while left.peek().is_some() {
            let batch: Vec<u64> = left.by_ref().take(BATCH).collect();
            let results: Vec<_> = batch.par_iter().with_max_len(1).map(check).collect();
            for (seed, (recipe, findings)) in batch.into_iter().zip(results) {
                match findings {
                    Ok(findings) if findings.is_empty() => report.checked += 1,
                    // Made again, since a batch of large layouts would fill the memory.
                    Ok(findings) => {
                        self.record(&generate(&recipe)?, findings, options, adviser, report)
                    }
                    Err(error @ (GenerateError::TooSmall { .. } | GenerateError::Flow(_))) => {
                        report
                            .unfit
                            .push(Skipped { seed: seed.to_string(), message: error.to_string() });
                    }
                    Err(error) => return Err(error.into()),
                }
            }
        }
        Ok(())
    }

    fn record(
        &self,
        layout: &Layout,
        mut findings: Vec<Finding>,
        options: assembly::Options,
        adviser: &mut Adviser,
        report: &mut Report,
    ) {
        let is_listed = |finding: &Finding| {
            self.all || report.counts.get(&(finding.kind, finding.piece.clone())) < Some(&LISTED)
        };
        if findings.iter().any(is_listed) {
            adviser.advise(layout, options, &mut findings);
        }
        findings.retain(|finding| {
            finding.level.zip(self.source.level).is_none_or(|(on, wanted)| on == wanted)
        });
        let seed = layout.recipe().map(|recipe| recipe.seed);
        report.checked += 1;
        report.failed += u64::from(!findings.is_empty());
        report.total += findings.len() as u64;
        for finding in findings {
            let count = report.counts.entry((finding.kind, finding.piece.clone())).or_default();
            *count += 1;
            if self.all || *count <= LISTED {
                let command = viewer_command(self.seeds.and(seed), &finding);
                let seed = seed.map(|seed| seed.to_string());
                report.findings.push(Listed { seed, finding, command });
            }
        }
    }
}

impl Report {
    fn passed(&self) -> bool {
        self.failed == 0 && self.unfit.is_empty()
    }

    fn to_text(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        for Listed { seed, finding, command } in &self.findings {
            let seed = seed.as_ref().map(|seed| format!("seed {seed}: ")).unwrap_or_default();
            writeln!(text, "{seed}{}: {finding}", finding.kind)?;
            writeln!(text, "  fix:  {}\n  view: {command}\n", finding.suggestion)?;
        }
        if self.total > self.findings.len() as u64 {
            writeln!(text, "In all (`--all` lists each one):")?;
            for ((kind, piece), count) in &self.counts {
                writeln!(
                    text,
                    "{count:>8}  {kind:<18}  {}",
                    piece.as_deref().unwrap_or("the map")
                )?;
            }
        }
        for Skipped { seed, message } in &self.unfit {
            writeln!(text, "seed {seed}: not checked: {message}")?;
        }
        if self.passed() {
            writeln!(text, "{}", self.summary())?;
        }
        Ok(text)
    }

    fn summary(&self) -> String {
        let (dungeons, kit) = (output::counted(self.checked, "dungeon"), &self.kit);
        let found = match self.failed {
            0 => format!("no findings in {dungeons} with the kit \"{kit}\""),
            failed => {
                let findings = output::counted(self.total, "finding");
                format!("{findings} in {failed} of {dungeons} with the kit \"{kit}\"")
            }
        };
        match self.unfit.len() as u64 {
            0 => found,
            unfit => format!("{found}; {} did not fit", output::counted(unfit, "seed")),
        }
    }
}

/// The command that opens the viewer on a finding: this one, without what only `check` takes.
fn viewer_command(seed: Option<u64>, Finding { cell, level, .. }: &Finding) -> String {
    let mut words = vec!["undercroft".to_owned()];
    words.extend(seed.map(|seed| format!("--seed {seed}")));
    let mut given = std::env::args_os().skip(2).map(|word| word.to_string_lossy().into_owned());
    let mut after_flags = Vec::new();
    while let Some(word) = given.next() {
        match word.split('=').next() {
            _ if word == "--seeds" || word == "--level" => _ = given.next(),
            _ if word == "--" => after_flags.extend([word].into_iter().chain(given.by_ref())),
            Some("--seeds" | "--level" | "--ceiling" | "--all" | "--json") => {}
            _ => words.push(quoted(&word)),
        }
    }
    words.extend(level.map(|level| format!("--level {level}")));
    // A block may stand just off the map.
    words.push(format!("--focus {},{}", cell.x.max(0), cell.y.max(0)));
    words.extend(after_flags.iter().map(|word| quoted(word)));
    words.join(" ")
}

/// `word` as this system's shell takes it.
fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:=,".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
