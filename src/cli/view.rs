//! `undercroft` with no subcommand: the viewer.

use std::path::PathBuf;

use clap::Args;
use undercroft::Cell;
use undercroft::kit::KitChoice;

use super::source_args::{GateStates, SourceArgs};
use crate::program::{Failure, output};
use crate::viewer::Quality;
use crate::viewer::window::{self, WindowSetup};

#[derive(Args)]
pub struct ViewArgs {
    /// A built-in kit, a kit.toml, or a folder or zip of glTF, FBX or OBJ models. Repeat it to add more to the list [default: the one that the map was saved with, or stone]
    #[arg(long)]
    kit: Vec<PathBuf>,
    /// Open or close every gate
    #[arg(long, value_enum)]
    gates: Option<GateStates>,
    /// How much the picture may cost [default: what suits the graphics adapter]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
    /// Open looking at this cell
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    focus: Option<Cell>,
    #[command(flatten)]
    source: SourceArgs,
}

impl ViewArgs {
    /// The first dungeon is loaded before the window opens, so that bad input is an exit code.
    pub fn run(self) -> Result<(), Failure> {
        let mut map = self.source.map()?;
        if let Some(gates) = self.gates {
            gates.apply(&mut map.layout);
        }
        if let Some(cell) =
            self.focus.filter(|&cell| !map.layout[0].region().grown(1).contains(cell))
        {
            return Err(Failure::Usage(format!(
                "--focus {cell} is off the map, which is {}x{}",
                map.layout[0].width(),
                map.layout[0].height()
            )));
        }
        let recipe_file = self.source.recipe_file().map(PathBuf::from);
        let file = self.source.map_files().first().or(recipe_file.as_ref()).cloned();
        let choice = KitChoice::new(self.kit.first().map(PathBuf::as_path), Some(&map.layout));
        output::warn(choice.warning.as_slice());
        let missing_kit = choice.warning.and(map.layout.saved_kit().cloned());
        let kit = self.source.unscaled_kit(&choice.source, Some(&map.layout))?;
        let cell_size = self.source.cell_size_for(&kit, Some(&map.layout));
        let kit = self.source.scaled(&kit, Some(&map.layout))?;
        let kits = if self.kit.is_empty() { vec![choice.source] } else { self.kit };
        window::run(WindowSetup {
            file,
            recipe_file,
            missing_kit,
            room_kits: self.source.room_kit.clone(),
            cell_size,
            options: self.source.assembly_options(),
            quality: self.quality,
            focus: self.focus,
            level: self.source.level,
            ..WindowSetup::new(map, kit, kits)
        })
    }
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = text
        .split_once(',')
        .and_then(|(x, y)| Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    cell.ok_or("write the column and the row, as in 12,7")
}
