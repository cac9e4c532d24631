//! `undercroft bench`: how fast a large dungeon draws on this machine.

use std::path::PathBuf;
use std::time::Duration;

use bevy::math::UVec2;
use clap::Args;
use undercroft::generate::generate;
use undercroft::kit::Location;
use undercroft::layout::MAX_SIDE;
use undercroft::recipe::Generator;
use undercroft::{Assembly, Kit, Recipe, assembly};

use super::progress::Progress;
use super::render::parse_resolution;
use crate::program::{Failure, output};
use crate::viewer::studio::Studio;
use crate::viewer::studio::bench::{Benchmark, Costs};
use crate::viewer::{Quality, adapter};

/// The baseline takes four entities and several kilobytes for each piece.
const MAX_BASELINE_PIECES: u32 = 100_000;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft bench --kit ~/Downloads/KayKit
  undercroft bench --pieces 1000000")]
pub struct BenchArgs {
    /// A built-in kit, a kit.toml, a folder or a zip. Only a kit in a folder has a baseline
    #[arg(long, default_value = "stone")]
    kit: PathBuf,
    /// About how many pieces to show. Above 100000 there is no baseline
    #[arg(long, value_name = "N", default_value_t = 40_000, value_parser = clap::value_parser!(u32).range(1000..=10_000_000))]
    pieces: u32,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_resolution)]
    resolution: UVec2,
    /// How much the picture may cost
    #[arg(long, value_enum, default_value = "low")]
    quality: Quality,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = clap::value_parser!(u16).range(1..))]
    frames: u16,
}

impl BenchArgs {
    pub fn run(self) -> Result<(), Failure> {
        let kit = Kit::open(&self.kit)?;
        let trial = Benchmark {
            recipe: recipe_with(self.pieces, &kit)?,
            kit: &kit,
            frames: self.frames.into(),
        };
        let (adapter, size) = (adapter()?, self.resolution);
        let mut studio = Studio::new(size, Some(self.quality))?;
        output::print(format!(
            "adapter: {} ({})\n{}x{} pixels, {} quality, kit {}, {}x{} cells\n\n",
            adapter.name,
            adapter.backend,
            size.x,
            size.y,
            self.quality,
            output::inert(kit.name()),
            trial.recipe.width,
            trial.recipe.height
        ))?;
        output::print(format!(
            "empty frame   {}\n",
            ms(median(&studio.measure_empty(trial.frames)?))
        ))?;
        let (ours, sealing) =
            Progress::while_doing("Timing the orbit", || studio.measure_plugin(&trial))?;
        let (walk, triangles) =
            Progress::while_doing("Timing a walk", || studio.measure_walk(&trial))?;
        output::print(format!(
            "\nundercroft\n{}  close gate  {}\n  walk frame  {} median, with at most {triangles} triangles\n  peak memory {}\n",
            table(&ours),
            ms(sealing),
            ms(median(&walk)),
            peak_memory()
        ))?;

        let Some(files) = Location::of(&self.kit)?
            .filter(|location| location.root.is_dir() && self.pieces <= MAX_BASELINE_PIECES)
        else {
            return output::print(format!(
                "\nThe baseline needs a kit in a folder, and at most {MAX_BASELINE_PIECES} pieces.\n"
            ));
        };
        let folder = files.root.canonicalize()?;
        let baseline = Progress::while_doing("Timing the baseline", || {
            studio.measure_baseline(&trial, &folder)
        })?;
        output::print(format!(
            "\nbaseline: one glTF scene for each piece\n{}  peak memory {}\n\nfaster than the baseline: frame {:.1}x, reroll {:.1}x, kit swap {:.1}x\n",
            table(&baseline),
            peak_memory(),
            median(&baseline.frames).div_duration_f64(median(&ours.frames)),
            median(&baseline.reroll).div_duration_f64(median(&ours.reroll)),
            median(&baseline.kit_swap).div_duration_f64(median(&ours.kit_swap)),
        ))
    }
}

/// A square map of about this many pieces, judged from a small one.
fn recipe_with(pieces: u32, kit: &Kit) -> Result<Recipe, Failure> {
    const SAMPLE: u32 = 96;
    let mut recipe = Recipe::new(Generator::Rooms);
    (recipe.width, recipe.height) = (SAMPLE, SAMPLE);
    let in_sample =
        Assembly::new(&generate(&recipe)?, kit, assembly::Options::default()).pieces().len();
    let side = ((SAMPLE as f32 * (pieces as f32 / in_sample as f32).sqrt()) as u32).min(MAX_SIDE);
    (recipe.width, recipe.height) = (side, side);
    Ok(recipe)
}

fn table(costs: &Costs) -> String {
    let Costs { pieces, entities, triangles, frames, reroll, kit_swap } = costs;
    let frame = format!(
        "{} median, from {} to {}",
        ms(median(frames)),
        ms(frames[0]),
        ms(frames[frames.len() - 1])
    );
    format!(
        "  pieces      {pieces}\n  entities    {entities}\n  triangles   {triangles}\n  frame       {frame}\n  reroll      {}\n  kit swap    {}\n",
        ms(median(reroll)),
        ms(median(kit_swap))
    )
}

fn median(times: &[Duration]) -> Duration {
    let mut times = times.to_vec();
    times.sort();
    times[times.len() / 2]
}

fn ms(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1000.0)
}

/// The most memory that this process has held so far. It is known only on Linux.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u64>().ok()
    });
    kibibytes
        .map_or("not known on this system".into(), |kibibytes| format!("{} MiB", kibibytes / 1024))
}
