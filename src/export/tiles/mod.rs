//! A level as a 2D tile map, one tile to a cell, for Tiled and for Godot. A level with partitions
//! or terraces is first widened to twice the scale, so that those too are whole tiles.

mod art;
pub(super) mod godot;
pub(super) mod tmx;

use std::borrow::Cow;

pub(super) use art::tileset_png;

use super::Selection;
use super::lines::windows;
use crate::canvas::printable;
use crate::layout::{
    Cell, Facing, Flight, Gate, GateKind, Level, Neighbours, Region, WallTileKind,
};

/// The side of a tile, in pixels.
const TILE: i32 = 16;

/// A level in which every wall is a cell of rock.
pub(super) struct TileMap<'a> {
    level: Cow<'a, Level>,
    is_widened: bool,
    /// The wall tiles that stand for windows.
    windows: Vec<Cell>,
    /// The level's number, if it is one of several.
    level_number: Option<usize>,
    squares_per_cell: u32,
    /// The tiles of each flight.
    flights: Vec<(Region, Flight)>,
}

impl<'a> TileMap<'a> {
    pub fn of(selection: Selection<'a>) -> Self {
        let level = selection.level();
        let is_widened =
            selection.layout.iter().any(|level| level.has_partitions() || level.has_terraces());
        let tiles = |Region { min, max }| match is_widened {
            true => Region { min: min.widened(), max: max.widened() },
            false => Region { min, max },
        };
        let flights = level.flights().iter().map(|&flight| (tiles(flight.region()), flight));
        Self {
            level: if is_widened { Cow::Owned(level.widened()) } else { Cow::Borrowed(level) },
            is_widened,
            windows: windows(level).map(|side| side.widened()).collect(),
            level_number: selection.level_number(),
            squares_per_cell: selection.layout[0].squares_per_cell(),
            flights: flights.collect(),
        }
    }

    /// The level that `flight` leads to, unless it leads out.
    fn beyond(&self, flight: Flight) -> Option<usize> {
        flight.leads_to(self.level_number?).filter(|_| flight.is_joined)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Floor,
    WallTop,
    WallFace,
    /// A gate that is walked through from north to south, and so is seen from the front.
    GateFront(GateKind),
    GateSide(GateKind),
}

/// The tileset: one row of tiles, in this order.
const TILES: [Tile; 11] = [
    Tile::Floor,
    Tile::WallTop,
    Tile::WallFace,
    Tile::GateFront(GateKind::Door),
    Tile::GateSide(GateKind::Door),
    Tile::GateFront(GateKind::Locked),
    Tile::GateSide(GateKind::Locked),
    Tile::GateFront(GateKind::Boss),
    Tile::GateSide(GateKind::Boss),
    Tile::GateFront(GateKind::Secret),
    Tile::GateSide(GateKind::Secret),
];

impl Tile {
    /// The class by which a game, or the importer, recognises this tile.
    fn class(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::WallTop | Self::WallFace => "wall",
            Self::GateFront(kind) | Self::GateSide(kind) => match kind {
                GateKind::Door | GateKind::Boss | GateKind::Portcullis => "door",
                GateKind::Locked => "locked",
                GateKind::Secret => "secret",
            },
        }
    }
}

/// The cells of the tile map: the level's, and any beyond its edge that walls stand on.
fn extent(level: &Level) -> Region {
    Region::around(level.floor_cells())
        .map_or(level.region(), |floor| floor.grown(1).union(level.region()))
}

/// Each cell of `region`, in reading order, with its tile's index in [`TILES`] if it has one.
fn tiles(
    level: &Level,
    region: Region,
    rule: Neighbours,
) -> impl Iterator<Item = (Cell, Option<usize>)> {
    let mut gates = level.gates().iter().peekable();
    region.cells().map(move |cell| {
        let gate = std::iter::from_fn(|| gates.next_if(|gate| gate.cell == cell)).last();
        let look = |gate: &Gate| match gate.kind {
            _ if gate.is_secret() => GateKind::Secret,
            // Its object says what it is.
            GateKind::Portcullis => GateKind::Door,
            kind => kind,
        };
        let tile = match gate {
            Some(gate) if matches!(gate.facing, Facing::North | Facing::South) => {
                Some(Tile::GateFront(look(gate)))
            }
            Some(gate) => Some(Tile::GateSide(look(gate))),
            None if level.is_floor(cell) => Some(Tile::Floor),
            None if !level.is_wall_tile(cell, rule) => None,
            None if level.wall_tile_kind(cell) == Some(WallTileKind::Face) => Some(Tile::WallFace),
            None => Some(Tile::WallTop),
        };
        (cell, tile.and_then(|tile| TILES.iter().position(|&other| other == tile)))
    })
}

/// `text` with its line breaks, but no other control characters.
fn in_lines(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    Vec::from_iter(text.split(['\n', '\r']).map(printable)).join("\n")
}

/// The middle of `cell`, in pixels from the corner of `region`.
fn pixels(cell: Cell, region: Region) -> [i32; 2] {
    [cell.x - region.min.x, cell.y - region.min.y].map(|along| along * TILE + TILE / 2)
}
