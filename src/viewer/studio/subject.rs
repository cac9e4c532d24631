//! What an off-screen picture shows, and from where.

use undercroft::layout::{Flight, Slope};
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
    pub kit: Kit,
    pub options: assembly::Options,
    pub cutaway: bool,
    pub stand_ins: bool,
}

impl Subject {
    /// All of `layout`, with no cutaway.
    pub(super) fn new(layout: Layout, kit: &Kit, options: assembly::Options) -> Self {
        Self { layout, level: None, kit: kit.clone(), options, cutaway: false, stand_ins: true }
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

    /// The first flight that leads down from `level`, or else the first that leads up.
    fn flight(&self, level: usize) -> Option<Flight> {
        self.layout[level].flights().iter().copied().min_by_key(|flight| flight.slope == Slope::Up)
    }
}
