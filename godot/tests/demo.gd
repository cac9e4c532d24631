extends "res://case.gd"
## Plays the demo, whose project this is copied into, by moving its player and pressing its keys.


func test_the_demo_goes_from_its_key_to_a_new_dungeon() -> void:
	var scene: PackedScene = load("res://game.tscn")
	var game := scene.instantiate()
	var dungeon: UndercroftDungeon = game.get_node("Dungeon")
	var player: Node3D = game.get_node("Player")
	var words: Label = game.get_node("Words")
	dungeon.random_seed = false
	add_child(game)
	await dungeon.navigation_ready
	await frames(2)
	expect("WASD" in words.text, "help at the start")
	var start := player.global_position
	await _press(KEY_W, 10)
	expect(player.global_position.distance_to(start) > 0.3, "W to walk")

	var key: Node3D = get_tree().get_first_node_in_group("undercroft_keys")
	player.global_position = key.global_position
	await frames(2)
	expect("You have the key" in words.text, "the key")

	var boss: Node3D = get_tree().get_first_node_in_group("boss")
	player.global_position = boss.global_position + Vector3(1.0, 0.2, 1.0)
	await frames(90)
	expect("shut behind you" in words.text, "to be sealed in")
	await _press(KEY_E, 2)
	expect_equal(dungeon.get_fight(), UndercroftDungeon.FIGHT_WON, "the fight")
	await dungeon.generated
	await frames(30)
	expect(player.global_position.distance_to(start) < 0.3, "to stand at the start again")


func _press(code: Key, frame_count: int) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = code
		event.pressed = is_down
		Input.parse_input_event(event)
		await frames(frame_count)
