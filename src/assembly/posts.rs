//! Posts. Slabs have thickness, so where they turn or cross they leave a notch and overlap. One
//! post on that grid vertex covers both.

use glam::Vec3;

use super::shell::Shell;
use super::{Anchor, Placed};
use crate::kit::Span;
use crate::kit::profile::{PostProfile, Section};
use crate::layout::{Boundary, Cell, Facing, Layout, Side};

/// How far a post stands proud of what it covers, in cells, so that their faces do not flicker.
const PROUD: f32 = 0.004;
/// A post keeps the width that its maker gave it, up to this many times the width it needs.
const STOUTEST: f32 = 1.35;

/// The grid vertex at the clockwise end of a floor cell's side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex(pub Side);

impl Vertex {
    /// The vertices that belong to a floor cell: those at which it is the first floor cell.
    pub fn of(layout: &Layout, cell: Cell) -> impl Iterator<Item = Self> {
        let comes_first = move |other: Cell| other < cell && layout.is_floor(other);
        let corners = Facing::ALL.into_iter().map(move |facing| Self(cell.side(facing)));
        corners.filter(move |vertex| !vertex.cells().into_iter().any(comes_first))
    }

    /// The same vertex, as named from the cell that it belongs to.
    pub fn as_owned(self, layout: &Layout) -> Self {
        let on_floor = self.arms().into_iter().filter(|arm| layout.is_floor(arm.cell));
        on_floor.min().map_or(self, Self)
    }

    /// The four cells around it, clockwise.
    pub fn cells(self) -> [Cell; 4] {
        let Side { cell, facing } = self.0;
        [cell, cell.step(facing), cell.step(facing).step(facing.right()), cell.step(facing.right())]
    }

    /// The cell that has it as its north-west corner.
    fn south_east(self) -> Cell {
        self.cells().into_iter().fold(self.0.cell, Cell::max)
    }

    /// The four sides that meet here. Each leads from one cell to the next, clockwise.
    pub fn arms(self) -> [Side; 4] {
        let (cells, ahead) = (self.cells(), self.0.facing);
        let facings = [ahead, ahead.right(), ahead.opposite(), ahead.left()];
        std::array::from_fn(|i| cells[i].side(facings[i]))
    }

    pub fn to_world(self, cell_size: f32) -> Vec3 {
        self.0.to_world(cell_size) + self.0.facing.right().to_world() * cell_size / 2.0
    }
}

/// A wall or a gate that ends at a vertex.
#[derive(Clone, Copy)]
struct Arm<'a> {
    front: Facing,
    section: &'a Section,
    /// Whether it is a gate that is turned about, with its back toward `front`.
    is_turned: bool,
    /// For a gate, how much of it a post may cover.
    jamb: Option<f32>,
}

impl Arm<'_> {
    fn faces_along_x(&self) -> bool {
        matches!(self.front, Facing::East | Facing::West)
    }

    /// Its depth in each layer, toward `front`. It is turned about the middle of the wall's `body`.
    fn depths(&self, body: Span) -> impl Iterator<Item = Span> {
        let across = 2.0 * body.middle();
        let turned = move |span: Span| Span { from: across - span.to, to: across - span.from };
        self.section.iter().map(move |&span| if self.is_turned { turned(span) } else { span })
    }

    /// A span of its own depth, along the world axis that it faces.
    fn in_world(&self, span: Span) -> Span {
        if matches!(self.front, Facing::East | Facing::South) { span } else { span.mirrored() }
    }
}

impl<'a> Shell<'a> {
    /// The post on `vertex`, if walls turn or cross there, or a gate ends there.
    pub fn post(&self, vertex: Vertex) -> Option<Placed> {
        let arms = vertex.arms().map(|side| self.arm(side));
        let facing = |x| arms.iter().flatten().filter(move |arm| arm.faces_along_x() == x);
        let turns = facing(true).next().is_some() && facing(false).next().is_some();
        let jamb = |x| facing(x).filter_map(|arm| arm.jamb).reduce(f32::min);
        if !turns && jamb(true).is_none() && jamb(false).is_none() {
            return None;
        }
        let piece = self.posts.at(vertex.0.cell, vertex.0.facing)?;
        let post = self.kit.profile().posts.get(&piece.id)?;
        let [x, z] = [true, false].map(|x| self.cover(facing(x), post));
        // Between two gates in a row there is no joint along the row, so the post is square.
        let unjoined = |(_, scale)| (0.0, scale);
        let (x, z) = (x.or(z.map(unjoined))?, z.or(x.map(unjoined))?);
        let width = |(offset, needed): (f32, f32), jamb: Option<f32>| {
            let clear = jamb.map_or(f32::MAX, |jamb| (jamb - offset.abs()) / post.reach);
            (STOUTEST * needed).min(1.0).min(clear).max(needed)
        };
        let middle = vertex.to_world(self.kit.cell_size()) + Vec3::new(x.0, 0.0, z.0);
        Some(Placed {
            anchor: Anchor::Vertex(vertex.south_east()),
            scale: Vec3::new(width(x, jamb(false)), post.stretch, width(z, jamb(true))),
            ..Placed::new(piece, vertex.0.cell, middle)
        })
    }

    fn arm(&self, side: Side) -> Option<Arm<'a>> {
        let wall =
            |front| Arm { front, section: &self.kit.profile().wall, is_turned: false, jamb: None };
        match self.layout.boundary(side) {
            Boundary::Rock | Boundary::Open => None,
            Boundary::Wall if self.layout.is_wall_edge(side) => Some(wall(side.facing.opposite())),
            Boundary::Wall => Some(wall(side.facing)),
            Boundary::Gate(gate) => {
                let placed = self.gate(&gate)?;
                let frame = self.kit.profile().gates.get(&placed.piece)?;
                Some(Arm {
                    front: gate.facing,
                    section: &frame.section,
                    is_turned: placed.yaw != gate.facing.yaw(),
                    jamb: Some(frame.jamb),
                })
            }
        }
    }

    /// Along the axis that `arms` face: the offset and the least scale at which `post` covers
    /// their ends at every height.
    fn cover<'b>(
        &self,
        arms: impl Iterator<Item = &'b Arm<'b>> + Clone,
        post: &PostProfile,
    ) -> Option<(f32, f32)> {
        let body = self.kit.profile().body;
        let offset = arms.clone().map(|arm| arm.in_world(body)).reduce(Span::union)?.middle();
        let proud = PROUD * self.kit.cell_size();
        let scales = arms.flat_map(|arm| {
            let reaches = arm.depths(body).map(move |it| arm.in_world(it).reach_from(offset));
            reaches.zip(&post.covers).map(move |(reach, covers)| (reach + proud) / covers)
        });
        Some((offset, scales.fold(0.0, f32::max)))
    }
}
