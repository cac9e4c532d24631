//! The 2D plan: a minimap in the corner, and a full-size one that explains the wall rules.

mod draw;
mod explain;
mod graph;
mod minimap;
mod slanted;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Sense, Ui, vec2};
use undercroft::layout::{Level, Neighbours};
use undercroft::plugin::{DungeonMarker, DungeonReady};
use undercroft::recipe::Generator;

use super::camera::{FlyTo, FrameAll};
use super::editor::MapShifted;
use super::inspect::numbered;
use super::interface::{Panels, Tab};
use super::screenshot::Capturing;
use super::{
    Analysis, CurrentLevel, Guides, Pointer, Revision, Step, Tool, Walk, on_click, theme, widgets,
};
use crate::viewer::stage::StageCamera;
use draw::{Placement, PlanTexture};
pub use minimap::Minimap;

/// Around the full plan, in logical pixels.
const MARGIN: f32 = 24.0;

/// Opens or closes the full-size plan.
#[derive(Event, Clone)]
pub struct TogglePlan;

/// How the plan draws walls.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum WallRule {
    #[default]
    Edges,
    Tiles(Neighbours),
}

#[derive(Resource, Default)]
pub struct FullPlan {
    pub is_open: bool,
    rule: WallRule,
    /// Whether the room graph is drawn. By default it is for a flow.
    has_graph: Option<bool>,
    /// `None` until it has been fitted to the window.
    placement: Option<Placement>,
    texture: PlanTexture,
}

impl FullPlan {
    fn has_graph(&self, level: &Level) -> bool {
        self.has_graph
            .unwrap_or(level.recipe().is_some_and(|recipe| recipe.generator == Generator::Flow))
    }

    /// The point at a position in the window, in cells from the middle of cell (0, 0).
    pub fn point_at(&self, position: Vec2) -> Option<Vec2> {
        let Placement { origin, cell } = self.placement?;
        Some((position - Vec2::new(origin.x, origin.y)) / cell - 0.5)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<FullPlan>()
        .init_resource::<Minimap>()
        .add_systems(Update, pause_camera.after(Step::Act))
        .add_observer(|_: On<TogglePlan>, mut plan: ResMut<FullPlan>| {
            (plan.is_open, plan.placement) = (!plan.is_open, None)
        })
        .add_observer(|_: On<FrameAll>, mut plan: ResMut<FullPlan>| plan.placement = None)
        .add_observer(|ready: On<DungeonReady>, mut plan: ResMut<FullPlan>| {
            _ = plan.placement.take_if(|_| ready.new_layout)
        })
        .add_observer(|shifted: On<MapShifted>, mut plan: ResMut<FullPlan>| {
            if let Some(Placement { origin, cell }) = &mut plan.placement {
                *origin -= vec2(shifted.0.x as f32, shifted.0.y as f32) * *cell;
            }
        })
        .add_observer(|_: On<FlyTo>, mut plan: ResMut<FullPlan>, tool: Res<Tool>| {
            plan.is_open &= *tool != Tool::SELECT
        });
}

/// The full plan hides the 3D picture, which need not be drawn meanwhile.
fn pause_camera(
    plan: Res<FullPlan>,
    capturing: Option<Res<Capturing>>,
    mut camera: Single<&mut Camera, With<StageCamera>>,
) {
    camera.is_active = !plan.is_open || capturing.is_some();
}

pub fn draw(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    (current, children): (CurrentLevel, Query<&Children>),
    (camera, markers): (Single<&GlobalTransform, With<StageCamera>>, Query<&DungeonMarker>),
    (mut plan, mut minimap): (ResMut<FullPlan>, ResMut<Minimap>),
    (analysis, revision, walk): (Res<Analysis>, Res<Revision>, Option<Res<Walk>>),
    (pointer, guides, panels): (Res<Pointer>, Res<Guides>, Res<Panels>),
) {
    let level = current.level();
    if !plan.is_open {
        let walker = walk.map(|_| *camera);
        if minimap.is_shown && minimap.draw(ui, level, (plan.rule, revision.0), walker) {
            commands.trigger(TogglePlan);
        }
        return;
    }
    let placement =
        pan_and_zoom(ui, &mut plan, level, pointer.drag.is_some_and(|drag| !drag.is_taken));
    let (painter, rule) = (ui.painter().clone(), plan.rule);
    painter.rect_filled(ui.max_rect(), 0, draw::ROCK);
    if guides.has_grid {
        placement.draw_grid(&painter);
    }
    plan.texture.draw(&painter, placement, level, rule, revision.0);
    if plan.has_graph(level) {
        graph::draw(&painter, placement, &analysis.links, current.index());
    }
    if let Some(children) = current.entity().and_then(|level| children.get(level).ok()) {
        graph::markers(&painter, placement, markers.iter_many(children));
    }
    graph::names(&painter, placement, level);
    for (number, note) in numbered(level).filter(|_| placement.has_room_for_letters()) {
        let middle = placement.center_of(note.cell);
        if ui.max_rect().contains(middle) {
            widgets::label(&painter, middle, Align2::CENTER_CENTER, number, theme::TEXT);
        }
    }
    for issue in analysis.problems.iter().filter(|issue| issue.place.level == current.index()) {
        let radius = placement.cell.max(10.0) * 0.7;
        painter.circle_stroke(placement.center_of(issue.place.cell), radius, (2.5, theme::BAD));
    }
    guides.draw(&painter, |position| Some(placement.position_of(position.xz())));
    if let Some(cell) =
        pointer.cell.filter(|&cell| level.region().contains(cell) && panels.tab == Tab::Inspect)
    {
        explain::mark_neighbours(&painter, placement, level, cell, rule);
        let corner = ui.max_rect().left_bottom() + vec2(10.0, -10.0);
        let text = explain::describe(level, cell, rule);
        widgets::label(&painter, corner, Align2::LEFT_BOTTOM, text, theme::TEXT);
    }
    let corner = ui.max_rect().right_top() + vec2(-10.0, 8.0);
    let back = widgets::floating(ui, "back to 3D", Align2::RIGHT_TOP, corner, |ui| {
        ui.add(widgets::flat("Back to 3D"))
    });
    on_click(back, &mut commands, TogglePlan);
}

fn pan_and_zoom(ui: &Ui, plan: &mut FullPlan, level: &Level, is_drag_free: bool) -> Placement {
    let area = ui.max_rect();
    let fitted = Placement::fitting(level.region(), area.shrink(MARGIN));
    let placement = plan.placement.get_or_insert(fitted);
    let response = ui.interact(area, "plan".into(), Sense::drag());
    if is_drag_free || !response.dragged_by(egui::PointerButton::Primary) {
        placement.origin += response.drag_delta();
    }
    if let Some(pivot) = response.hover_pos() {
        let factor =
            ui.input(|input| (input.smooth_scroll_delta.y / 250.0).exp() * input.zoom_delta());
        let cell = (placement.cell * factor).clamp(fitted.cell / 2.0, fitted.cell.max(96.0));
        *placement =
            Placement { origin: pivot + (placement.origin - pivot) * cell / placement.cell, cell };
    }
    *placement
}

/// The choice of wall rule, with each one's count. Choosing one opens the plan.
pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    mut plan: ResMut<FullPlan>,
    analysis: Res<Analysis>,
    current: CurrentLevel,
) {
    let Analysis { wall_edges, tiles_by_four, tiles_by_eight, .. } = *analysis;
    let rules = [
        (WallRule::Edges, format!("Edge pieces: {wall_edges}")),
        (WallRule::Tiles(Neighbours::Four), format!("Tiles, 4 neighbours: {tiles_by_four}")),
        (WallRule::Tiles(Neighbours::Eight), format!("Tiles, 8 neighbours: {tiles_by_eight}")),
    ];
    for (rule, name) in rules {
        if ui.radio(plan.is_open && plan.rule == rule, name).clicked() {
            plan.rule = rule;
            if !plan.is_open {
                commands.trigger(TogglePlan);
            }
        }
    }
    let mut has_graph = plan.has_graph(current.level());
    if ui.checkbox(&mut has_graph, "The rooms' graph").changed() {
        plan.has_graph = Some(has_graph);
    }
    let notches = format!("corner notch: {}", tiles_by_eight - tiles_by_four);
    let (top, face) = ((draw::TOP, "top"), (draw::FACE, "face: floor lies south of it"));
    let legend = match plan.rule {
        _ if !plan.is_open => Vec::new(),
        WallRule::Edges => {
            vec![(draw::EDGE, "a slab on each side that meets rock"), (draw::WINDOW, "window")]
        }
        WallRule::Tiles(Neighbours::Four) => vec![top, face, (draw::NOTCH, &notches)],
        WallRule::Tiles(_) => vec![top, face],
    };
    for (color, text) in legend {
        ui.horizontal(|ui| {
            let (_, swatch) = ui.allocate_space(vec2(11.0, 11.0));
            ui.painter().rect_filled(swatch, 2, color);
            ui.small(text);
        });
    }
}
