//! What an off-screen picture shows, and from where.

use std::collections::BTreeSet;

use undercroft::assembly::Purpose;
use undercroft::layout::{Flight, Room, RoomRole, Slope};
use undercroft::{Kit, Layout, assembly};

use crate::program::Failure;
use crate::viewer::stage::{Arrangement, Frame, LevelView, Shot};

/// Where a still is taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Viewpoint {
    /// The whole dungeon, at an angle, with its levels pulled apart
    Overview,
    /// One level, from straight above
    Top,
    /// A close-up of the way into the boss room
    BossGate,
    /// A close-up of the room that --room names, or of the boss room
    Room,
    /// The same room, at eye level
    Inside,
    /// A flight of stairs, from above
    Stairs,
    /// The same flight, from its landing
    Landing,
    /// A battle map: straight down, and exactly on the grid
    Map,
}

pub struct Subject {
    pub layout: Layout,
    /// The level that was asked for.
    pub level: Option<usize>,
    /// The name, the purpose or the id of the room that was asked for.
    pub room: Option<String>,
    pub kit: Kit,
    pub options: assembly::Options,
    pub cutaway: bool,
    pub stand_ins: bool,
}

impl Subject {
    /// All of `layout`, with no cutaway.
    pub(super) fn new(layout: Layout, kit: &Kit, options: assembly::Options) -> Self {
        Self {
            layout,
            level: None,
            room: None,
            kit: kit.clone(),
            options,
            cutaway: false,
            stand_ins: true,
        }
    }

    /// The camera for `viewpoint`, and the arrangement of the levels. Unseen levels are dropped.
    pub(super) fn pose(
        &mut self,
        viewpoint: Viewpoint,
        frame: Frame,
    ) -> Result<(Shot, LevelView), Failure> {
        let lacks = |what| {
            let advice = "use `--camera overview` or `--camera top`";
            Failure::Job(format!("this level has no {what}; {advice}"))
        };
        let mut level_view = LevelView { current: 0, arrangement: Arrangement::Stacked };
        let shot = match viewpoint {
            Viewpoint::Overview if self.level.is_none() && self.layout.count() > 1 => {
                level_view.current = self.layout.count() / 2;
                level_view.arrangement = Arrangement::Exploded;
                Shot::exploded(&self.layout, level_view.current, &self.kit, frame)
            }
            Viewpoint::Overview => Shot::overview(&self.keep_one(0)?[0], &self.kit, frame),
            Viewpoint::Top | Viewpoint::Map => Shot::top(&self.keep_one(0)?[0], &self.kit, frame),
            Viewpoint::BossGate => {
                Shot::boss_gate(&self.keep_boss_level()?[0]).ok_or(lacks("boss gate"))?
            }
            Viewpoint::Room | Viewpoint::Inside => {
                let (level, room) = self.room()?;
                let level = &self.keep_one(level)?[0];
                if viewpoint == Viewpoint::Room {
                    Shot::room(&room, level, frame)
                } else {
                    (level_view.arrangement, self.options.ceiling, self.cutaway) =
                        (Arrangement::Inside, true, false);
                    Shot::inside(&room, level, &self.kit)
                }
            }
            Viewpoint::Stairs | Viewpoint::Landing => {
                level_view.current = self.level.unwrap_or(0);
                let flight = self.flight(level_view.current).ok_or(lacks("stairs"))?;
                if viewpoint == Viewpoint::Stairs {
                    Shot::over(flight)
                } else {
                    (level_view.arrangement, self.options.ceiling, self.cutaway) =
                        (Arrangement::Inside, true, false);
                    Shot::along(flight, &self.kit)
                }
            }
        };
        Ok((shot, level_view))
    }

    /// Keeps only the level that was asked for, or else the boss's level, and returns it.
    pub(super) fn keep_boss_level(&mut self) -> Result<Layout, Failure> {
        self.keep_one(self.layout.boss().map_or(0, |boss| boss.level))
    }

    fn keep_one(&mut self, usual: usize) -> Result<Layout, Failure> {
        self.layout = self.layout.alone(self.level.take().unwrap_or(usual))?;
        Ok(self.layout.clone())
    }

    /// The first room that is as was asked for, with its level.
    fn room(&self) -> Result<(usize, Room), Failure> {
        let is_shown = |&(index, _): &(usize, _)| self.level.is_none_or(|level| level == index);
        let levels = self.layout.iter().enumerate().filter(is_shown);
        let rooms = levels.flat_map(|(index, level)| {
            let rooms = level.rooms().iter().zip(Purpose::names(level, &self.kit));
            rooms.map(move |(room, purpose)| (index, room, purpose))
        });
        let rooms = Vec::from_iter(rooms);
        let found = rooms.iter().find(|(_, room, purpose)| match &self.room {
            None => room.role == RoomRole::Boss,
            Some(wanted) => [room.name().unwrap_or(purpose), purpose, &room.id.0.to_string()]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(wanted)),
        });
        found.map(|&(level, room, _)| (level, room.clone())).ok_or_else(|| {
            let purposes = BTreeSet::from_iter(rooms.iter().map(|room| &*room.2));
            Failure::Job(format!(
                "there is no room `{}`; give --room the id or the name of a room, or one of: {}",
                self.room.as_deref().unwrap_or("boss"),
                Vec::from_iter(purposes).join(", ")
            ))
        })
    }

    /// The first flight that leads down from `level`, or else the first that leads up.
    fn flight(&self, level: usize) -> Option<Flight> {
        self.layout[level].flights().iter().copied().min_by_key(|flight| flight.slope == Slope::Up)
    }
}
