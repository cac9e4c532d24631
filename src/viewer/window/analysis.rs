//! Counts, problems and paths of the dungeon on screen, computed in the background after each change.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::assembly::Body;
use undercroft::kit::Role;
use undercroft::layout::{
    GateKind, Layout, Link, Neighbours, Place, PlaceSet, Problem, Region, Steps,
};
use undercroft::plugin::{DungeonReady, GateChanged};

use super::camera::FlyTo;
use super::gates::all_gates;
use super::inspect::Findings;
use super::levels::ShowLevel;
use super::preview::ClosePreview;
use super::{CurrentLevel, Document, Step, TaskKind, Tasks, theme, widgets};
use crate::program::output;
use crate::viewer::stage::LevelView;

/// The panel lists this many issues; the picture marks them all.
const MAX_LISTED: usize = 5;
/// With more rooms than this the room graph would be unreadable, and is not computed.
const MAX_LINKED: usize = 2000;

/// Only this many locks are tried for a way round them, since each takes a search of the map.
const MAX_KEYS_TRIED: usize = 8;

/// Raised after an edit.
#[derive(Event, Clone)]
pub struct LayoutChanged;

/// Raised when another level may be on screen.
#[derive(Event, Clone)]
pub struct LevelChanged;

/// Something wrong, and where.
pub struct Issue {
    pub place: Place,
    pub text: String,
}

/// The counts are of the current level, and the rest is of the whole dungeon.
#[derive(Resource, Default)]
pub struct Analysis {
    pub wall_edges: usize,
    pub tiles_by_four: usize,
    pub tiles_by_eight: usize,
    pub problems: Vec<Issue>,
    /// Things that may or may not be intended.
    pub warnings: Vec<String>,
    /// The warnings about the kit that depend on the dungeon or its options.
    pub kit_warnings: Vec<String>,
    /// The shortest way from the start to the boss, whatever the gates' states.
    pub route: Vec<Place>,
    /// Which rooms each passage joins.
    pub links: Vec<Link>,
    /// What can be reached from the start with the gates as they are.
    pub reachable: Option<PlaceSet>,
    /// What could be reached with every gate open, unless that is all of the floor.
    pub joined: Option<PlaceSet>,
}

/// Counts the changes to what is on screen, to invalidate caches.
#[derive(Resource, Default)]
pub struct Revision(pub u64);

impl Analysis {
    fn of(layout: &Layout, index: usize) -> Self {
        let (level, start, mut open) = (&layout[index], layout.start(), layout.clone());
        open.set_all_gates_open(true);
        let route = start
            .zip(layout.boss())
            .and_then(|(start, boss)| open.shortest_path(start, boss, Steps::Orthogonal));
        let problems = layout.problems();
        let is_split =
            problems.iter().any(|(_, problem)| matches!(problem, Problem::Unreachable { .. }));
        let issue = |(on, problem): &(usize, Problem)| Issue {
            place: problem.cell().on(*on),
            text: match layout.count() {
                1 => problem.to_string(),
                _ => format!("on level {on}, {problem}"),
            },
        };
        Self {
            joined: start.filter(|_| is_split).map(|start| open.reachable_from(start)),
            wall_edges: level.wall_edges_in(level.region()).count(),
            tiles_by_four: level.wall_tiles(Neighbours::Four).len(),
            tiles_by_eight: level.wall_tiles(Neighbours::Eight).len(),
            problems: problems.iter().map(issue).collect(),
            warnings: keyless_locks(layout).into_iter().chain(bypassed_lock(layout)).collect(),
            kit_warnings: Vec::new(),
            route: route.unwrap_or_default(),
            links: if level.rooms().len() <= MAX_LINKED { layout.links() } else { Vec::new() },
            reachable: start.map(|start| layout.reachable_from(start)),
        }
    }
}

/// A warning about the locked gates that have no key, if there are any.
fn keyless_locks(layout: &Layout) -> Option<String> {
    let mut keyless = all_gates(layout)
        .filter(|(_, gate)| gate.is_first() && gate.kind == GateKind::Locked && gate.key.is_none());
    let (level, first) = keyless.next()?;
    let level = if layout.count() > 1 { format!(" on level {level}") } else { String::new() };
    let others = match keyless.count() {
        0 => String::new(),
        more => format!(", and nor have {more} more"),
    };
    Some(format!(
        "the locked gate at {}{level} has no key{others}; select it to give it one",
        first.side()
    ))
}

/// A warning about the first locked gate whose two sides are both reached without its key, if any.
fn bypassed_lock(layout: &Layout) -> Option<String> {
    let start = layout.start()?;
    layout.iter().flat_map(|level| level.keys()).take(MAX_KEYS_TRIED).find_map(|key| {
        let mut locked = layout.clone();
        for (level, gate) in all_gates(layout) {
            locked.set_gate_open(
                level,
                gate.side(),
                gate.key != Some(key.id) && !gate.is_one_way && !gate.is_secret(),
            );
        }
        let reached = locked.reachable_from(start);
        let mut gates = all_gates(layout).filter(|(_, gate)| gate.key == Some(key.id));
        gates.find(|&(level, gate)| {
            [gate.cell, gate.side().beyond()].iter().all(|cell| reached.contains(cell.on(level)))
        })?;
        Some(format!("one can walk round a gate that is locked with key {}", key.id.label()))
    })
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Analysis>()
        .init_resource::<Revision>()
        .add_systems(Update, analyse.after(Step::Act).run_if(not(super::is_at_work)))
        .add_observer(count_change::<LayoutChanged>)
        .add_observer(count_change::<LevelChanged>)
        .add_observer(count_change::<ClosePreview>)
        .add_observer(count_change::<DungeonReady>)
        .add_observer(count_change::<GateChanged>);
}

fn count_change<E: Event>(_: On<E>, mut revision: ResMut<Revision>) {
    revision.0 += 1;
}

fn analyse(
    current: CurrentLevel,
    revision: Res<Revision>,
    mut tasks: ResMut<Tasks>,
    mut analysed: Local<u64>,
) {
    if *analysed != revision.0 && !tasks.is_running(TaskKind::Analysis) {
        *analysed = revision.0;
        let (layout, level) = (current.dungeon().layout().clone(), current.index());
        let (kit, options) = (current.kit().clone(), current.dungeon().options());
        let work = move || {
            let mut kit_warnings = kit.missing_tag_warnings(&layout);
            kit_warnings.extend(Body::warning(&kit, options));
            Analysis { kit_warnings, ..Analysis::of(&layout, level) }
        };
        tasks.start(TaskKind::Analysis, work, |analysis, world| world.insert_resource(analysis));
    }
}

/// The counts of all levels in the exploded view, and otherwise of the current one.
pub fn counts(
    InMut(ui): InMut<Ui>,
    current: CurrentLevel,
    (document, level_view): (Res<Document>, Res<LevelView>),
) {
    let (dungeon, is_of_all) = (current.dungeon(), current.is_exploded());
    let layout = dungeon.layout();
    let indices = if is_of_all { 0..layout.count() } else { current.index()..current.index() + 1 };
    let sum = |count: &dyn Fn(usize) -> usize| indices.clone().map(count).sum::<usize>();
    let count = |roles: &[Role]| {
        sum(&|index| roles.iter().map(|&role| dungeon.piece_count(index, role)).sum())
    };
    let plan = [
        (sum(&|index| layout[index].rooms().len()), "room"),
        (sum(&|index| layout[index].gates().iter().filter(|gate| gate.is_first()).count()), "gate"),
        (sum(&|index| layout[index].keys().len()), "key"),
    ];
    let pieces = [
        (count(&[Role::Floor]), "floor"),
        (count(&[Role::Wall]), "wall"),
        (count(&[Role::Post, Role::Corner]), "corner"),
        (count(&[Role::Prop, Role::Torch]), "prop"),
    ];
    let counted = |(count, noun)| output::counted(count, noun);
    let whose = match document.layout().count() {
        1 => String::new(),
        count if is_of_all => format!("All {count} levels: "),
        _ => format!("Level {}: ", level_view.current),
    };
    let lines = [plan.map(counted).join(" · "), pieces.map(counted).join(" · ")];
    ui.small(whose + &lines.join("\n"));
}

/// The importer's warnings and the current problems. A preview's problems are not listed.
pub fn problems(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    analysis: Res<Analysis>,
    (document, findings): (Res<Document>, Res<Findings>),
    current: CurrentLevel,
) {
    if current.is_preview() {
        return;
    }
    let warnings = [&document.warnings[..], &analysis.warnings].concat();
    widgets::warnings(ui, "this map", true, &warnings);
    list(ui, &mut commands, &analysis.problems);
    list(ui, &mut commands, findings.by_hand());
}

/// Lists the first few issues. A click on one flies to it.
pub fn list(ui: &mut Ui, commands: &mut Commands, issues: &[Issue]) {
    for issue in issues.iter().take(MAX_LISTED) {
        let card = widgets::card(ui, theme::BAD, |ui| ui.small(&issue.text));
        if card.interact(egui::Sense::click()).on_hover_text("Click to go there").clicked() {
            commands.trigger(ShowLevel(Some(issue.place.level)));
            commands.trigger(FlyTo(Region::from(issue.place.cell).grown(2)));
        }
    }
    if issues.len() > MAX_LISTED {
        ui.small(format!("and {} more, marked in the picture", issues.len() - MAX_LISTED));
    }
}

#[cfg(test)]
mod tests {
    use undercroft::edit::{Edit, History};
    use undercroft::layout::Gate;

    use super::*;

    #[test]
    fn a_lock_that_one_can_walk_round_gets_a_warning() {
        for (map, is_bypassed) in
            [("...#...\n.<.+...\n...#...", false), ("...+...\n.<.#...\n...+...", true)]
        {
            let mut layout = undercroft::import::text(map).unwrap();
            let lock = Edit::Lock(layout[0].gates()[0].side());
            History::default().apply(&mut layout, lock).unwrap();
            assert_eq!(bypassed_lock(&layout).is_some(), is_bypassed);
        }
    }

    #[test]
    fn a_locked_gate_with_no_key_gets_a_warning() {
        let mut layout = undercroft::import::text("...#...\n.<.+...\n...#...").unwrap();
        assert_eq!(keyless_locks(&layout), None);
        let side = layout[0].gates()[0].side();
        let lock = Edit::SetGate(Gate::new(side, GateKind::Locked, None));
        History::default().apply(&mut layout, lock).unwrap();
        assert!(keyless_locks(&layout).unwrap().contains(&format!("at {side} has no key;")));
    }
}
