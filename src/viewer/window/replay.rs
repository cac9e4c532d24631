//! Stepping through generation and assembly, for one level.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::generate::generate_observed;
use undercroft::kit::Role;
use undercroft::layout::Layout;
use undercroft::plugin::DungeonStatus;

use super::Step;
use super::document::{Document, Loaded};
use super::errand::{Errand, Errands};
use super::idle::Waker;
use super::inspect::Overlays;
use super::levels::ShowLevel;
use super::pointer::Tool;
use super::understudy::{Dismiss, ShowInstead, Understudy};
use crate::viewer::stage::Storeys;

const SECONDS_PER_STEP: f32 = 1.1;

/// A copy of the layout is kept for each pass, so larger maps replay only their assembly.
const MOST_CELLS: u32 = 1024 * 1024;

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

struct Stage {
    name: String,
    layout: Layout,
    hidden: Vec<Role>,
    is_generation: bool,
}

#[derive(Resource)]
pub struct Replay {
    stages: Vec<Stage>,
    at: usize,
    /// Runs while it plays.
    timer: Option<Timer>,
    /// The stage that has been asked for.
    staged: Option<usize>,
    /// The overlays to go back to.
    overlays: Overlays,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (end_for_a_tool, play, stage).chain().in_set(Step::Act).run_if(resource_exists::<Replay>),
    )
    .add_observer(|loaded: On<Loaded>, mut commands: Commands| {
        if loaded.is_new_layout {
            commands.trigger(EndReplay);
        }
    })
    .add_observer(end);
}

fn stages(levels: &Layout, level: usize) -> Vec<Stage> {
    let Ok(layout) = levels.alone(level) else { return Vec::new() };
    let later_than = |pass: usize| {
        ASSEMBLY[pass + 1..].iter().flat_map(|(_, roles)| *roles).copied().collect::<Vec<_>>()
    };
    let mut stages = Vec::new();
    if let Some(recipe) =
        levels[0].recipe().filter(|_| layout[0].width() * layout[0].height() <= MOST_CELLS)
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
            stages.push(Stage {
                name: format!("Generating: {pass}"),
                layout: so_far.clone().into(),
                hidden,
                is_generation: true,
            });
        });
    }
    let assembly =
        ASSEMBLY.iter().enumerate().filter(|(_, it)| it.0 != "stairs" || !layout[0].is_flat());
    stages.extend(assembly.map(|(pass, (name, _))| Stage {
        name: format!("Assembling: {name}"),
        layout: layout.clone(),
        hidden: later_than(pass),
        is_generation: false,
    }));
    stages
}

fn begin(stages: Vec<Stage>, world: &mut World) {
    if stages.is_empty() {
        return;
    }
    world.insert_resource(Tool::Look);
    let overlays = *world.resource::<Overlays>();
    world.insert_resource(Replay { stages, at: 0, timer: Some(timer()), staged: None, overlays });
}

fn timer() -> Timer {
    Timer::from_seconds(SECONDS_PER_STEP, TimerMode::Repeating)
}

fn end_for_a_tool(mut commands: Commands, tool: Res<Tool>) {
    if *tool != Tool::Look {
        commands.trigger(EndReplay);
    }
}

fn play(
    mut replay: If<ResMut<Replay>>,
    time: Res<Time>,
    status: Single<&DungeonStatus, With<Understudy>>,
    waker: Res<Waker>,
) {
    let Some(timer) = &mut replay.timer else { return };
    waker.wake();
    if **status == DungeonStatus::Idle && timer.tick(time.delta()).just_finished() {
        let last = replay.stages.len() - 1;
        replay.at = last.min(replay.at + 1);
        let is_over = replay.at == last;
        replay.timer.take_if(|_| is_over);
    }
}

fn stage(mut commands: Commands, mut replay: If<ResMut<Replay>>, mut overlays: ResMut<Overlays>) {
    let at = replay.at;
    if replay.staged.replace(at) == Some(at) {
        return;
    }
    let stage = &replay.stages[at];
    commands.trigger(ShowInstead { layout: stage.layout.clone(), hidden: stage.hidden.clone() });
    overlays.roles = stage.is_generation || replay.overlays.roles;
}

fn end(_: On<EndReplay>, mut commands: Commands, replay: If<Res<Replay>>) {
    commands.insert_resource(replay.overlays);
    commands.remove_resource::<Replay>();
    commands.trigger(Dismiss);
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    replay: Option<ResMut<Replay>>,
    (document, storeys): (Res<Document>, Res<Storeys>),
    mut errands: ResMut<Errands>,
) {
    let Some(mut replay) = replay else {
        if ui.button("Play from the first pass").clicked() {
            let (levels, level) = (document.layout().clone(), storeys.current);
            commands.trigger(ShowLevel(Some(level)));
            errands.start(Errand::Replay, move || stages(&levels, level), begin);
        }
        return;
    };
    let last = replay.stages.len() - 1;
    ui.label(format!("{} of {}. {}", replay.at + 1, last + 1, replay.stages[replay.at].name));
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
        if ui.button("Back to the dungeon").clicked() {
            commands.trigger(EndReplay);
        }
    });
}
