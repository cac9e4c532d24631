//! A first-person character controller that needs no engine. It moves in the free space that
//! pathfinding uses, under the rules for keys, gates and the boss room in [`play`](crate::play).

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use crate::assembly::{Body, Options, on_plan};
use crate::kit::Kit;
use crate::layout::{Cell, Gate, KeyId, Layout, Place, Region, Side, nearest_on};
use crate::play::{BossFight, Fight, FreeSpace, KeyRing, Refusal, SLANT_STEP, Stance};

/// Free space is computed for this many cells around the walker at a time.
const NEARBY: i32 = 4;
/// How far from a slanted wall a walker begins to slide along it, in the steps of its free space.
const GLANCING_STEPS: f32 = 2.0;
/// The height of the eyes, as a fraction of the body's height.
const EYE_HEIGHT: f32 = 0.92;

/// Something that happened to a walker. A wide gate is named by its first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The walker picked up a key.
    KeyTaken(KeyId),
    /// The walker opened the gate on this side.
    GateOpened(Side),
    /// The walker closed the gate on this side.
    GateClosed(Side),
    /// The walker tried a gate, which stays shut for this reason.
    Refused(Refusal),
    /// The boss gates have shut behind the walker.
    SealedIn,
    /// The walker has taken the stairs to this level.
    LevelReached(usize),
}

/// A character in a dungeon, whose size is the [`Body`] for its kit and options.
///
/// Gates may be opened and closed at any time. After any other change to the layout, make a new walker.
#[derive(Clone)]
pub struct Walker {
    kit: Kit,
    options: Options,
    body: Body,
    stance: Stance,
    keys: KeyRing,
    fight: Fight,
    space: Arc<FreeSpace>,
    /// The cells for which `space` is valid. It is recomputed when the walker leaves them.
    valid_cells: Region,
}

impl Walker {
    /// A walker at the start, on a spot that is free of props. `None` if there is no such spot.
    pub fn new(layout: &Layout, kit: &Kit, options: Options) -> Option<Self> {
        Self::at(layout.start()?, layout, kit, options)
    }

    /// A walker in or beside `place`. `None` if there is no free spot there.
    pub fn at(place: Place, layout: &Layout, kit: &Kit, options: Options) -> Option<Self> {
        let (body, nearby) = (Body::of(kit, options), Region::from(place.cell).grown(NEARBY));
        let space = Arc::new(FreeSpace::new(layout, kit, options, body.radius, nearby));
        let stance = space.roomiest_spot(layout, kit, place)?;
        let (keys, fight) = Default::default();
        let (kit, valid_cells) = (kit.clone(), nearby.grown(-1));
        Some(Self { kit, options, body, stance, keys, fight, space, valid_cells })
    }

    /// The position of its feet.
    pub fn position(&self) -> Vec3 {
        self.stance.position
    }

    /// The position of its eyes.
    pub fn eyes(&self) -> Vec3 {
        self.position() + Vec3::Y * EYE_HEIGHT * self.body.height
    }

    /// The level and the cell that it stands on.
    pub fn place(&self) -> Place {
        self.stance.place
    }

    /// The keys that it carries, in the order in which it found them.
    pub fn keys(&self) -> &[KeyId] {
        self.keys.keys()
    }

    /// Whether it is shut in with the boss.
    pub fn is_sealed_in(&self) -> bool {
        self.fight.state().is_on()
    }

    /// Walks by `displacement`, whose height is ignored, and slides along whatever is in the way.
    ///
    /// No displacement passes through a wall or a closed gate. The walker picks up the keys that it
    /// comes to, and the boss gates shut once it is inside and clear of them.
    pub fn advance(&mut self, layout: &mut Layout, displacement: Vec3) -> Vec<Event> {
        let flat = Some(displacement.with_y(0.0)).filter(|flat| flat.is_finite());
        let (heading, length) = flat.unwrap_or_default().as_dvec3().normalize_and_length();
        let across_map = (layout[0].width() + layout[0].height()) as f32 * self.kit.cell_size();
        let (mut left, mut events) = ((length as f32).min(across_map), Vec::new());
        // Even with no displacement there is one step, which leaves a gate that has just closed.
        loop {
            // An obstacle is at least two radii thick in free space, so this cannot jump one.
            let (from, stride) = (self.stance, left.min(self.body.radius / 2.0));
            self.step(layout, heading.as_vec3(), stride);
            if self.place().level != from.place.level {
                events.push(Event::LevelReached(self.place().level));
            }
            self.apply_rules(layout, &mut events);
            left -= stride;
            if left <= 0.0 || self.position().xz() == from.position.xz() {
                return events;
            }
        }
    }

    /// The gate that [`use_gate`](Self::use_gate) would open or close.
    pub fn gate_in_reach<'a>(&self, layout: &'a Layout) -> Option<&'a Gate> {
        self.stance.gate_in_reach(layout, &self.kit)
    }

    /// Opens or closes the gate in reach, if there is one and it would not close on the walker.
    pub fn use_gate(&mut self, layout: &mut Layout) -> Option<Event> {
        let (gate, level) = (*self.gate_in_reach(layout)?, self.place().level);
        let side = gate.first_side();
        if gate.open {
            let is_clear = self.space.gate_under(layout, &self.kit, self.stance) != Some(side);
            return (is_clear && layout.set_gate_open(level, side, false))
                .then_some(Event::GateClosed(side));
        }
        if self.fight.seals(&gate, level, layout, &self.kit) {
            return Some(Event::Refused(Refusal::Sealed));
        }
        match self.keys.try_gate(&gate, self.position(), &self.kit) {
            Ok(()) => layout.set_gate_open(level, side, true).then_some(Event::GateOpened(side)),
            Err(refusal) => Some(Event::Refused(refusal)),
        }
    }

    /// Wins the boss fight. The gates that it shut open again, and stay so.
    pub fn defeat_boss(&mut self, layout: &mut Layout) {
        self.fight.set(BossFight::Won, layout, &self.kit);
    }

    /// Moves by `stride` toward `heading`, which is horizontal and of unit length.
    fn step(&mut self, layout: &Layout, heading: Vec3, stride: f32) {
        if !self.valid_cells.contains(self.place().cell) {
            let nearby = Region::from(self.place().cell).grown(NEARBY);
            self.space =
                FreeSpace::new(layout, &self.kit, self.options, self.body.radius, nearby).into();
            self.valid_cells = nearby.grown(-1);
        }
        let moved = |from: Stance, by: Vec3| {
            self.space
                .nearest_spot(layout, &self.kit, from.place, from.position + by)
                .unwrap_or(from)
        };
        let gain = |from: Stance, by: Vec3| {
            (moved(from, by).position - from.position).dot(by) / by.length_squared()
        };
        let here = self.stance;
        let is_clear = stride == 0.0 || gain(here, heading * stride) > 0.999;
        let ahead = if is_clear { heading } else { self.glancing(layout, heading) } * stride;
        // Free space has square corners, which would stop a walker that only clips one. So if it is
        // blocked, it looks up to its radius to each side for a way on, and steps toward that.
        let probe = self.body.radius / 4.0;
        let side_step = |side: Vec3| {
            let spots = std::iter::successors(Some(here), |&from| Some(moved(from, side * probe)));
            let offset = spots.take(5).position(|from| gain(from, heading * probe) > 0.9)?;
            Some((offset, side * stride.min(offset as f32 * probe)))
        };
        let is_blocked = ahead != Vec3::ZERO && gain(here, ahead) < 0.04;
        let sides =
            [Vec3::Y, Vec3::NEG_Y].map(|up| heading.cross(up)).into_iter().filter(|_| is_blocked);
        let detour = sides.filter_map(side_step).min_by_key(|&(offset, _)| offset);
        self.stance = moved(here, detour.map_or(ahead, |(_, aside)| aside));
    }

    /// `heading`, without the part that leads into a slanted wall that the walker is against. Free
    /// space follows such a wall in small steps, which the walker would catch on.
    fn glancing(&self, layout: &Layout, heading: Vec3) -> Vec3 {
        let (level, size) = (&layout[self.place().level], self.kit.cell_size());
        let (outline, at) = (level.outline_in(&self.kit), on_plan(self.position(), size));
        let touching =
            (self.kit.wall_face() + self.body.radius) / size + GLANCING_STEPS * SLANT_STEP;
        let sides = level.floor_in(Region::from(self.place().cell).grown(1)).flat_map(Cell::sides);
        let walls = sides.filter(|&side| outline.is_slanted(side) && level.has_wall(side));
        let flat = walls.fold(heading.xz(), |heading, wall| {
            let (away, distance) = (at - nearest_on(outline.ends(wall), at)).normalize_and_length();
            let is_against = distance < touching && away.dot(outline.inward(wall)) > 0.0;
            if is_against { heading - away * heading.dot(away).min(0.0) } else { heading }
        });
        Vec3::new(flat.x, 0.0, flat.y)
    }

    fn apply_rules(&mut self, layout: &mut Layout, events: &mut Vec<Event>) {
        for key in self.stance.keys_in_reach(layout, &self.kit) {
            if self.keys.add(key.id) {
                events.push(Event::KeyTaken(key.id));
            }
        }
        let (party, was_sealed_in) = ([(self.stance, self.body.radius)], self.is_sealed_in());
        // A layout's gates close instantly, so two updates take a fight from waiting to sealed.
        for _ in 0..2 {
            let next = self.fight.next((layout, &self.kit), &party, true);
            self.fight.set(next, layout, &self.kit);
        }
        if self.is_sealed_in() && !was_sealed_in {
            events.push(Event::SealedIn);
        }
    }
}
