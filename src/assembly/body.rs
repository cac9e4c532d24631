//! The one body that a dungeon is built for, checked for and walked by.

use super::Options;
use crate::kit::Kit;

/// The least radius, in cells. A body must be too wide to slip through the joints between pieces.
const LEAST_RADIUS: f32 = 0.02;

/// The upright body that dressing leaves a way for, and that every open gate must let through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Half its width, in metres.
    pub radius: f32,
    /// In metres.
    pub height: f32,
}

impl Body {
    /// The body that `options` ask for. Where they are silent it is a person, 0.4 m in radius and
    /// 1.8 m high, who is scaled down if `kit` is too small for that.
    pub fn of(kit: &Kit, options: Options) -> Self {
        let radius = options.agent_radius.unwrap_or_else(|| kit.person_size()[0]);
        let height = options.agent_height.unwrap_or_else(|| kit.person_size()[1]);
        Self {
            radius: radius.max(LEAST_RADIUS * kit.cell_size()).min(kit.cell_size()),
            height: height.max(2.0 * kit.step_height()).min(kit.storey_height()),
        }
    }

    /// The body that a closed gate or a window must stop, whatever the size of the one that walks.
    pub(crate) fn intruder(kit: &Kit) -> Self {
        let [radius, height] = kit.least_body();
        Self { radius, height }
    }

    /// The height that it needs above a slope. A capsule rests higher there than the point under
    /// it, and its shoulder leads.
    pub(crate) fn headroom(self, slope: f32) -> f32 {
        self.height + 2.0 * self.radius * (slope.hypot(1.0) - 1.0)
    }

    /// What to tell the user if `kit` is too small for the body that `options` ask for, or for a
    /// real person.
    pub fn warning(kit: &Kit, options: Options) -> Option<String> {
        let (Self { radius, height }, name) = (Self::of(kit, options), kit.name());
        let body = format!("a body {radius:.2} m in radius and {height:.2} m high");
        // It is rounded up to a tenth of a metre, and past any error in the division.
        let enough = |scale: f32| (kit.cell_size() / scale * 10.01).ceil() / 10.0;
        let stated = [options.agent_radius, options.agent_height].iter().flatten().count();
        if stated > 0 && !kit.admits([radius, height]) {
            let size = enough(kit.scale_that_fits([radius, height]));
            return Some(format!(
                "{body} may not get through the kit \"{name}\"; --cell-size {size} would fit it"
            ));
        }
        (stated < 2 && kit.person_scale() < 1.0).then(|| {
            let size = enough(kit.person_scale());
            format!(
                "the kit \"{name}\" is too small for a person, so its ways are kept clear for \
                 {body}; --cell-size {size} would fit a real one"
            )
        })
    }
}
