//! The flags for a game master's table, which `export` and `render` share.

use clap::Args;
use undercroft::export::Options;
use undercroft::layout::SQUARES_PER_CELL;

pub const TABLE: &str = "For the table";

#[derive(Args)]
pub struct TableArgs {
    /// Leave out secret doors, what lies only behind them, keys, notes and roles
    #[arg(long, help_heading = TABLE)]
    pub player: bool,
    /// The scale of a battle map [default: 100 for each square, or as many as fit]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = TABLE)]
    pixels_per_cell: Option<u32>,
    /// How many 5 ft squares a cell is across, in battle maps and print [default: 2, or 1 for a map that was drawn in squares]
    #[arg(long, value_name = "N", value_parser = parse_squares, allow_negative_numbers = true, help_heading = TABLE)]
    pub squares_per_cell: Option<u32>,
    /// Draw the grid on a battle map
    #[arg(long, help_heading = TABLE)]
    grid: bool,
}

impl TableArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.player = self.player;
        options.pixels_per_cell = self.pixels_per_cell;
        options.squares_per_cell = self.squares_per_cell;
        options.grid = self.grid;
        options
    }

    /// Whether any flag is given that only a battle map heeds.
    pub fn asks_for_a_battle_map(&self) -> bool {
        self.pixels_per_cell.is_some() || self.grid
    }
}

fn parse_squares(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|count| SQUARES_PER_CELL.contains(count));
    count.ok_or_else(|| format!("expected a whole number from 1 to {}", SQUARES_PER_CELL.end()))
}
