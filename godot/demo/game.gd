extends Node3D
## Find the key, go downstairs, be shut in with the boss, beat it, and get a new dungeon.

const Boss := preload("res://boss.gd")

const HELP := "WASD walks, and the mouse or the arrows turn. E opens a door or strikes the boss."
const STRIKING_DISTANCE := 3.0
const REFUSALS: Dictionary[int, String] = {
	UndercroftDungeon.GATE_NEEDS_KEY: "It is locked. Find its key.",
	UndercroftDungeon.GATE_WRONG_SIDE: "It opens only from the other side.",
	UndercroftDungeon.GATE_SEALED: "It is sealed until the boss falls.",
}

var _boss: Boss

@onready var _dungeon: UndercroftDungeon = $Dungeon
@onready var _player: CharacterBody3D = $Player
@onready var _words: Label = $Words


func _ready() -> void:
	_dungeon.generated.connect(_begin)
	_dungeon.failed.connect(_say)
	_dungeon.key_taken.connect(_on_key_taken)
	_dungeon.room_entered.connect(_on_room_entered)
	_dungeon.fight_changed.connect(_on_fight_changed)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and not key.echo and key.physical_keycode == KEY_E:
		_act()


func _begin() -> void:
	_player.global_position = _dungeon.get_player_spawn().global_position
	_player.process_mode = Node.PROCESS_MODE_INHERIT
	_boss = get_tree().get_first_node_in_group("boss")


func _act() -> void:
	var gate := _dungeon.get_gate_in_reach(_player)
	var is_fighting := _dungeon.get_fight() == UndercroftDungeon.FIGHT_SEALED
	if (
		is_fighting
		and _player.global_position.distance_to(_boss.global_position) < STRIKING_DISTANCE
	):
		_boss.queue_free()
		_dungeon.defeat_boss()
	elif gate:
		_say(REFUSALS.get(_dungeon.open_gate(gate, _player), ""))


func _on_key_taken(_who: Node3D, _key: int) -> void:
	_say("You have the key. Now find its door.")


func _on_room_entered(_who: Node3D, room: Area3D) -> void:
	var about: Dictionary = room.get_meta("extras")
	var title: String = about.get("room_name", about.purpose)
	_say(HELP if about.room_role == "start" else title.capitalize())


func _on_fight_changed(fight: int) -> void:
	if fight == UndercroftDungeon.FIGHT_SEALED:
		_boss.prey = _player
		_say("The gate has shut behind you.")
	elif fight == UndercroftDungeon.FIGHT_WON:
		_say("The boss falls. Another dungeon waits.")
		await get_tree().create_timer(3.0).timeout
		# The player would fall while one dungeon is swapped for the next.
		_player.process_mode = Node.PROCESS_MODE_DISABLED
		_dungeon.generate()


func _say(text: String) -> void:
	_words.text = text
