//! The keys of layout JSON that say where walls and columns stand, when that is off the grid.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::read::{JsonError, invalid};
use crate::layout::{Cell, Facing, Level, Shift, WallEdge};

/// An entry of `wall_edges`.
#[derive(Serialize, Deserialize)]
pub(super) struct EdgeRecord {
    cell: Cell,
    facing: Facing,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Vec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Vec2>,
}

/// An entry of `column_positions`.
#[derive(Serialize, Deserialize)]
pub(super) struct ColumnRecord {
    cell: Cell,
    at: Vec2,
}

impl EdgeRecord {
    pub fn of(edge: WallEdge, level: &Level) -> Self {
        let ends = level.outline().is_slanted(edge).then(|| level.wall_ends(edge));
        let [from, to] = [0, 1].map(|end| ends.map(|ends| ends[end]));
        Self { cell: edge.cell, facing: edge.facing, from, to }
    }
}

impl ColumnRecord {
    pub fn all_of(level: &Level) -> impl Iterator<Item = Self> {
        level.column_shifts.keys().map(|&cell| Self { cell, at: level.column_position(cell) })
    }
}

/// Moves the ends of the walls. The list is derived from the floor, so an entry for a wall that
/// has since been taken out of `rows` is ignored.
pub(super) fn read_walls(records: &[EdgeRecord], level: &mut Level) -> Result<(), JsonError> {
    let mut slanted = Vec::new();
    for (index, record) in records.iter().enumerate() {
        let edge = record.cell.side(record.facing);
        match (record.from, record.to) {
            (Some(from), Some(to)) if level.is_floor(edge.cell) && level.has_wall(edge) => {
                slanted.push((index, edge, [from, to]));
            }
            (Some(_), Some(_)) | (None, None) => {}
            _ => {
                return Err(invalid(
                    format_args!("wall_edges[{index}]"),
                    "it needs `from` and `to`",
                ));
            }
        }
    }
    let walls = Vec::from_iter(slanted.iter().map(|&(_, edge, ends)| (edge, ends)));
    level.set_wall_ends(&walls).map_err(|(nth, why)| {
        let advice = "move `from` and `to`, or delete them to have the wall on its side";
        invalid(format_args!("wall_edges[{}]", slanted[nth].0), format_args!("{why}; {advice}"))
    })
}

pub(super) fn read_columns(records: &[ColumnRecord], level: &mut Level) -> Result<(), JsonError> {
    for (index, &ColumnRecord { cell, at }) in records.iter().enumerate() {
        let (field, offset) = (format_args!("column_positions[{index}]"), at - cell.centre());
        if level.columns().binary_search(&cell).is_err() {
            return Err(invalid(field, format_args!("{cell} is not among the `columns`")));
        } else if offset.abs().max_element() > Shift::MAX {
            return Err(invalid(field, format_args!("`at` is outside the cell {cell}")));
        }
        level.set_column_shift(cell, Shift::nearest(offset));
    }
    Ok(())
}
