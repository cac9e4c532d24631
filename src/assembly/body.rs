//! The size of the character that a dungeon is built for, checked for and walked by.

use super::Options;
use crate::kit::Kit;

/// The smallest radius, in cells. A thinner body would slip through the joints between pieces.
const MIN_RADIUS: f32 = 0.02;

/// The upright capsule that furniture leaves a path for, and that every open gate must let through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Half its width, in metres.
    pub radius: f32,
    /// Its height, in metres.
    pub height: f32,
}

impl Body {
    /// The body that `options` ask for. The default is a person, 0.4 m in radius and 1.8 m high,
    /// scaled down if `kit` is too small for that.
    pub fn of(kit: &Kit, options: Options) -> Self {
        let radius = options.agent_radius.unwrap_or_else(|| kit.person_size()[0]);
        let height = options.agent_height.unwrap_or_else(|| kit.person_size()[1]);
        Self {
            radius: radius.max(MIN_RADIUS * kit.cell_size()).min(kit.cell_size()),
            height: height.max(2.0 * kit.step_height()).min(kit.storey_height()),
        }
    }

    /// The small body that a closed gate or a window must stop, whatever body the options ask for.
    pub(crate) fn intruder(kit: &Kit) -> Self {
        let [radius, height] = kit.min_body();
        Self { radius, height }
    }

    /// The height that this body needs above a slope. A capsule rests above the point under its
    /// centre there, and its front reaches further up the slope.
    pub(crate) fn headroom(self, slope: f32) -> f32 {
        self.height + 2.0 * self.radius * (slope.hypot(1.0) - 1.0)
    }

    /// A warning if `kit` is too small for the body that `options` ask for, or for a real person.
    pub fn warning(kit: &Kit, options: Options) -> Option<String> {
        let (Self { radius, height }, name) = (Self::of(kit, options), kit.name());
        let body = format!("a body {radius:.2} m in radius and {height:.2} m high");
        // Rounded up to a tenth of a metre, with a margin for floating-point error.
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
