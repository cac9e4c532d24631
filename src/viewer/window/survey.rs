//! What is known about the dungeon on screen, worked out in the background whenever it changes.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::assembly::Body;
use undercroft::kit::Role;
use undercroft::layout::{
    GateKind, Layout, Link, Neighbours, Place, PlaceSet, Problem, Region, Steps,
};
use undercroft::plugin::{DungeonReady, GateChanged};

use super::Step;
use super::camera::FlyTo;
use super::document::Document;
use super::errand::{Errand, Errands};
use super::gates::all_gates;
use super::inspect::Findings;
use super::levels::{CurrentLevel, ShowLevel};
use super::panel::theme;
use super::understudy::Dismiss;
use crate::program::output;
use crate::viewer::platform::HAS_DISK;
use crate::viewer::stage::Storeys;

/// The panel lists this many spots; the picture marks them all.
const MOST_LISTED: usize = 5;
/// The graph of more rooms than this could not be read, and is not worked out.
const MOST_LINKED: usize = 2000;

/// Says that the layout on screen has changed.
#[derive(Event, Clone)]
pub struct LayoutChanged;

/// Says that another level is on screen.
#[derive(Event, Clone)]
pub struct LevelChanged;

/// Something wrong, and where.
pub struct Spot {
    pub place: Place,
    pub text: String,
}

/// The counts and the sets are of the level on screen; the problems and the route are of them all.
#[derive(Resource, Default)]
pub struct Survey {
    pub wall_edges: usize,
    pub tiles_by_four: usize,
    pub tiles_by_eight: usize,
    pub problems: Vec<Spot>,
    /// What may be meant, and may not.
    pub warnings: Vec<String>,
    /// Those about the kit that depend on the dungeon or its options.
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

/// Counts the changes to the layout on screen, for what is drawn from it.
#[derive(Resource, Default)]
pub struct Revision(pub u64);

impl Survey {
    fn of(levels: &Layout, level: usize) -> Self {
        let (layout, start, mut open) = (&levels[level], levels.start(), levels.clone());
        open.set_all_gates_open(true);
        let route = start
            .zip(levels.boss())
            .and_then(|(start, boss)| open.shortest_path(start, boss, Steps::Orthogonal));
        let problems = levels.problems();
        let is_split = problems.iter().any(|it| matches!(it.1, Problem::Unreachable { .. }));
        let spot = |(on, problem): &(usize, Problem)| Spot {
            place: problem.cell().on(*on),
            text: if levels.count() > 1 {
                format!("on level {on}, {problem}")
            } else {
                problem.to_string()
            },
        };
        Self {
            joined: start.filter(|_| is_split).map(|start| open.reachable_from(start)),
            wall_edges: layout.wall_edges_in(layout.region()).count(),
            tiles_by_four: layout.wall_tiles(Neighbours::Four).len(),
            tiles_by_eight: layout.wall_tiles(Neighbours::Eight).len(),
            problems: problems.iter().map(spot).collect(),
            warnings: Vec::from_iter(keyless_locks(levels)),
            kit_warnings: Vec::new(),
            route: route.unwrap_or_default(),
            links: if layout.rooms().len() <= MOST_LINKED { levels.links() } else { Vec::new() },
            reachable: start.map(|start| levels.reachable_from(start)),
        }
    }
}

/// What to say of the locked gates that have no key, if there are any.
fn keyless_locks(levels: &Layout) -> Option<String> {
    let mut keyless = all_gates(levels)
        .filter(|(_, it)| it.is_first() && it.kind == GateKind::Locked && it.key.is_none());
    let (level, first) = keyless.next()?;
    let level = if levels.count() > 1 { format!(" on level {level}") } else { String::new() };
    let others = match keyless.count() {
        0 => String::new(),
        more => format!(", and nor have {more} more"),
    };
    Some(format!(
        "the locked gate at {}{level} has no key{others}; the Design section's Gate tool gives it one",
        first.side()
    ))
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Survey>()
        .init_resource::<Revision>()
        .add_systems(Update, resurvey.after(Step::Act))
        .add_observer(count_change::<LayoutChanged>)
        .add_observer(count_change::<LevelChanged>)
        .add_observer(count_change::<Dismiss>)
        .add_observer(count_change::<DungeonReady>)
        .add_observer(count_change::<GateChanged>);
}

fn count_change<E: Event>(_: On<E>, mut revision: ResMut<Revision>) {
    revision.0 += 1;
}

fn resurvey(
    current: CurrentLevel,
    revision: Res<Revision>,
    mut errands: ResMut<Errands>,
    mut surveyed: Local<u64>,
) {
    if *surveyed != revision.0 && !errands.is_running(Errand::Survey) {
        *surveyed = revision.0;
        let (levels, level) = (current.dungeon().layout().clone(), current.index());
        let (kit, options) = (current.kit().clone(), current.dungeon().options());
        let work = move || {
            let mut kit_warnings = kit.stand_in_warnings(&levels);
            kit_warnings.extend(Body::warning(&kit, options));
            Survey { kit_warnings, ..Survey::of(&levels, level) }
        };
        errands.start(Errand::Survey, work, |survey, world| world.insert_resource(survey));
    }
}

/// Of all the levels while they are pulled apart, and otherwise of the one on screen.
pub fn counts(
    InMut(ui): InMut<Ui>,
    current: CurrentLevel,
    (document, storeys): (Res<Document>, Res<Storeys>),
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
    let said = |(count, noun)| output::counted(count, noun);
    let whose = match document.layout().count() {
        1 => String::new(),
        levels if is_of_all => format!("All {levels} levels: "),
        _ => format!("Level {}: ", storeys.current),
    };
    ui.small(format!("{whose}{}\n{}", plan.map(said).join(" · "), pieces.map(said).join(" · ")));
}

/// What the importer said, and what is wrong now. An unfinished step of a replay is not judged.
pub fn problems(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    survey: Res<Survey>,
    (document, findings): (Res<Document>, Res<Findings>),
    current: CurrentLevel,
) {
    if current.is_preview() {
        return;
    }
    let has_link = !HAS_DISK && document.names.map().is_none();
    if has_link && document.is_edited() {
        ui.small("The page's link leaves out your edits. To share them, save the layout.");
    }
    let warnings = [&document.warnings[..], &survey.warnings].concat();
    if !warnings.is_empty() {
        let summary = egui::RichText::new(format!("Warnings about this map ({})", warnings.len()))
            .small()
            .color(theme::ACCENT);
        egui::CollapsingHeader::new(summary)
            .id_salt("warnings")
            .default_open(true)
            .show(ui, |ui| warnings.iter().for_each(|warning| _ = ui.small(warning)));
    }
    list(ui, &mut commands, &survey.problems);
    list(ui, &mut commands, findings.by_hand());
}

/// Lists the first few spots. A click on one flies to it.
pub fn list(ui: &mut Ui, commands: &mut Commands, spots: &[Spot]) {
    for spot in spots.iter().take(MOST_LISTED) {
        let card = theme::card(ui, theme::BAD, |ui| ui.small(&spot.text));
        if card.interact(egui::Sense::click()).on_hover_text("Click to go there").clicked() {
            commands.trigger(ShowLevel(Some(spot.place.level)));
            commands.trigger(FlyTo(Region::from(spot.place.cell).grown(2)));
        }
    }
    if spots.len() > MOST_LISTED {
        ui.small(format!("and {} more, marked in the picture", spots.len() - MOST_LISTED));
    }
}

#[cfg(test)]
mod tests {
    use undercroft::edit::{Edit, History};
    use undercroft::layout::Gate;

    use super::*;

    #[test]
    fn a_locked_gate_with_no_key_gets_a_warning() {
        let mut levels = undercroft::import::text("...#...\n.<.+...\n...#...").unwrap();
        assert_eq!(keyless_locks(&levels), None);
        let side = levels[0].gates()[0].side();
        let lock = Edit::SetGate(Gate::new(side, GateKind::Locked, None));
        History::default().apply(&mut levels, lock).unwrap();
        assert!(keyless_locks(&levels).unwrap().contains(&format!("at {side} has no key;")));
    }
}
