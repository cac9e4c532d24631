//! A small game: find the key, go down the stairs, and beat the boss. Give a number for another keep.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use undercroft::assembly::MarkerDensity;
use undercroft::play::{KeyRing, Seen};
use undercroft::plugin::*;
use undercroft::recipe::{Generator, Recipe, Setting};

const HELP: &str = "WASD walk   Q E turn   F open   Space strike   hold H to be led";
/// Paths are for a slightly stouter body than there is, so that it does not scrape along them.
const RADIUS: f32 = 0.27;
const PATH_RADIUS: f32 = 0.3;
/// From a figure's middle to its feet, and how far a blow reaches.
const HALF_HEIGHT: f32 = 0.8;
const REACH: f32 = 2.2;
const HERO_HEALTH: f32 = 12.0;

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Monster {
    speed: f32,
    is_awake: bool,
}

#[derive(Component)]
struct Boss;

#[derive(Component, Deref, DerefMut)]
struct Health(f32);

#[derive(Resource, Default)]
struct Story {
    news: String,
    camera_yaw: f32,
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EguiPlugin::default(), PhysicsPlugins::default()))
        .add_plugins((DungeonPlugin, DungeonPhysicsPlugin, DungeonRulesPlugin))
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(GlobalAmbientLight { brightness: 150.0, ..default() })
        .insert_resource(Story {
            news: "Find the key, and the stairs down.".into(),
            camera_yaw: 0.5,
        })
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, (walk, chase))
        .add_systems(Update, (open_gates, fight, follow, show_level).before(DungeonSystems::Load))
        .add_systems(EguiPrimaryContextPass, show_hud)
        .add_observer(populate)
        .add_observer(|taken: On<KeyTaken>, mut story: ResMut<Story>| {
            story.news = format!("You take key {}.", taken.key.label());
        })
        .add_observer(|answer: On<GateAnswered>, mut story: ResMut<Story>| {
            story.news =
                answer.result.map_or_else(|why| format!("No: {why}."), |()| "It opens.".into());
        })
        .add_observer(|now: On<BossFightChanged>, mut story: ResMut<Story>| match now.fight {
            BossFight::Sealed => story.news = "The gate has shut behind you.".into(),
            BossFight::Won => story.news = "The boss falls, and the gate rises. You win!".into(),
            _ => {}
        })
        .run();
}

fn setup(mut commands: Commands) -> Result {
    let mut recipe = Recipe::new(Generator::Keep);
    recipe.seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok()).unwrap_or(1);
    recipe.set(Setting::Levels, Some(2))?;
    recipe.set(Setting::Locks, Some(1))?;
    let (mut options, mut view) = (DungeonOptions::default(), DungeonView::default());
    (options.markers, view.cutaway) = (MarkerDensity::all(0.5), true);
    commands.spawn((DungeonLayout::from(recipe), options, view));
    commands.spawn((Camera3d::default(), Msaa::Off));
    Ok(())
}

/// Stands a figure on each spawn point, and on each marker for an enemy.
fn populate(
    _: On<DungeonReady>,
    mut commands: Commands,
    points: Query<(Entity, AnyOf<(&SpawnPoint, &DungeonMarker)>)>,
    transforms: TransformHelper,
    assets: Res<AssetServer>,
) -> Result {
    let figure = |girth: f32, color: Color, feet: Vec3| {
        let body = Capsule3d::new(RADIUS, 2.0 * (HALF_HEIGHT - RADIUS));
        let head = Sphere::new(0.24).mesh().uv(12, 8).translated_by(Vec3::Y * 0.65);
        let mut mesh = Mesh::from(Cone::new(0.42, 1.5)).translated_by(Vec3::NEG_Y * 0.05);
        _ = mesh.merge(&head);
        let mesh =
            mesh.scaled_by(Vec3::splat(girth)).translated_by(Vec3::Y * (girth - 1.0) * HALF_HEIGHT);
        let paint = StandardMaterial { emissive: color.to_linear() * 0.15, ..color.into() };
        (
            (Mesh3d(assets.add(mesh)), MeshMaterial3d(assets.add(paint))),
            (RigidBody::Dynamic, Collider::from(body), LockedAxes::ROTATION_LOCKED),
            (Friction::ZERO.with_combine_rule(CoefficientCombine::Min), TranslationInterpolation),
            (Transform::from_translation(feet + Vec3::Y * HALF_HEIGHT), Whereabouts::default()),
        )
    };
    for (entity, what) in &points {
        let feet = transforms.compute_global_transform(entity)?.translation();
        let monster = |speed| Monster { speed, is_awake: false };
        match what {
            (Some(SpawnPoint::Player), _) => {
                let hero = (Hero, Adventurer::new(RADIUS), Health(HERO_HEALTH));
                commands.spawn((hero, figure(1.0, Color::srgb(0.3, 0.7, 1.0), feet)));
            }
            (Some(SpawnPoint::Boss), _) => {
                let boss = (Boss, monster(2.5), Health(6.0));
                commands.spawn((boss, figure(2.0, Color::srgb(0.9, 0.85, 0.7), feet)));
            }
            (_, Some(marker)) if marker.name == "enemy" => {
                let goblin = (monster(3.0), Health(1.0 + marker.depth.floor()));
                commands.spawn((goblin, figure(0.85, Color::srgb(0.4, 0.8, 0.2), feet)));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Sets a body's pace over the ground. Falling is left to the physics.
fn steer(velocity: &mut LinearVelocity, heading: Vec3, speed: f32) {
    let pace = heading.with_y(0.0).normalize_or_zero() * speed;
    // It would leap off the top of each ramp if it kept its climb.
    velocity.0 = pace.with_y(velocity.y.min(0.0));
}

fn walk(
    input: Res<ButtonInput<KeyCode>>,
    hero: Single<(&Position, &mut LinearVelocity, &KeyRing), With<Hero>>,
    goals: Query<(&GlobalTransform, AnyOf<(&DungeonKey, &Boss)>)>,
    (dungeons, story): (Dungeons, Res<Story>),
) {
    let (&Position(at), mut velocity, ring) = hero.into_inner();
    let axis = |more, less| f32::from(input.pressed(more)) - f32::from(input.pressed(less));
    let wish = vec3(axis(KeyCode::KeyD, KeyCode::KeyA), 0.0, axis(KeyCode::KeyS, KeyCode::KeyW));
    let mut heading = Quat::from_rotation_y(story.camera_yaw) * wish;
    if input.pressed(KeyCode::KeyH) {
        // The boss is behind the lock, so until the key is found only that can be reached.
        let left = goals.iter().filter(|(_, (key, _))| key.is_none_or(|key| !ring.has(key.id)));
        let mut paths = left.flat_map(|(goal, _)| {
            dungeons.path_with_keys(at, goal.translation(), PATH_RADIUS, ring)
        });
        heading += paths.next().map_or(Vec3::ZERO, |path| path.point_at(0.2) - at);
    }
    steer(&mut velocity, heading, 5.5);
}

/// A monster wakes when it sees the hero, and then follows for as long as there is a way.
fn chase(
    hero: Single<&Position, With<Hero>>,
    mut monsters: Query<(&Position, &mut LinearVelocity, &mut Monster, Has<Boss>)>,
    fight: Single<&BossFight>,
    dungeons: Dungeons,
) {
    for (&Position(at), mut velocity, mut monster, is_boss) in &mut monsters {
        let sees = || at.distance(hero.0) < 9.0 && dungeons.can_see(at, hero.0);
        monster.is_awake =
            if is_boss { **fight == BossFight::Sealed } else { monster.is_awake || sees() };
        if monster.is_awake {
            let path =
                dungeons.path(at, hero.0, PATH_RADIUS).ok().filter(|path| path.length() > 1.0);
            steer(
                &mut velocity,
                path.map_or(Vec3::ZERO, |path| path.point_at(0.2) - at),
                monster.speed,
            );
        }
    }
}

fn open_gates(
    mut commands: Commands,
    input: Res<ButtonInput<KeyCode>>,
    hero: Single<(Entity, &Whereabouts), With<Hero>>,
    gates: Query<&GateState>,
) {
    let shut = hero.1.gate_in_reach().filter(|&gate| gates.get(gate) == Ok(&GateState::Closed));
    if let Some(gate) =
        shut.filter(|_| input.just_pressed(KeyCode::KeyF) || input.pressed(KeyCode::KeyH))
    {
        commands.trigger(OpenGate::new(gate, hero.0));
    }
}

type Foe<'a> = (Entity, &'a Position, &'a mut Health, &'a Monster, Has<Boss>);

fn fight(
    mut commands: Commands,
    (input, time, mut story): (Res<ButtonInput<KeyCode>>, Res<Time>, ResMut<Story>),
    hero: Single<(&mut Position, &mut Health), With<Hero>>,
    mut monsters: Query<Foe, Without<Hero>>,
    mut fight: Single<&mut BossFight>,
    points: Query<(&SpawnPoint, &GlobalTransform)>,
    dungeons: Dungeons,
) {
    let (mut hero, mut life) = hero.into_inner();
    **life = HERO_HEALTH.min(**life + 0.3 * time.delta_secs());
    for (entity, &Position(at), mut health, monster, is_boss) in &mut monsters {
        if !monster.is_awake || at.distance(hero.0) > REACH || !dungeons.can_see(at, hero.0) {
            continue;
        }
        **life -= time.delta_secs() * if is_boss { 1.5 } else { 0.6 };
        **health -= f32::from(input.just_pressed(KeyCode::Space));
        if **health <= 0.0 {
            commands.entity(entity).despawn();
            if is_boss {
                **fight = BossFight::Won;
            }
        }
    }
    if **life <= 0.0
        && let Some((_, start)) = points.iter().find(|(point, _)| **point == SpawnPoint::Player)
    {
        (hero.0, **life) = (start.translation() + Vec3::Y * HALF_HEIGHT, HERO_HEALTH);
        story.news = "You fall, and wake at the entrance.".into();
    }
}

fn follow(
    (input, time, mut story): (Res<ButtonInput<KeyCode>>, Res<Time>, ResMut<Story>),
    hero: Single<&Transform, With<Hero>>,
    mut camera: Single<&mut Transform, (With<Camera3d>, Without<Hero>)>,
) {
    let turn = f32::from(input.pressed(KeyCode::KeyE)) - f32::from(input.pressed(KeyCode::KeyQ));
    story.camera_yaw += 2.0 * turn * time.delta_secs();
    let behind = Quat::from_rotation_y(story.camera_yaw) * vec3(0.0, 16.0, 7.5);
    **camera = Transform::from_translation(hero.translation + behind)
        .looking_at(hero.translation, Vec3::Y);
}

/// Hides the levels above the hero, with all who are on them.
fn show_level(
    hero: Single<&Whereabouts, With<Hero>>,
    mut things: Query<(AnyOf<(&DungeonLevel, &Whereabouts)>, &mut Visibility)>,
) {
    let Some(own) = hero.place() else { return };
    for ((level, whereabouts), mut visibility) in &mut things {
        let level = level.map(|own| **own).or(whereabouts.and_then(|at| Some(at.place()?.level)));
        let is_above = level.is_some_and(|level| level < own.level);
        visibility.set_if_neq(if is_above { Visibility::Hidden } else { Visibility::Inherited });
    }
}

/// The news, the hero's health and keys, and a map of what has been seen.
fn show_hud(
    mut contexts: EguiContexts,
    hero: Single<(&Health, &KeyRing, &Seen, &Whereabouts), With<Hero>>,
    story: Res<Story>,
) -> Result {
    use egui::{Align2, Color32, FontId};
    let (health, ring, seen, whereabouts) = *hero;
    let painter = contexts.ctx_mut()?.layer_painter(egui::LayerId::background());
    let screen = painter.clip_rect().shrink(16.0);
    let keys = String::from_iter(ring.keys().iter().map(|key| format!("   Key {}", key.label())));
    for (at, align, text) in [
        (
            screen.left_top(),
            Align2::LEFT_TOP,
            format!("Health {:.0}{keys}\n{}", **health, story.news),
        ),
        (screen.center_bottom(), Align2::CENTER_BOTTOM, HELP.into()),
    ] {
        let words = painter.layout_no_wrap(text, FontId::proportional(18.0), Color32::WHITE);
        let place = align.anchor_size(at, words.size());
        painter.rect_filled(place.expand(6.0), 4.0, Color32::from_black_alpha(190));
        painter.galley(place.min, words, Color32::WHITE);
    }
    let Some(here) = whereabouts.place() else { return Ok(()) };
    let map = egui::Rect::from_min_size(
        screen.right_top() - egui::vec2(150.0, 0.0),
        egui::Vec2::splat(150.0),
    );
    let painter = painter.with_clip_rect(map);
    painter.rect_filled(map, 4.0, Color32::from_black_alpha(190));
    for place in seen.cells().filter(|place| place.level == here.level) {
        let offset =
            egui::vec2((place.cell.x - here.cell.x) as f32, (place.cell.y - here.cell.y) as f32);
        let square =
            egui::Rect::from_center_size(map.center() + offset * 6.0, egui::Vec2::splat(5.0));
        painter.rect_filled(
            square,
            0.0,
            if place == here { Color32::LIGHT_BLUE } else { Color32::from_gray(110) },
        );
    }
    Ok(())
}
