//! What a room is there for: its focus, at the wall that faces the way in, and its centrepiece.
//! Lengths are in cells.

use super::arrange::Backing;
use super::catalog::Group;
use super::furnish::Furnisher;
use super::plot::Run;
use super::rings::Circle;
use super::spot::Spot;
use crate::kit::Tag;
use crate::layout::Facing;

/// A wall's score is its length, capped at this, plus the points below.
const MAX_LENGTH_SCORE: i32 = 4;
const PER_CELL_OFF_AXIS: f32 = -1.2;
const AT_THE_END: f32 = 0.8;
const FACES_A_DOOR: f32 = 3.0;
/// Points for a north or west wall, since the usual view is from the south-east.
const IN_VIEW: f32 = 1.5;
const ON_A_DAIS: f32 = 6.0;
const WALLS_TRIED: usize = 6;

/// The scales, and the offsets aside and forward, that are tried for a focus. A large one stands
/// out from its wall or straddles two cells, so that each cell can still be entered.
const TRIES: [(f32, f32, f32); 9] = [
    (1.0, 0.0, 0.0),
    (1.0, 0.0, 0.3),
    (0.85, 0.0, 0.0),
    (1.0, 0.5, 0.0),
    (1.0, -0.5, 0.0),
    (0.85, 0.0, 0.3),
    (0.72, 0.0, 0.0),
    (0.72, 0.5, 0.0),
    (0.6, 0.0, 0.0),
];
/// The same on the axis from a boss gate, which it never leaves.
const TRIES_ON_AXIS: [(f32, f32, f32); 9] = [
    (1.0, 0.0, 0.0),
    (1.0, 0.0, 0.2),
    (1.0, 0.0, 0.4),
    (0.85, 0.0, 0.0),
    (0.85, 0.0, 0.3),
    (1.0, 0.0, 0.7),
    (0.85, 0.0, 1.0),
    (0.7, 0.0, 0.3),
    (0.6, 0.0, 1.3),
];
/// The scales that are tried for a centrepiece.
const SCALES: [f32; 2] = [1.0, 0.8];

impl<'a> Furnisher<'_, 'a> {
    /// Places the first focus that fits, and returns the direction in which it lies.
    pub fn focus(&mut self) -> Option<Facing> {
        let groups = self.available(|rule| &rule.focus);
        let walls = if groups.is_empty() { Vec::new() } else { self.best_walls() };
        let (axis, circle) = (self.axis_from_boss_gate(), self.circle());
        // Seats in a round room stand in rings, and look at its middle.
        let middle = circle.filter(|_| self.purpose.get(|rule| rule.aisle) == Some(true));
        groups.iter().find_map(|group| {
            let on_axis =
                axis.and_then(|(run, back)| self.focus_at(group, run, back, &TRIES_ON_AXIS));
            on_axis
                .or_else(|| self.centrepiece(group, middle?.middle).map(|()| Facing::North))
                .or_else(|| {
                    walls.iter().take(WALLS_TRIED).find_map(|&run| {
                        self.focus_at(
                            group,
                            run,
                            self.site.by_wall(run, run.len as f32 / 2.0),
                            &TRIES,
                        )
                    })
                })
        })
    }

    /// Places the first centrepiece that fits.
    pub fn centre(&mut self, toward: Option<Facing>) -> Option<()> {
        let groups = self.available(|rule| &rule.centre);
        groups.iter().find_map(|group| self.centrepiece(group, self.middle_spot(toward)))
    }

    /// Places what only one room of this purpose has: in the middle if that is free, or by a wall.
    pub fn showpiece(&mut self, toward: Option<Facing>) -> Option<()> {
        let is_free = self.purpose.names(|rule| &rule.centre).is_empty();
        self.available(|rule| &rule.once).iter().find_map(|group| {
            let in_the_middle = is_free.then(|| self.centrepiece(group, self.middle_spot(toward)));
            let mut walls = self.site.plot.runs.iter();
            in_the_middle.flatten().or_else(|| {
                walls.find_map(|&run| self.by_wall(group, run, Some(run.len as f32 / 2.0)))
            })
        })
    }

    fn centrepiece(&mut self, group: &Group<'a>, spot: Spot) -> Option<()> {
        let piece = self.largest_of(2, &group.pool, |piece| piece.tag != Some(Tag::Hanging))?;
        let item = self.posed(piece, group.rule);
        SCALES.into_iter().find_map(|scale| self.in_the_open(group, item.scaled(scale), spot))
    }

    fn middle_spot(&self, toward: Option<Facing>) -> Spot {
        let middle = self.floor(self.site.plot.core(), toward).middle;
        // With no focus to face away from, the long side of a prop lies along the room.
        let middle = if toward.is_none() { middle.facing(middle.ahead.left()) } else { middle };
        self.circle().map_or(middle, |circle| circle.middle)
    }

    pub fn circle(&self) -> Option<Circle> {
        Circle::of(self.site.plot.room?, self.site.shell)
    }

    /// Stands a focus as large, and as near to `back`, as it can be.
    fn focus_at(
        &mut self,
        group: &Group<'a>,
        run: Run,
        back: Spot,
        tries: &[(f32, f32, f32)],
    ) -> Option<Facing> {
        let piece = self.largest_of(3, &group.pool, |_| true)?;
        if piece.tag == Some(Tag::Hanging) {
            return self.hang(piece, run, run.len / 2).map(|()| run.first.facing);
        }
        let rule = group.rule.or_else(|| self.site.catalog.arrangement("focus"));
        let (item, cell) = (self.posed(piece, rule), self.site.cell);
        let gap = group.get(|rule| rule.gap).unwrap_or(0.0);
        tries.iter().find_map(|&(scale, aside, forward)| {
            let item = item.scaled(scale);
            let spot = back.moved(aside * cell, (gap + forward) * cell - item.bounds().min.z);
            self.arrange(rule, item, spot, Backing::Wall(run), 0)
        })?;
        Some(back.ahead.opposite())
    }

    /// In a boss room: the wall straight across from the middle of its gate, and the spot at its foot.
    pub fn axis_from_boss_gate(&self) -> Option<(Run, Spot)> {
        let (plot, level, cell) = (self.site.plot, self.site.shell.level, self.site.cell);
        let gate = plot.boss_gate();
        let first = *gate.get(gate.len() / 2)?;
        let (mut far, inward) = (first.cell, first.facing.opposite());
        while plot.has(far.step(inward)) && level.is_passable(far.side(inward)) {
            far = far.step(inward);
        }
        let wall = Run { first: far.side(inward), len: 1 };
        let run = *plot.runs.iter().find(|run| run.edges().any(|edge| edge == wall.first))?;
        let middle = gate[0].to_world(cell).midpoint(gate[gate.len() - 1].to_world(cell));
        let way = inward.to_world();
        let length = (self.site.by_wall(wall, 0.5).at - middle).dot(way);
        Some((run, Spot::new(middle + way * length, first.facing)))
    }

    /// The plot's walls, the best for a focus first.
    pub fn best_walls(&self) -> Vec<Run> {
        let plot = self.site.plot;
        let middle = self.floor(plot.core(), None).middle;
        let score = |run: &Run| {
            let facing = run.first.facing;
            let away =
                (self.site.by_wall(*run, run.len as f32 / 2.0).at - middle.at) / self.site.cell;
            let off_axis = away.dot(facing.right().to_world()).abs();
            let at_the_end = facing == middle.ahead || facing == middle.ahead.opposite();
            let faces_door = plot.doorways().any(|doorway| doorway.facing == facing.opposite());
            let in_view = matches!(facing, Facing::North | Facing::West);
            let is_raised = self.site.shell.ground(run.edge(run.len / 2).cell) > 0.0;
            run.len.min(MAX_LENGTH_SCORE) as f32
                + PER_CELL_OFF_AXIS * off_axis
                + AT_THE_END * f32::from(at_the_end)
                + FACES_A_DOOR * f32::from(faces_door)
                + IN_VIEW * f32::from(in_view)
                + ON_A_DAIS * f32::from(is_raised)
        };
        let mut runs = plot.runs.clone();
        runs.sort_by_cached_key(|run| (-100.0 * (score(run) + 10.0 * super::TIE_BREAK)) as i32);
        runs
    }
}
