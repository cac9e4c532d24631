//! Walking through a dungeon in first person: collision, keys and gates, with no engine.

mod obstacles;

use glam::{Vec3, Vec3Swizzles};

use crate::assembly::Options;
use crate::kit::Kit;
use crate::layout::{Cell, Facing, Gate, GateKind, KeyId, Layout, Levels, Region, RoomRole, Side};
use crate::play::{KeyRing, Refusal};
use obstacles::{Obstacles, distance};

/// How far away a gate can be used, in cells.
const REACH: f32 = 0.9;
/// How far from the boss gates, in cells, the walker must be before they shut.
const CLEAR: f32 = 0.3;
/// How far along stairs it changes level. It is past the middle, so that it does not change back at once.
const PAST_HALFWAY: f32 = 0.56;

/// Something that happened to a walker. A wide gate is named by its first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// It picked up a key.
    KeyTaken(KeyId),
    /// The gate on this side opened.
    GateOpened(Side),
    /// The gate on this side closed.
    GateClosed(Side),
    /// The gate that it tried needs this key.
    NeedsKey(KeyId),
    /// The boss gates have shut behind it, or will not let it out.
    SealedIn,
    /// It is more than halfway along stairs, and so on this level now.
    LevelReached(usize),
    /// The gate that it tried opens only from the other side.
    WrongSide,
}

/// A person in a dungeon, who has the [`Body`](crate::assembly::Body) of its options.
///
/// It collides with [`Assembly::colliders`](crate::Assembly::colliders), which it fetches only for
/// the cells around it. Gates may be opened and closed at any time; after any other change to the
/// layout, make a new walker.
///
/// In a dungeon of several levels, each call that takes a layout takes that of its
/// [`level`](Self::level).
#[derive(Clone, Debug)]
pub struct Walker {
    kit: Kit,
    options: Options,
    /// In the space of its level.
    spot: Vec3,
    level: usize,
    /// How many levels there are to walk on.
    levels: usize,
    keys: KeyRing,
    /// Whether the boss gates have shut since it came into the boss room.
    sealed: bool,
    obstacles: Obstacles,
    /// Whether those are of the level that it has just left.
    is_arriving: bool,
}

impl Walker {
    /// A walker at the start, on the nearest spot that is free of props. There is none if the
    /// layout has no floor to stand on.
    pub fn new(layout: &Layout, kit: &Kit, options: Options) -> Option<Self> {
        Self::at(layout.start()?, layout, kit, options)
    }

    /// Likewise in a dungeon of several levels, on the one given. Below the start, that is at the
    /// foot of the stairs.
    pub fn on_level(levels: &Levels, level: usize, kit: &Kit, options: Options) -> Option<Self> {
        Some(Self { level, levels: levels.count(), ..Self::new(levels.get(level)?, kit, options)? })
    }

    fn at(start: Cell, layout: &Layout, kit: &Kit, options: Options) -> Option<Self> {
        let obstacles = Obstacles::around(start, layout, kit, options);
        Some(Self {
            kit: kit.clone(),
            options,
            spot: free_spot(start, &obstacles, layout, kit)?,
            level: 0,
            levels: 1,
            keys: KeyRing::default(),
            sealed: false,
            obstacles,
            is_arriving: false,
        })
    }

    /// Where its feet are, in the space of the whole dungeon.
    pub fn position(&self) -> Vec3 {
        self.spot + Vec3::Y * self.kit.floor_of_level(self.level)
    }

    /// The level that it is on.
    pub fn level(&self) -> usize {
        self.level
    }

    /// The cell that it stands on.
    pub fn cell(&self) -> Cell {
        Cell::from_world(self.position(), self.kit.cell_size())
    }

    /// The height of its eyes above the floor, in metres.
    pub fn eye_height(&self) -> f32 {
        0.92 * self.obstacles.body.height
    }

    /// A brisk pace for this kit, in metres a second.
    pub fn speed(&self) -> f32 {
        0.7 * (self.kit.cell_size() + self.kit.wall_height())
    }

    /// The keys that it carries, in the order it found them.
    pub fn keys(&self) -> &[KeyId] {
        self.keys.keys()
    }

    /// Walks by `displacement`, whose height is ignored, sliding along whatever is in the way.
    ///
    /// No displacement passes through a wall or a closed gate. The walker picks up the keys of
    /// the cells that it crosses, and the boss gates shut once it is inside and clear of them.
    /// It stops on reaching another level, since it then needs another layout.
    pub fn advance(&mut self, layout: &mut Layout, displacement: Vec3) -> Vec<Event> {
        let mut events = Vec::new();
        self.walk(layout, displacement, &mut events);
        events
    }

    /// As [`advance`](Self::advance), but on from level to level.
    pub fn advance_in(&mut self, levels: &mut Levels, mut displacement: Vec3) -> Vec<Event> {
        let mut events = Vec::new();
        while self.level < levels.count()
            && let Some(left) = self.walk(levels.layout_mut(self.level), displacement, &mut events)
        {
            displacement = left;
        }
        events
    }

    /// As [`use_gate`](Self::use_gate), on the level that it is on.
    pub fn use_gate_in(&mut self, levels: &mut Levels, looking: Vec3) -> Option<Event> {
        levels.get(self.level)?;
        self.use_gate(levels.layout_mut(self.level), looking)
    }

    /// Returns what is left of `displacement`, if it reaches another level.
    fn walk(
        &mut self,
        layout: &mut Layout,
        displacement: Vec3,
        events: &mut Vec<Event>,
    ) -> Option<Vec3> {
        if std::mem::take(&mut self.is_arriving) {
            self.obstacles = Obstacles::around(self.cell(), layout, &self.kit, self.options);
        }
        let stride = self.obstacles.body.radius / 2.0;
        let across_map = (layout.width() + layout.height()) as f32 * self.kit.cell_size();
        let level = Some(displacement.xz()).filter(|it| it.is_finite()).unwrap_or_default();
        let (heading, length) = level.as_dvec2().normalize_and_length();
        let mut left = (length as f32).min(across_map);
        loop {
            self.take_keys(layout, events);
            self.seal_boss_room(layout, events);
            let (from, length) = (self.spot, left.min(stride));
            self.spot = self.obstacles.slide(from, heading.as_vec2() * length, layout);
            if !self.obstacles.serves(self.cell()) {
                self.obstacles = Obstacles::around(self.cell(), layout, &self.kit, self.options);
            }
            if left <= 0.0 {
                return None;
            }
            left = if self.spot == from { 0.0 } else { left - length };
            if self.change_level() {
                events.push(Event::LevelReached(self.level));
                return Some(Vec3::new(heading.x as f32, 0.0, heading.y as f32) * left);
            }
        }
    }

    fn change_level(&mut self) -> bool {
        let storeys = self.spot.y / self.kit.storey_height();
        let next = self.level.checked_add_signed(-storeys.signum() as isize);
        let Some(next) = next.filter(|&it| it < self.levels && storeys.abs() > PAST_HALFWAY) else {
            return false;
        };
        self.spot.y -= storeys.signum() * self.kit.storey_height();
        (self.level, self.is_arriving) = (next, true);
        true
    }

    /// The nearest gate that the walker faces, and can reach without going through a wall.
    pub fn gate_in_reach<'a>(&self, layout: &'a Layout, looking: Vec3) -> Option<&'a Gate> {
        let (here, looking) = (self.cell(), looking.xz().normalize_or_zero());
        let leads_to = |cell: Cell| {
            let sides = Facing::ALL.map(|facing| here.side(facing));
            cell == here
                || sides.iter().any(|&side| side.beyond() == cell && layout.can_cross(side))
        };
        let in_reach = self.obstacles.leaves().filter_map(|(side, leaf)| {
            let gap = distance(self.spot.xz(), leaf).0;
            let faced = (leaf.center() - self.spot).xz().normalize_or_zero().dot(looking) > 0.5;
            let near = gap <= REACH * self.kit.cell_size();
            (faced && near && (leads_to(side.cell) || leads_to(side.beyond())))
                .then_some((gap, side))
        });
        layout.gate_on(in_reach.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// Opens or closes the gate in reach. Nothing happens if there is none, or if it would close
    /// on the walker.
    pub fn use_gate(&mut self, layout: &mut Layout, looking: Vec3) -> Option<Event> {
        let gate = *self.gate_in_reach(layout, looking)?;
        let side = gate.first_side();
        if gate.open {
            let clear = self.gap_to(&gate) >= 0.9 * self.obstacles.body.radius;
            return (clear && layout.set_gate_open(side, false)).then_some(Event::GateClosed(side));
        }
        // With rooms behind the boss, a walker is taken to have won.
        let leads_on = layout.boss_room().is_some_and(|room| room.details().leads_on);
        if gate.kind == GateKind::Boss && self.sealed && !leads_on {
            return Some(Event::SealedIn);
        }
        match self.keys.try_gate(&gate, self.spot, &self.kit) {
            Ok(()) => layout.set_gate_open(side, true).then_some(Event::GateOpened(side)),
            Err(Refusal::NeedsKey(key)) => Some(Event::NeedsKey(key)),
            Err(Refusal::WrongSide) => Some(Event::WrongSide),
            Err(Refusal::Sealed) => Some(Event::SealedIn),
        }
    }

    fn take_keys(&mut self, layout: &Layout, events: &mut Vec<Event>) {
        let here = self.cell();
        for key in layout.keys().iter().filter(|key| key.cell == here) {
            if self.keys.add(key.id) {
                events.push(Event::KeyTaken(key.id));
            }
        }
    }

    fn seal_boss_room(&mut self, layout: &mut Layout, events: &mut Vec<Event>) {
        let here = self.cell();
        if layout.room_at(here).is_none_or(|room| room.role != RoomRole::Boss) {
            // A block gate's leaf is in its doorway, so the walker is still shut in there.
            let mut gates = Facing::ALL.iter().filter_map(|&to| layout.gate_on(here.side(to)));
            self.sealed &= gates.any(|gate| is_boss(gate) && !gate.open);
            return;
        }
        if self.sealed {
            return;
        }
        let gates: Vec<Gate> = layout.gates().iter().copied().filter(is_boss).collect();
        let is_clear = |gate: &Gate| self.gap_to(gate) > CLEAR * self.kit.cell_size();
        if gates.is_empty() || !gates.iter().all(is_clear) {
            return;
        }
        for gate in gates.iter().filter(|gate| gate.open && gate.is_first()) {
            layout.set_gate_open(gate.side(), false);
            events.push(Event::GateClosed(gate.side()));
        }
        self.sealed = true;
        events.push(Event::SealedIn);
    }

    /// The distance to where the leaves of `gate` are when closed.
    fn gap_to(&self, gate: &Gate) -> f32 {
        let leaves = self.obstacles.leaves().filter(|&(of, _)| gate.sides().any(|side| side == of));
        leaves.map(|(_, leaf)| distance(self.spot.xz(), leaf).0).fold(f32::MAX, f32::min)
    }
}

fn is_boss(gate: &Gate) -> bool {
    gate.kind == GateKind::Boss
}

/// The spot nearest to the middle of `start`, in the same room, with room to move. Failing that,
/// the nearest with room to stand.
fn free_spot(start: Cell, obstacles: &Obstacles, layout: &Layout, kit: &Kit) -> Option<Vec3> {
    let (size, radius) = (kit.cell_size(), obstacles.body.radius);
    let room = |cell| layout.room_at(cell).map(|room| room.id);
    let mut offsets: Vec<Cell> = Region::from(Cell::default()).grown(20).cells().collect();
    offsets.sort_by_key(|offset| offset.x.pow(2) + offset.y.pow(2));
    let spots = offsets.iter().map(|offset| start.to_world(size) + offset.to_world(size / 8.0));
    let on_floor = spots.filter_map(|spot| {
        let cell = Cell::from_world(spot, size);
        let feet = spot.with_y(layout.position_of(cell, kit).y);
        (layout.is_floor(cell) && room(cell) == room(start)).then(|| obstacles.ground(feet))?
    });
    [3.0, 1.0].into_iter().find_map(|radii| {
        let mut spots = on_floor.clone();
        spots.find(|&spot| obstacles.nearest(spot, layout).0 >= radii * radius)
    })
}
