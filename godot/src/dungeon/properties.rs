//! Reads the node's properties, in which a number may stand for "not set".

use undercroft::assembly::Options;
use undercroft::layout::GateKind;
use undercroft::recipe::Setting;

use super::{Scenes, UndercroftDungeon};
use crate::nodes::{Style, Table};
use crate::project_files::path_of;
use crate::request::Request;

const GATE_KINDS: [GateKind; 5] =
    [GateKind::Door, GateKind::Locked, GateKind::Boss, GateKind::Secret, GateKind::Portcullis];

impl UndercroftDungeon {
    pub(super) fn wanted(&self) -> (Request, Style) {
        let style = Style {
            props: table(&self.prop_scenes),
            markers: table(&self.marker_scenes),
            gates: table(&self.gate_scenes),
            brightness: self.brightness.max(0.0),
            fill_lights: self.fill_lights,
            collision_layer: self.collision_layer,
            room_mask: self.room_mask,
        };
        let count = |number: i32| u32::try_from(number).ok();
        let settings = [
            (Setting::Levels, count(self.levels).filter(|&levels| levels > 0)),
            (Setting::Locks, count(self.locks)),
        ];
        let request = Request {
            theme: path_of(&self.theme),
            file: path_of(&self.file),
            seed: u64::try_from(self.seed).ok(),
            size: self.size.to_array().map(|side| (side != 0).then(|| count(side).unwrap_or(0))),
            settings: settings
                .into_iter()
                .filter_map(|(setting, value)| Some((setting, value?)))
                .collect(),
            kit: path_of(&self.kit),
            cell_size: length(self.cell_size),
            options: self.options(),
            replaced: style.props.iter().map(|(name, _)| name.clone()).collect(),
        };
        (request, style)
    }

    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        (options.props, options.ceiling) = (self.props, self.ceiling);
        (options.markers.enemies, options.markers.loot, options.markers.traps) =
            (self.enemies, self.loot, self.traps);
        (options.agent_radius, options.agent_height) =
            (length(self.agent_radius), length(self.agent_height));
        options
    }
}

/// A warning for each name in the table of gates that is no kind of gate.
pub fn unknown_gates(style: &Style) -> impl Iterator<Item = String> {
    let kinds = GATE_KINDS.map(|kind| kind.to_string());
    style.gates.iter().filter_map(move |(name, _)| {
        let is_known = kinds.iter().any(|kind| kind.eq_ignore_ascii_case(name));
        (!is_known).then(|| {
            format!("`gate_scenes` has `{name}`, but the kinds of gate are {}", kinds.join(", "))
        })
    })
}

fn length(metres: f32) -> Option<f32> {
    (metres != 0.0).then_some(metres)
}

fn table(scenes: &Scenes) -> Table {
    scenes
        .iter_shared()
        .filter_map(|(name, scene)| Some((name.to_string().trim().into(), scene?)))
        .collect()
}
