//! The Props tool: a palette of the kit's props and arrangements, which a click puts down.

use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icons;
use undercroft::Kit;
use undercroft::assembly::Furniture;
use undercroft::edit::Edit;
use undercroft::layout::Prop;

use super::Tool;
use crate::viewer::window::interface::field::Field;
use crate::viewer::window::interface::show;
use crate::viewer::window::interface::thumbnails::Pictures;
use crate::viewer::window::interface::tile::{GAP, Tile};
use crate::viewer::window::pointer::{cell_at, direction, middle};
use crate::viewer::window::selection::{PROP_TURN, Verb};
use crate::viewer::window::{Editor, Guides, Loaded, Pointer, theme, widgets};

const COLUMNS: usize = 3;
/// How far from the middle of its cell the back of a prop that is put against a wall is, in cells.
const TO_THE_WALL: f32 = 0.45;

impl Tool {
    pub const PROPS: Self = Self {
        name: "Props",
        icon: icons::ARMCHAIR,
        key: "5",
        hint: "Choose a picture, and click the floor or a wall; T turns it",
        gesture: |world| _ = world.run_system_cached(gesture),
        options: |world, ui| show(world, ui, options),
    };
}

/// What a click puts down.
#[derive(Resource, Default)]
pub struct Held {
    pub name: String,
    /// They stand around the middle of cell (0, 0).
    pub props: Vec<Prop>,
    pub degrees: i16,
}

#[derive(Resource, Default)]
struct Palette {
    search: String,
    /// `None` until it is first shown for a kit, or after the tool has been put away.
    entries: Option<Vec<(String, Vec<Prop>)>>,
}

pub fn plugin(app: &mut App) {
    let forget = |mut palette: ResMut<Palette>| *palette = default();
    app.init_resource::<Held>()
        .init_resource::<Palette>()
        .add_systems(Update, forget.run_if(resource_changed::<Tool>))
        .add_observer(|_: On<Loaded>, mut palette: ResMut<Palette>| palette.entries = None)
        .add_observer(|verb: On<Verb>, tool: Res<Tool>, mut held: ResMut<Held>| {
            if *verb == Verb::Turn && *tool == Tool::PROPS {
                held.degrees = (held.degrees + PROP_TURN).rem_euclid(360);
            }
        });
}

fn gesture(pointer: Res<Pointer>, held: Res<Held>, mut guides: ResMut<Guides>, mut editor: Editor) {
    let (Some(point), level, kit) =
        (pointer.point.filter(|_| !held.props.is_empty()), editor.level(), editor.kit())
    else {
        return;
    };
    // On a wall, it stands or hangs with its back to that wall.
    let wall =
        pointer.side(level).filter(|&side| !level.can_cross(side) && level.gate_on(side).is_none());
    let (point, degrees) = match (wall, pointer.piece) {
        (Some(wall), _) => {
            let yaw = wall.facing.opposite().yaw().to_degrees().round() as i16;
            let back = |prop: &Prop| {
                f32::from(prop.size.map_or(0, |size| size[2])) / 2000.0 - prop.point().y
            };
            let depth = held.props.iter().map(back).fold(0.0, f32::max);
            (middle(wall.cell) + direction(wall.facing) * (TO_THE_WALL - depth), yaw)
        }
        _ => (pointer.point_on_piece().unwrap_or(point), held.degrees),
    };
    let mut furniture = Furniture::at(cell_at(point), level, kit, editor.options());
    let first = furniture.props.len();
    furniture.add(&held.props, point, degrees);
    let is_on_floor = furniture.props[first..].iter().all(|prop| level.is_floor(prop.cell));
    for prop in &furniture.props[first..] {
        guides.prop(
            prop,
            kit.wall_height() / kit.cell_size(),
            if is_on_floor { theme::ACCENT } else { theme::BAD },
        );
    }
    if !is_on_floor {
        guides.label(point, "It must stand on the floor", theme::BAD);
    } else if pointer.drag.is_some_and(|drag| drag.is_over) {
        editor.edit(furniture.into_edit());
    }
}

fn options(
    InMut(ui): InMut<Ui>,
    (mut palette, mut held): (ResMut<Palette>, ResMut<Held>),
    mut pictures: ResMut<Pictures>,
    mut editor: Editor,
) {
    let Palette { search, entries } = &mut *palette;
    Tool::PROPS.heading(ui);
    Field::new("palette", "Search, as for table or bed").show(ui, search);
    let all = entries.get_or_insert_with(|| Furniture::palette(editor.level(), editor.kit()));
    let search = search.to_lowercase();
    let matches = |(name, props): &&(String, Vec<Prop>)| {
        let words = format!("{name} {}", props[0].tag).to_lowercase();
        search.split_whitespace().all(|word| words.contains(word))
    };
    let found = Vec::from_iter(all.iter().filter(matches));
    let rows = Vec::from_iter(found.chunks(COLUMNS));
    let picture = Tile::picture_for(ui.available_width(), COLUMNS);
    let mut forgotten = None;
    ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        Tile::size(picture, 2).y,
        rows.len(),
        |ui, in_view| {
            for &row in &rows[in_view] {
                ui.horizontal(|ui| {
                    for (name, props) in row.iter().copied() {
                        let outline = (held.name == *name && held.props.len() == props.len())
                            .then_some(theme::ACCENT);
                        let tile = Tile {
                            picture,
                            lines: 2,
                            caption: &[(name, theme::TEXT)],
                            fill: theme::UNUSED,
                            outline,
                        };
                        let (key, source) =
                            (format!("{props:?}"), (editor.kit().clone(), props.clone()));
                        let tile = tile.show(ui, |place| {
                            pictures.pieces.paint(place, key, &source, thumbnail)
                        });
                        if tile.clicked() {
                            *held = Held { name: name.clone(), props: props.clone(), degrees: 0 };
                        }
                        if editor.level().has_arrangement(name) {
                            tile.context_menu(|ui| {
                                if widgets::answer(ui, "Remove this arrangement") {
                                    forgotten = Some(name.clone());
                                }
                            });
                        }
                    }
                });
            }
        },
    );
    if let Some(name) = forgotten {
        editor.edit(Edit::SaveArrangement(name, Vec::new()));
        *entries = None;
    }
}

fn thumbnail((kit, props): &(Kit, Vec<Prop>), side: u32) -> Option<Vec<u8>> {
    let pose = |prop: &Prop| {
        let piece = kit
            .pieces()
            .iter()
            .find(|piece| piece.tag.is_some() && prop.model.as_ref() == Some(&piece.name))?;
        let at = (prop.point() * kit.cell_size())
            .extend(f32::from(prop.lift) / 1000.0 * kit.wall_height())
            .xzy();
        Some((
            piece.id,
            Affine3A::from_rotation_translation(
                Quat::from_rotation_y(f32::from(prop.degrees).to_radians()),
                at,
            ),
        ))
    };
    kit.thumbnail(&Vec::from_iter(props.iter().filter_map(pose)), side)
}
