//! An animated orbit in which the boss gates close, as a GIF.

use std::f32::consts::PI;
use std::time::Duration;

use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::time::TimeUpdateStrategy;
use color_quant::NeuQuant;
use image::RgbImage;
use undercroft::layout::GateKind;
use undercroft::plugin::{DungeonGate, DungeonStatus, GateState};
use undercroft::{Kit, Level};

use super::{Studio, Subject};
use crate::program::Failure;
use crate::viewer::stage::{Frame, Shot};

/// How long each frame is shown, in hundredths of a second.
const DELAY: u16 = 11;
/// Fewer colours compress better, and these scenes have few hues.
const COLORS: u8 = 127;
/// A pixel whose channels are all this close to what is already shown is left as it is.
const TOLERANCE: u8 = 9;

impl Studio {
    /// Circles one level of `subject` once in `frames` frames, swooping to the boss gate as it closes.
    pub fn turntable(
        &mut self,
        mut subject: Subject,
        frames: usize,
        mut on_frame: impl FnMut(),
    ) -> Result<Vec<u8>, Failure> {
        let shots = camera_path(&subject.keep_boss_level()?[0], &subject.kit, self.frame(), frames);
        self.aim(shots[0]);
        let root = self.show(subject)?;
        // The gates have no entities until the dungeon is built.
        block_on(self.settle(root))?;
        self.set_boss_gates(GateState::Open);
        block_on(self.settle(root))?;
        let frame_time = Duration::from_millis(u64::from(DELAY) * 10);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(frame_time));

        let mut pictures = Vec::new();
        for (frame, &shot) in shots.iter().enumerate() {
            if frame == frames * 9 / 20 {
                self.set_boss_gates(GateState::Closed);
            }
            self.aim(shot);
            // Detail and light are made in the background, and must not trail the camera.
            self.app.world_mut().resource_mut::<Time<Virtual>>().pause();
            for _ in 0..40 {
                self.step(false)?;
                if self.app.world().get(root) == Some(&DungeonStatus::Idle) {
                    break;
                }
            }
            self.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
            pictures.push(block_on(self.capture())?);
            on_frame();
        }
        Ok(encode(&pictures, self.size)?)
    }

    pub(super) fn set_boss_gates(&mut self, to: GateState) {
        let world = self.app.world_mut();
        for (gate, mut state) in world.query::<(&DungeonGate, &mut GateState)>().iter_mut(world) {
            if gate.kind == GateKind::Boss {
                *state = to;
            }
        }
    }
}

/// An orbit that comes in close to the boss gate at its halfway point.
fn camera_path(level: &Level, kit: &Kit, frame: Frame, frames: usize) -> Vec<Shot> {
    let orbit = Shot::orbit(level, kit, frame, frames);
    let Some(gate) = Shot::boss_gate(level) else { return orbit.collect() };
    let shot = |(step, wide): (usize, Shot)| {
        let from_middle = step as f32 / frames as f32 * 2.0 - 1.0;
        let near = EaseFunction::SmoothStep.sample_clamped((0.8 - from_middle.abs()) / 0.55);
        // The turn slows while the gate closes.
        let yaw = gate.yaw - 0.3 + PI * (from_middle - (from_middle * PI).sin() * 0.22);
        Shot {
            focus: wide.focus.lerp(gate.focus, near),
            yaw,
            pitch: wide.pitch.lerp(0.62, near),
            radius: wide.radius.lerp((gate.radius * 1.9).min(wide.radius), near),
        }
    };
    orbit.enumerate().map(shot).collect()
}

fn encode(pictures: &[RgbImage], size: UVec2) -> Result<Vec<u8>, gif::EncodingError> {
    let rgba = |&image::Rgb([r, g, b]): &image::Rgb<u8>| [r, g, b, 255];
    let sample: Vec<u8> =
        pictures.iter().flat_map(RgbImage::pixels).step_by(37).flat_map(rgba).collect();
    let palette = NeuQuant::new(1, COLORS.into(), &sample);
    let (width, height) = (size.x as u16, size.y as u16);
    let colors = [palette.color_map_rgb(), vec![0; 3]].concat();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colors)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let mut shown: Vec<Option<[u8; 4]>> = vec![None; size.element_product() as usize];
    for picture in pictures {
        let index = |(pixel, shown): ([u8; 4], &mut Option<[u8; 4]>)| {
            if shown.is_some_and(|old| {
                old.iter().zip(pixel).all(|(old, new)| old.abs_diff(new) <= TOLERANCE)
            }) {
                return COLORS;
            }
            *shown = Some(pixel);
            palette.index_of(&pixel) as u8
        };
        let indices: Vec<u8> = picture.pixels().map(rgba).zip(&mut shown).map(index).collect();
        let frame = gif::Frame::from_indexed_pixels(width, height, indices, Some(COLORS));
        encoder.write_frame(&gif::Frame { delay: DELAY, ..frame })?;
    }
    encoder.into_inner()
}
