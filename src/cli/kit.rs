//! `undercroft kit`: lists the built-in kits, drafts a manifest, and shows how a kit was fitted.

use std::io::Write;
use std::path::{Path, PathBuf};

use undercroft::Kit;
use undercroft::kit::{Alternative, Choice, Draft, Location, ModelId, Motion, Piece, Walls};

use super::progress::Progress;
use crate::program::inputs::refuse_to_replace;
use crate::program::{Failure, has_extension, output};

pub const EXAMPLES: &str = "Examples:
  undercroft kit list
  undercroft kit show ~/Downloads/some-kit -o sheet.png
  undercroft kit init ~/Downloads/some-kit";

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the built-in kits
    #[command(after_help = "Example:\n  undercroft kit list")]
    List,
    /// Write the pieces chosen from a folder or a zip file as a commented kit.toml
    #[command(after_help = "Examples:
  undercroft kit init ~/Downloads/some-kit
  undercroft kit init /media/read-only/some-kit -o some-kit.toml")]
    Init {
        /// The folder or zip file that holds the models: glTF, FBX or OBJ
        dir: PathBuf,
        /// Where to write it, or - for standard output [default: DIR/kit.toml, or NAME.zip.kit.toml]
        #[arg(short, long, value_name = "FILE.toml")]
        output: Option<PathBuf>,
    },
    /// Print each role's pieces, how they were fitted, the runners-up, and why other models were left out
    #[command(after_help = "Examples:
  undercroft kit show mine
  undercroft kit show ~/Downloads/some-kit -o sheet.png")]
    Show {
        /// A built-in name, a kit.toml, or a folder or zip file of glTF, FBX or OBJ models
        kit: PathBuf,
        /// Also draw a labelled sheet of the pieces on their cells
        #[arg(short, long, value_name = "FILE.png")]
        output: Option<PathBuf>,
    },
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::List => list(),
        Command::Init { dir, output } => init(&dir, output),
        Command::Show { kit, output } => show(&kit, output.as_deref()),
    }
}

fn list() -> Result<(), Failure> {
    let line = |name: &&str| Ok(format!("{name:<9}{}\n", summary(&Kit::built_in(name)?)));
    output::print(Kit::BUILT_IN.iter().map(line).collect::<Result<String, Failure>>()?)
}

fn init(dir: &Path, output: Option<PathBuf>) -> Result<(), Failure> {
    let is_zip = dir.is_file() && has_extension(dir, &["zip"]);
    let usual = if is_zip { dir.with_added_extension("kit.toml") } else { dir.join("kit.toml") };
    let path = match output {
        Some(folder) if folder.is_dir() => folder.join("kit.toml"),
        Some(file) if file == Path::new("-") || has_extension(&file, &["toml"]) => file,
        Some(_) => return Err(Failure::Usage("-o must name a .toml file, or be -".into())),
        None => usual.clone(),
    };
    let to_stdout = path == Path::new("-");
    if !to_stdout && path.symlink_metadata().is_ok() {
        return Err(Failure::Job(format!(
            "{} already exists and was left as it is; move it, or write another with -o FILE.toml",
            path.display()
        )));
    }
    let manifest = if is_zip && to_stdout { &usual } else { &path };
    let draft = Progress::while_doing("Choosing pieces", || Draft::for_folder(dir, manifest))?;
    output::warn(draft.kit().warnings());
    if to_stdout {
        return output::print(draft.to_toml());
    }
    write_new(&path, draft.to_toml().as_bytes()).map_err(|error| {
        Failure::Job(format!(
            "cannot write {}: {error}; choose another place with -o FILE.toml",
            path.display()
        ))
    })?;
    output::tell(format_args!("wrote {}", path.display()));
    Ok(())
}

/// Never replaces a file, and leaves none if it fails.
fn write_new(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let written = std::fs::File::create_new(path)?.write_all(bytes);
    written.or_else(|error| std::fs::remove_file(path).and(Err(error)))
}

fn show(path: &Path, sheet: Option<&Path>) -> Result<(), Failure> {
    if sheet.is_some_and(|path| !has_extension(path, &["png"])) {
        return Err(Failure::Usage("-o must name a .png file".into()));
    }
    let (kit, draft) = Progress::while_doing("Loading the kit", || match Location::of(path)? {
        Some(_) => Draft::open(path).map(|draft| (draft.kit(), Some(draft))),
        None => Kit::open(path).map(|kit| (kit, None)),
    })?;
    sheet.map_or(Ok(()), |sheet| refuse_to_replace(sheet, kit.files()))?;
    output::warn(kit.warnings());
    let mut text = format!("{}: {}\n", kit.name(), summary(&kit));
    let width = kit.pieces().iter().map(|piece| source(piece).chars().count()).max().unwrap_or(0);
    for pieces in kit.pieces().chunk_by(|a, b| a.usage() == b.usage()) {
        text += &format!("\n{}\n", pieces[0].usage());
        let total: f32 = pieces.iter().map(|piece| piece.weight).sum();
        for piece in pieces {
            let share = piece.weight / total.max(f32::MIN_POSITIVE) * 100.0;
            text += &format!("  {:<width$}  {share:>3.0}%  {}\n", source(piece), fit(piece));
        }
    }
    text += &runners_up(&draft.as_ref().map(Draft::choices).unwrap_or_default());
    let left_out = left_out(&kit, draft.as_ref());
    let width = left_out.iter().map(|(model, _)| model.to_string().chars().count()).max();
    if let Some(width) = width {
        text += &format!("\nleft out: {}\n", left_out.len());
        for (model, reason) in left_out {
            text += &format!("  {:<width$}  {reason}\n", model.to_string());
        }
    }
    output::print(output::inert(text))?;
    sheet.map_or(Ok(()), |path| output::save(path, &kit.sheet()))
}

/// The next best models for the wall, the floor, the door and the boss gate.
fn runners_up(choices: &[Choice]) -> String {
    let line = |choice: &Choice| {
        let name = |other: &Alternative| other.name.clone();
        let names = Vec::from_iter(choice.runners_up.iter().map(name)).join(", ");
        let how = if choice.is_close { "a close choice over" } else { "rather than" };
        format!("  {:<9}  {}, {how} {names}\n", choice.slot, choice.chosen.name)
    };
    let lines: String = choices.iter().filter(|own| !own.runners_up.is_empty()).map(line).collect();
    if lines.is_empty() {
        lines
    } else {
        format!("\nrunners-up: click one in the viewer to use it\n{lines}")
    }
}

/// A kit whose manifest states every role has not looked at the rest of its folder. A draft has.
fn left_out(kit: &Kit, draft: Option<&Draft>) -> Vec<(ModelId, String)> {
    if let Some(draft) = draft.filter(|_| kit.left_out().is_empty()) {
        return draft
            .cards()
            .into_iter()
            .filter_map(|card| Some((card.model, card.reason?)))
            .collect();
    }
    kit.left_out().iter().map(|unused| (unused.model.clone(), unused.reason.clone())).collect()
}

fn summary(kit: &Kit) -> String {
    let walls = match kit.walls() {
        Walls::Slabs { back, face } => format!("slab walls {:.2} m thick and", face - back),
        _ => "block walls".into(),
    };
    format!(
        "cells of {} m, {walls} {} m high, {} pieces",
        kit.cell_size(),
        kit.wall_height(),
        kit.pieces().len()
    )
}

fn source(piece: &Piece) -> String {
    match (&piece.file, &piece.node) {
        (Some(file), Some(node)) => format!("{file}, node {node}"),
        (Some(file), None) => file.clone(),
        (None, _) => format!("({})", piece.name),
    }
}

fn fit(piece: &Piece) -> String {
    let size = piece.bounds.size();
    let mut facts = vec![format!("{:.2} x {:.2} x {:.2} m", size.x, size.y, size.z)];
    facts.extend(piece.fit.keys());
    facts.extend(
        piece.opening.map(|hole| format!("opening {:.2} x {:.2} m", hole.size().x, hole.size().y)),
    );
    facts.extend(piece.leaves.iter().map(|leaf| match leaf.motion {
        Motion::Swing { hinge, angle } => {
            format!("leaf swings {:.0} degrees about x = {:.2}", angle.abs().to_degrees(), hinge.x)
        }
        Motion::Slide { travel } => format!("leaf slides {:.2}", travel + 0.0),
        _ => "leaf".into(),
    }));
    facts.join("; ")
}
