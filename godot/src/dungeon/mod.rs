//! The node that users see: its properties, methods and signals. Their comments are its help in
//! Godot's editor.

mod bake;
mod generating;
mod playing;
mod properties;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Area3D, Engine, INode3D};
use godot::global::Error;
use godot::prelude::*;
use godot::signal::ConnectHandle;
use undercroft::layout::KeyId;
use undercroft::play::Refusal;

use crate::nodes::Style;
use crate::pipeline::Pipeline;
use crate::request::Request;
use crate::standing::Standing;
use crate::swap::Swap;
use playing::id_of;

type Scenes = Dictionary<GString, Option<Gd<PackedScene>>>;

/// A 3D dungeon, with collision, navigation, keys and a boss gate.
///
/// It shows a preview in the editor, and makes the dungeon on a thread when the game runs. Wait
/// for `generated`, and then put your player on `get_player_spawn()`. Children that you add to
/// this node are left alone.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct UndercroftDungeon {
    /// The kind of place: a built-in theme, or the path of a theme's file. It is not used with a `file`.
    #[export]
    #[var(hint = ENUM_SUGGESTION, hint_string = "castle,crypt,temple,prison,cavern")]
    #[init(val = "castle".into())]
    theme: GString,
    /// A recipe, a map or a saved layout, in place of the theme.
    #[export(file = "*.toml,*.json,*.txt,*.tsv,*.csv,*.tmx,*.tmj,*.map,*.dd2vtt,*.uvtt,*.df2vtt")]
    file: GString,
    /// The same seed and settings always give the same dungeon. At -1 it is the file's own, or 1.
    /// With a map, it chooses only the furniture.
    #[export(range = (-1.0, 9999.0, or_greater))]
    #[init(val = -1)]
    seed: i64,
    /// Whether `generate()` first sets `seed` at random, in the running game.
    #[export]
    random_seed: bool,
    /// The width and height in cells. At 0 they are the theme's or the recipe's.
    #[export]
    size: Vector2i,
    /// How many levels, joined by stairs. At 0 it is as the theme or the recipe says.
    #[export(range = (0.0, 16.0))]
    levels: i32,
    /// How many locks, each with its key. At -1 it is as the theme or the recipe says.
    #[export(range = (-1.0, 16.0))]
    #[init(val = -1)]
    locks: i32,
    /// `stone`, `mine`, `outpost`, `cave`, or a folder of the project that holds a kit's models.
    /// If it is empty, it is the kit that the layout was saved with, or the built-in one that suits.
    #[export(dir)]
    kit: GString,
    /// Whether the running game calls `generate()` when this node is ready.
    #[export]
    #[init(val = true)]
    generate_on_ready: bool,
    #[export_tool_button(fn = Self::reload, name = "Reload files", icon = "Reload")]
    reload_button: PhantomVar<Callable>,
    #[export_tool_button(fn = Self::ask_where_to_bake, name = "Bake to scene...", icon = "Bake")]
    bake_button: PhantomVar<Callable>,

    /// Your scenes in place of props, by a tag such as `chest`, by a model's name, or for `torch` or `key`.
    #[export_group(name = "Your scenes")]
    #[export]
    prop_scenes: Scenes,
    /// Your scenes on markers: `enemy`, `loot`, `trap`, `boss`, `player`, or a designer's own name.
    #[export]
    marker_scenes: Scenes,
    /// Your scenes in place of gates' leaves: `door`, `locked`, `boss`, `secret` or `portcullis`.
    #[export]
    gate_scenes: Scenes,

    /// How densely rooms are furnished.
    #[export_group(name = "Furnishing")]
    #[export(range = (0.0, 2.0, 0.05))]
    #[init(val = 1.0)]
    props: f32,
    /// The density of `enemy` markers.
    #[export(range = (0.0, 4.0, 0.05))]
    #[init(val = 1.0)]
    enemies: f32,
    /// The density of `loot` markers.
    #[export(range = (0.0, 4.0, 0.05))]
    #[init(val = 1.0)]
    loot: f32,
    /// The density of `trap` markers.
    #[export(range = (0.0, 4.0, 0.05))]
    #[init(val = 1.0)]
    traps: f32,
    /// Whether rooms have ceilings, as a first-person game wants.
    #[export]
    ceiling: bool,
    /// Multiplies the dungeon's own light. At 0 there is none, and you light it yourself.
    #[export(range = (0.0, 2.0, 0.05))]
    #[init(val = 1.0)]
    brightness: f32,
    /// Whether three dim directional lights make your own scenes as bright as the rooms. They reach
    /// all of the world, so turn them off if it has an outdoors.
    #[export]
    #[init(val = true)]
    fill_lights: bool,
    /// Scales the dungeon so that a cell is this wide. At 0 it is the kit's own size.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    cell_size: f32,

    /// The nodes in this group are players: they take keys, and the boss gate shuts behind them.
    #[export_group(name = "Playing")]
    #[export]
    #[init(val = "player".into())]
    player_group: StringName,
    /// The radius of the body that furniture and navigation leave room for. At 0 it is 0.4 m, or
    /// less in a small kit.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
    agent_radius: f32,
    /// The height of that body. At 0 it is 1.8 m, or less in a small kit.
    #[export(range = (0.0, 4.0, 0.01, or_greater, suffix = "m"))]
    agent_height: f32,
    /// The physics layers of the floors, walls, props and gates.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_layer: u32,
    /// The physics layers that each room's area watches.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    room_mask: u32,

    pipeline: Pipeline,
    /// What was last asked for. In the editor, a change from this starts a new preview.
    asked: Option<(Request, Style)>,
    swap: Option<Swap>,
    /// Whether `swap` is under way, which holds even while it is taken out to be advanced.
    is_swapping: bool,
    standing: Option<Standing>,
    /// What the last request had to say, for the editor's tree.
    messages: Vec<String>,
    each_frame: Option<ConnectHandle>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for UndercroftDungeon {
    // Notifications are used since a script on this node would replace `_ready` and `_process`.
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                // This signal comes while the game is paused too, as it may be behind a loading screen.
                let (tree, this) = (self.base().get_tree(), self.to_gd());
                self.each_frame =
                    Some(tree.signals().process_frame().connect_other(&this, Self::advance));
            }
            Node3DNotification::EXIT_TREE => {
                self.each_frame.take().into_iter().for_each(ConnectHandle::disconnect)
            }
            Node3DNotification::READY if !is_in_editor() => {
                self.base_mut().set_physics_process_internal(true);
                if self.generate_on_ready && self.asked.is_none() {
                    // After the parent's `_ready`, which may set properties or call `generate` itself.
                    self.run_deferred(|this| {
                        if this.asked.is_none() {
                            this.generate();
                        }
                    });
                }
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => self.apply_rules(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.messages.iter().map(GString::from).collect()
    }
}

#[godot_api]
impl UndercroftDungeon {
    /// From `open_gate()`: it is open.
    #[constant]
    const GATE_OPENED: i32 = 0;
    /// From `open_gate()`: the player lacks its key.
    #[constant]
    const GATE_NEEDS_KEY: i32 = 1;
    /// From `open_gate()`: it opens only from its other side.
    #[constant]
    const GATE_WRONG_SIDE: i32 = 2;
    /// From `open_gate()`: it is sealed until the boss falls.
    #[constant]
    const GATE_SEALED: i32 = 3;

    /// Not every player is in the boss room and clear of its gates.
    #[constant]
    const FIGHT_WAITING: i32 = 0;
    /// The boss gates are shutting. They open again if a player gets in their way.
    #[constant]
    const FIGHT_CLOSING: i32 = 1;
    /// They are shut, and open for no one.
    #[constant]
    const FIGHT_SEALED: i32 = 2;
    /// They are open again, and stay so.
    #[constant]
    const FIGHT_WON: i32 = 3;

    /// A new dungeon is in the tree, and the last one is gone.
    #[signal]
    fn generated();
    /// No dungeon could be made, and the last one stays.
    #[signal]
    fn failed(message: GString);
    /// Agents can find paths. Godot builds its navigation map some frames after `generated`.
    #[signal]
    fn navigation_ready();
    /// A player has picked up the key with this number.
    #[signal]
    fn key_taken(player: Gd<Node3D>, key: i64);
    /// A player has come into a room, or has begun in it.
    #[signal]
    fn room_entered(player: Gd<Node3D>, room: Gd<Area3D>);
    /// A player has left a room.
    #[signal]
    fn room_left(player: Gd<Node3D>, room: Gd<Area3D>);
    /// A gate starts to open or to close.
    #[signal]
    fn gate_moved(gate: Gd<Node3D>, is_open: bool);
    /// The boss fight now stands at one of the `FIGHT_` constants.
    #[signal]
    fn fight_changed(fight: i32);

    /// Starts to make a dungeon from the properties as they are now. Either `generated` or `failed`
    /// follows. If it is called again before that, the newest call wins.
    #[func]
    fn generate(&mut self) {
        if self.random_seed && !is_in_editor() {
            self.seed = godot::global::randi();
        }
        self.ask();
    }

    /// Whether a dungeon is still being made.
    #[func]
    fn is_generating(&self) -> bool {
        self.pipeline.is_busy() || self.is_swapping
    }

    /// The marker where the player starts, or `null` if there is no dungeon.
    #[func]
    fn get_player_spawn(&self) -> Option<Gd<Node3D>> {
        self.spawn("spawn_player")
    }

    /// The marker where the boss stands, or `null` if there is no boss room.
    #[func]
    fn get_boss_spawn(&self) -> Option<Gd<Node3D>> {
        self.spawn("spawn_boss")
    }

    /// The nearest gate that is within about a cell of `player`, and not behind a wall; or `null`.
    #[func]
    fn get_gate_in_reach(&self, player: Gd<Node3D>) -> Option<Gd<Node3D>> {
        let standing = self.standing.as_ref()?;
        let at = standing.game.gate_in_reach(self.position_of(&player))?;
        Some(standing.gate_at(at)?.node.clone())
    }

    /// Opens `gate` for `player` if the rules allow, and returns one of the `GATE_` constants.
    #[func]
    fn open_gate(&mut self, gate: Gd<Node>, player: Gd<Node3D>) -> i32 {
        let position = self.position_of(&player);
        match self.with_gate(&gate, |game, at| game.open_gate(at, id_of(&player), position)) {
            Some(Ok(())) => Self::GATE_OPENED,
            Some(Err(Refusal::NeedsKey(_))) => Self::GATE_NEEDS_KEY,
            Some(Err(Refusal::WrongSide)) => Self::GATE_WRONG_SIDE,
            _ => Self::GATE_SEALED,
        }
    }

    /// Opens or closes `gate`, whatever the rules say.
    #[func]
    fn set_gate_open(&mut self, gate: Gd<Node>, open: bool) {
        self.with_gate(&gate, |game, at| game.set_gate_open(at, open));
    }

    /// Whether `gate` is open, or is opening.
    #[func]
    fn is_gate_open(&mut self, gate: Gd<Node>) -> bool {
        let is_open = self.with_gate(&gate, |game, at| {
            game.layout()[at.level].gate_on(at.side).is_some_and(|gate| gate.open)
        });
        is_open.unwrap_or(false)
    }

    /// The numbers of the keys that `player` has. A new dungeon takes them all away.
    #[func]
    fn get_keys(&mut self, player: Gd<Node3D>) -> PackedInt64Array {
        let keys = self.with_game(|game| game.keys_of(id_of(&player)).keys().to_vec());
        keys.into_iter().flatten().map(|key| i64::from(key.0)).collect()
    }

    /// Gives `player` the key with this number.
    #[func]
    fn give_key(&mut self, player: Gd<Node3D>, key: u32) {
        self.with_game(|game| game.keys_of(id_of(&player)).add(KeyId(key)));
    }

    /// How the boss fight stands: one of the `FIGHT_` constants.
    #[func]
    fn get_fight(&self) -> i32 {
        self.standing
            .as_ref()
            .map_or(Self::FIGHT_WAITING, |standing| playing::number_of(standing.game.fight()))
    }

    /// Wins the boss fight. Its gates open again, and stay so.
    #[func]
    fn defeat_boss(&mut self) {
        self.with_game(|game| game.defeat_boss());
    }

    /// The dungeon as a saved layout, which `file`, the viewer and the command line all open.
    #[func]
    fn get_layout_json(&self) -> GString {
        self.standing
            .as_ref()
            .map(|standing| GString::from(&standing.layout.to_json()))
            .unwrap_or_default()
    }

    /// Saves the dungeon, as it began, in a `.scn` or `.tscn` file of ordinary nodes that need no add-on.
    #[func]
    fn bake_to_scene(&mut self, path: GString) -> Error {
        self.bake(&path)
    }
}

fn is_in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}
