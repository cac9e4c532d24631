//! The 2D plan: a minimap in the corner, and a full-size one that explains the wall rules.

mod graph;
mod minimap;
mod sheet;
mod why;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Sense, Stroke, Ui, vec2};
use undercroft::layout::{Level, Neighbours};
use undercroft::plugin::{DungeonMarker, DungeonReady};

use super::camera::{FlyTo, FrameAll};
use super::design::Outline;
use super::levels::CurrentLevel;
use super::paint::{Brush, MapShifted};
use super::panel::theme;
use super::pointer::{Pointer, Tool};
use super::screenshot::Capturing;
use super::survey::{Revision, Survey};
use super::walk::Walk;
use super::{Step, notes};
use crate::viewer::stage::StageCamera;
pub use minimap::Minimap;
use sheet::{Placement, Sheet};

/// The room that the full plan leaves at its top for the choice of rule.
const TOOLBAR: f32 = 76.0;

/// Opens or closes the full-size plan.
#[derive(Event, Clone)]
pub struct TogglePlan;

/// How the plan draws walls.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Rule {
    #[default]
    Edges,
    Tiles(Neighbours),
}

#[derive(Resource, Default)]
pub struct FullPlan {
    pub is_open: bool,
    rule: Rule,
    /// Whether the graph is drawn. Until the user says, it is if the rooms have names.
    has_graph: Option<bool>,
    /// `None` until it has been fitted to the window.
    placement: Option<Placement>,
    sheet: Sheet,
}

impl FullPlan {
    /// The point at a position in the window, in cells from the middle of cell (0, 0).
    pub fn point_at(&self, position: Vec2) -> Option<Vec2> {
        let Placement { origin, cell } = self.placement?;
        Some((position - Vec2::new(origin.x, origin.y)) / cell - 0.5)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<FullPlan>()
        .init_resource::<Minimap>()
        .add_systems(Update, rest_camera.after(Step::Act))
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
            plan.is_open &= *tool != Tool::Look
        });
}

/// The full plan hides the 3D picture, which need not be drawn meanwhile.
fn rest_camera(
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
    (survey, revision, walk): (Res<Survey>, Res<Revision>, Option<Res<Walk>>),
    (pointer, tool, brush, chosen): (Res<Pointer>, Res<Tool>, Res<Brush>, Res<Outline>),
) {
    let layout = current.level();
    if !plan.is_open {
        let walker = walk.map(|_| *camera);
        if minimap.is_shown && minimap.draw(ui, layout, (plan.rule, revision.0), walker) {
            commands.trigger(TogglePlan);
        }
        return;
    }
    let placement = pan_and_zoom(ui, &mut plan, layout, *tool);
    let (painter, rule) = (ui.painter().clone(), plan.rule);
    painter.rect_filled(ui.max_rect(), 0, sheet::ROCK);
    plan.sheet.draw(&painter, placement, layout, rule, revision.0);
    if tool.is_brush() {
        let border = placement.rect_of(layout.region().grown(-1));
        painter.rect_stroke(border, 0, Stroke::new(1.0, theme::QUIET), egui::StrokeKind::Outside);
    }
    let has_graph = plan.has_graph.unwrap_or_else(|| {
        layout.start_room().or(layout.rooms().first()).is_some_and(|it| it.name().is_some())
    });
    if has_graph {
        graph::draw(&painter, placement, &survey.links, current.index());
    }
    if let Some(children) = current.entity().and_then(|level| children.get(level).ok()) {
        graph::markers(&painter, placement, markers.iter_many(children));
    }
    graph::names(&painter, placement, layout);
    for ends in &chosen.0 {
        painter.line_segment(
            ends.map(|end| placement.position_of(end)),
            Stroke::new(3.0, theme::ACCENT),
        );
    }
    for (number, note) in notes::numbered(layout).filter(|_| placement.has_room_for_letters()) {
        let middle = placement.rect_of(note.cell.into()).center();
        if ui.max_rect().contains(middle) {
            theme::plate(&painter, middle, Align2::CENTER_CENTER, number.to_string(), theme::TEXT);
        }
    }
    for spot in survey.problems.iter().filter(|spot| spot.place.level == current.index()) {
        painter.circle_stroke(
            placement.rect_of(spot.place.cell.into()).center(),
            placement.cell.max(10.0) * 0.7,
            Stroke::new(2.5, theme::BAD),
        );
    }
    for &side in &brush.sides {
        painter.line_segment(placement.line_of(side, 0.0), Stroke::new(4.0, theme::ACCENT));
    }
    if let Some(region) = brush.covers {
        painter.rect_stroke(
            placement.rect_of(region),
            0,
            Stroke::new(2.0, theme::ACCENT),
            egui::StrokeKind::Outside,
        );
    } else if let Some(cell) = pointer.ground.filter(|&cell| layout.region().contains(cell))
        && *tool == Tool::Look
    {
        why::mark_neighbours(&painter, placement, layout, cell, rule);
        theme::plate(
            &painter,
            ui.max_rect().left_bottom() + vec2(10.0, -10.0),
            Align2::LEFT_BOTTOM,
            why::explain(layout, cell, rule),
            theme::TEXT,
        );
    }
    let mut wants_graph = has_graph;
    if toolbar(ui, &mut plan.rule, &mut wants_graph, &survey) {
        commands.trigger(TogglePlan);
    }
    if wants_graph != has_graph {
        plan.has_graph = Some(wants_graph);
    }
}

fn pan_and_zoom(ui: &Ui, plan: &mut FullPlan, layout: &Level, tool: Tool) -> Placement {
    let area = ui.max_rect();
    let fitted = Placement::fitting(
        layout.region(),
        area.with_min_y(area.top() + TOOLBAR).shrink2(vec2(16.0, 8.0)).translate(vec2(0.0, -4.0)),
    );
    let placement = plan.placement.get_or_insert(fitted);
    let response = ui.interact(area, "plan".into(), Sense::drag());
    if tool == Tool::Look || !response.dragged_by(egui::PointerButton::Primary) {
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

/// The choice of rule, with each one's count. Returns whether the user asked to go back to 3D.
fn toolbar(ui: &Ui, rule: &mut Rule, has_graph: &mut bool, survey: &Survey) -> bool {
    let rules = [
        (Rule::Edges, format!("Edge pieces: {}", survey.wall_edges)),
        (Rule::Tiles(Neighbours::Four), format!("Tiles, 4 neighbours: {}", survey.tiles_by_four)),
        (Rule::Tiles(Neighbours::Eight), format!("Tiles, 8 neighbours: {}", survey.tiles_by_eight)),
    ];
    let area = egui::Area::new("plan rules".into()).fixed_pos(ui.max_rect().min + vec2(10.0, 8.0));
    let widest = ui.max_rect().width() - 34.0;
    let shown = area.show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).shadow(egui::Shadow::NONE).show(ui, |ui| {
            ui.set_max_width(widest);
            let back = ui.horizontal_wrapped(|ui| {
                rules.into_iter().for_each(|(it, text)| _ = ui.selectable_value(rule, it, text));
                let back = ui.button("Back to 3D").clicked();
                ui.checkbox(has_graph, "Graph")
                    .on_hover_text("The rooms, and the links between them");
                back
            });
            ui.horizontal_wrapped(|ui| {
                let notches =
                    format!("corner notch: {}", survey.tiles_by_eight - survey.tiles_by_four);
                let legend = match *rule {
                    Rule::Edges => {
                        vec![
                            (
                                sheet::EDGE,
                                "one slab on each side that meets rock, or is a thin wall",
                            ),
                            (sheet::WINDOW, "window"),
                        ]
                    }
                    Rule::Tiles(Neighbours::Four) => vec![
                        (sheet::TOP, "top"),
                        (sheet::FACE, "face: floor lies south of it"),
                        (sheet::NOTCH, &notches),
                    ],
                    Rule::Tiles(_) => {
                        vec![(sheet::TOP, "top"), (sheet::FACE, "face: floor lies south of it")]
                    }
                };
                for (color, text) in legend {
                    let (_, swatch) = ui.allocate_space(vec2(11.0, 11.0));
                    ui.painter().rect_filled(swatch, 2, color);
                    ui.small(text);
                }
            });
            back.inner
        })
    });
    shown.inner.inner
}
