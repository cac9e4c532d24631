//! The command line: one file for each subcommand, and for each group of flags that they share.

#[cfg(feature = "viewer")]
mod bench;
mod check;
mod export;
mod find;
mod kit;
mod map_args;
mod preset;
mod progress;
mod recipe_args;
#[cfg(feature = "viewer")]
mod render;
mod seeds;
mod source_args;
mod table_args;
mod theme;
#[cfg(feature = "viewer")]
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::program::{Failure, output};

const EXAMPLES: &str = "Examples:
  undercroft
  undercroft --theme crypt
  undercroft --generator caves --seed 7 --kit mine
  undercroft --preset hub
  undercroft my-map.json --kit ~/Downloads/some-kit
  undercroft export --seed 7 -o dungeon.glb";

/// Turns a floor plan and a modular kit into a 3D dungeon. With no command, opens the viewer.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "viewer")]
    #[command(flatten)]
    view: view::ViewArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Draw the dungeon to a PNG, with no display
    #[cfg(feature = "viewer")]
    Render(render::RenderArgs),
    /// List the built-in kits, write a kit.toml for a folder, or show how a kit was fitted
    #[command(subcommand, after_help = kit::EXAMPLES)]
    Kit(kit::Command),
    Export(export::ExportArgs),
    Theme(theme::ThemeArgs),
    Preset(preset::PresetArgs),
    Find(find::FindArgs),
    Check(check::CheckArgs),
    /// Time a large dungeon on this machine's graphics adapter, beside a baseline
    #[cfg(feature = "viewer")]
    Bench(bench::BenchArgs),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  undercroft completions bash > ~/.local/share/bash-completion/completions/undercroft"
    )]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// Runs the program.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command {
        #[cfg(feature = "viewer")]
        Some(Command::Render(args)) => args.run(),
        Some(Command::Export(args)) => args.run(),
        Some(Command::Theme(args)) => args.run(),
        Some(Command::Preset(args)) => args.run(),
        Some(Command::Find(args)) => find::run(&args),
        Some(Command::Kit(command)) => kit::run(command),
        Some(Command::Check(args)) => args.run(),
        #[cfg(feature = "viewer")]
        Some(Command::Bench(args)) => args.run(),
        Some(Command::Completions { shell }) => completions(shell),
        #[cfg(feature = "viewer")]
        None => cli.view.run(),
        #[cfg(not(feature = "viewer"))]
        None => Err(Failure::Usage("this build has no viewer; see `undercroft --help`".into())),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut <Cli as clap::CommandFactory>::command(),
        "undercroft",
        &mut script,
    );
    output::print(script)
}
