//! What is photographed, and from where.

use undercroft::layout::{Flight, Slope};
use undercroft::{Kit, Layout, assembly};

use crate::program::Failure;
use crate::viewer::stage::{Arrangement, Frame, Shot, Storeys};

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

/// What is photographed.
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
    /// The shot from `viewpoint`, and how the levels stand for it. It drops those that are not seen.
    pub(super) fn pose(
        &mut self,
        viewpoint: Viewpoint,
        frame: Frame,
    ) -> Result<(Shot, Storeys), Failure> {
        let lacks = |what| {
            Failure::Job(format!(
                "this level has no {what}; use `--camera overview` or `--camera top`"
            ))
        };
        let mut storeys = Storeys { current: 0, arrangement: Arrangement::Cut };
        let shot = match viewpoint {
            Viewpoint::Overview if self.level.is_none() && self.layout.count() > 1 => {
                storeys =
                    Storeys { current: self.layout.count() / 2, arrangement: Arrangement::Apart };
                Shot::apart(&self.layout, storeys.current, &self.kit, frame)
            }
            Viewpoint::Overview => Shot::overview(&self.keep_one(0)?[0], &self.kit, frame),
            Viewpoint::Top | Viewpoint::Map => Shot::top(&self.keep_one(0)?[0], &self.kit, frame),
            Viewpoint::BossGate => {
                Shot::boss_gate(&self.keep_the_boss()?[0]).ok_or(lacks("boss gate"))?
            }
            Viewpoint::Stairs | Viewpoint::Landing => {
                storeys.current = self.level.unwrap_or(0);
                let flight = self.flight(storeys.current).ok_or(lacks("stairs"))?;
                if viewpoint == Viewpoint::Stairs {
                    Shot::over(flight)
                } else {
                    (storeys.arrangement, self.options.ceiling, self.cutaway) =
                        (Arrangement::Within, true, false);
                    Shot::along(flight, &self.kit)
                }
            }
        };
        Ok((shot, storeys))
    }

    /// Keeps only the level that was asked for or else that of the boss, and gives its layout.
    pub(super) fn keep_the_boss(&mut self) -> Result<Layout, Failure> {
        self.keep_one(self.layout.boss().map_or(0, |boss| boss.level))
    }

    fn keep_one(&mut self, usual: usize) -> Result<Layout, Failure> {
        self.layout = self.layout.alone(self.level.take().unwrap_or(usual))?;
        Ok(self.layout.clone())
    }

    /// The first that leads down from `level`, or else up.
    fn flight(&self, level: usize) -> Option<Flight> {
        self.layout[level].flights().iter().copied().min_by_key(|it| it.slope == Slope::Up)
    }
}
