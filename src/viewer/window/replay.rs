//! The replay: steps through the passes of generation and assembly, for one level.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::generate::generate_observed;
use undercroft::kit::Role;
use undercroft::layout::Layout;
use undercroft::plugin::DungeonStatus;

use super::inspect::Overlays;
use super::levels::ShowLevel;
use super::preview::{ClosePreview, ShowPreview};
use super::{Document, Loaded, Preview, Step, TaskKind, Tasks, Tool, Waker, on_click};
use crate::viewer::stage::LevelView;

const SECONDS_PER_STEP: f32 = 1.1;

/// A copy of the layout is kept for each pass, so larger maps replay only their assembly.
const MAX_CELLS: u32 = 1024 * 1024;

/// The passes of assembly, each with the roles that it adds.
const ASSEMBLY: [(&str, &[Role]); 5] = [
    ("floor", &[Role::Floor, Role::Water]),
    ("walls", &[Role::Wall, Role::Post, Role::Corner]),
    ("stairs", &[Role::Stairs, Role::Steps, Role::Riser, Role::Rail]),
    ("gates", &[Role::Gate]),
    ("dressing", &[Role::Torch, Role::Key, Role::Prop, Role::Portal, Role::Ceiling]),
];

/// Goes back to the finished dungeon.
#[derive(Event, Clone)]
pub struct EndReplay;

struct ReplayStep {
    name: String,
    layout: Layout,
    hidden: Vec<Role>,
    is_generation: bool,
}

#[derive(Resource)]
pub struct Replay {
    steps: Vec<ReplayStep>,
    at: usize,
    /// Present while playing.
    timer: Option<Timer>,
    /// The step whose preview has been asked for.
    shown: Option<usize>,
    /// The overlays to go back to.
    overlays: Overlays,
}

pub fn plugin(app: &mut App) {
    let systems = (end_for_a_tool, play, show_step).chain().run_if(resource_exists::<Replay>);
    app.add_systems(Update, systems.in_set(Step::Act))
        .add_observer(|loaded: On<Loaded>, mut commands: Commands| {
            if loaded.is_new_layout {
                commands.trigger(EndReplay);
            }
        })
        .add_observer(end);
}

fn steps(layout: &Layout, level: usize) -> Vec<ReplayStep> {
    let Ok(alone) = layout.alone(level) else { return Vec::new() };
    let later_than = |pass: usize| {
        ASSEMBLY[pass + 1..].iter().flat_map(|(_, roles)| *roles).copied().collect::<Vec<_>>()
    };
    let mut steps = Vec::new();
    if let Some(recipe) =
        layout[0].recipe().filter(|_| alone[0].width() * alone[0].height() <= MAX_CELLS)
    {
        // If the recipe no longer generates, there is still the assembly to show.
        _ = generate_observed(recipe, |on, pass, so_far| {
            if on != level {
                return;
            }
            let mut hidden = later_than(0);
            hidden.retain(|role| {
                !matches!(role, Role::Gate | Role::Key | Role::Stairs | Role::Steps)
            });
            let (name, layout) = (format!("Generating: {pass}"), so_far.clone().into());
            steps.push(ReplayStep { name, layout, hidden, is_generation: true });
        });
    }
    let is_needed = |name| name != "stairs" || !alone[0].is_flat();
    let assembly = ASSEMBLY.iter().enumerate().filter(|(_, (name, _))| is_needed(*name));
    steps.extend(assembly.map(|(pass, (name, _))| ReplayStep {
        name: format!("Assembling: {name}"),
        layout: alone.clone(),
        hidden: later_than(pass),
        is_generation: false,
    }));
    steps
}

fn begin(steps: Vec<ReplayStep>, world: &mut World) {
    if steps.is_empty() {
        return;
    }
    world.insert_resource(Tool::SELECT);
    let overlays = *world.resource::<Overlays>();
    world.insert_resource(Replay { steps, at: 0, timer: Some(timer()), shown: None, overlays });
}

fn timer() -> Timer {
    Timer::from_seconds(SECONDS_PER_STEP, TimerMode::Repeating)
}

fn end_for_a_tool(mut commands: Commands, tool: Res<Tool>) {
    if *tool != Tool::SELECT {
        commands.trigger(EndReplay);
    }
}

fn play(
    mut replay: If<ResMut<Replay>>,
    time: Res<Time>,
    status: Single<&DungeonStatus, With<Preview>>,
    waker: Res<Waker>,
) {
    let Some(timer) = &mut replay.timer else { return };
    waker.wake();
    if **status == DungeonStatus::Idle && timer.tick(time.delta()).just_finished() {
        let last = replay.steps.len() - 1;
        replay.at = last.min(replay.at + 1);
        let is_over = replay.at == last;
        replay.timer.take_if(|_| is_over);
    }
}

fn show_step(
    mut commands: Commands,
    mut replay: If<ResMut<Replay>>,
    mut overlays: ResMut<Overlays>,
) {
    let at = replay.at;
    if replay.shown.replace(at) == Some(at) {
        return;
    }
    let step = &replay.steps[at];
    commands.trigger(ShowPreview { layout: step.layout.clone(), hidden: step.hidden.clone() });
    overlays.roles = step.is_generation || replay.overlays.roles;
}

fn end(_: On<EndReplay>, mut commands: Commands, replay: If<Res<Replay>>) {
    commands.insert_resource(replay.overlays);
    commands.remove_resource::<Replay>();
    commands.trigger(ClosePreview);
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    replay: Option<ResMut<Replay>>,
    (document, level_view): (Res<Document>, Res<LevelView>),
    mut tasks: ResMut<Tasks>,
) {
    let Some(mut replay) = replay else {
        if ui.button("Play from the first pass").clicked() {
            let (layout, level) = (document.layout().clone(), level_view.current);
            commands.trigger(ShowLevel(Some(level)));
            tasks.start(TaskKind::Replay, move || steps(&layout, level), begin);
        }
        return;
    };
    let last = replay.steps.len() - 1;
    ui.label(format!("{} of {}. {}", replay.at + 1, last + 1, replay.steps[replay.at].name));
    ui.spacing_mut().slider_width = ui.available_width() - 8.0;
    if ui.add(egui::Slider::new(&mut replay.at, 0..=last).show_value(false)).changed() {
        replay.timer = None;
    }
    ui.horizontal(|ui| {
        if ui.button(if replay.timer.is_some() { "Pause" } else { "Play" }).clicked()
            && replay.timer.take().is_none()
        {
            (replay.at, replay.timer) = (replay.at % last, Some(timer()));
        }
        on_click(ui.button("Back to the dungeon"), &mut commands, EndReplay);
    });
}
