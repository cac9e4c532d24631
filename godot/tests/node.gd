extends "res://case.gd"
## The node's promises: its signals, its errors, the game's own scenes, and baking.

const Hero := preload("res://hero.gd")


func test_it_has_its_spawn_points_and_a_level_for_each() -> void:
	var dungeon := await generated({"levels": 3, "seed": 5})
	expect_equal(dungeon.find_child("*spawn_player"), dungeon.get_player_spawn(), "the start")
	expect_equal(dungeon.find_child("*spawn_boss"), dungeon.get_boss_spawn(), "the boss")
	expect(dungeon.get_boss_spawn().position.y < dungeon.get_player_spawn().position.y, "stairs")
	expect_equal(dungeon.find_children("level_*").size(), 3, "the number of levels")


func test_a_bad_setting_or_file_is_an_error_and_the_last_dungeon_stays() -> void:
	var dungeon := await generated()
	var start := dungeon.get_player_spawn()
	FileAccess.open("user://bad.toml", FileAccess.WRITE).store_string("sede = 3")
	var cases := [
		["theme", "crpyt", "crypt"],
		["levels", 99, "levels"],
		["size", Vector2i(3, 3), "3"],
		["size", Vector2i(-5, 5000), "4096"],
		["props", 7.0, "`props` is 7"],
		["agent_radius", NAN, "agent_radius"],
		["kit", "res://nowhere", "res://nowhere"],
		["file", "res://nothing.json", "res://nothing.json"],
		["file", "user://bad.toml", "sede"],
		["file", "res://case.gd", "case.gd"],
	]
	for case: Array in cases:
		var property: String = case[0]
		var before: Variant = dungeon.get(property)
		dungeon.set(property, case[1])
		var message := await outcome(dungeon)
		expect(case[2] in message, "'%s' in '%s'" % [case[2], message])
		expect_equal(take_errors().size(), 1, "the number of errors in the log")
		expect(start.is_inside_tree(), "the last dungeon to stay")
		dungeon.set(property, before)


func test_the_newest_call_wins_and_the_games_own_children_stay() -> void:
	var dungeon := await generated()
	var own := Node3D.new()
	dungeon.add_child(own)
	var layouts: Array[String] = []
	dungeon.generated.connect(func() -> void: layouts.append(dungeon.get_layout_json()))
	for seed_number: int in [2, 3, 4]:
		dungeon.seed = seed_number
		dungeon.generate()
	await outcome(dungeon)
	dungeon.position.y = 100.0
	expect_equal(layouts, [(await generated({"seed": 4})).get_layout_json()], "the layouts")
	expect_equal(dungeon.get_children(), [own, dungeon.get_node("dungeon")], "the children")


func test_a_random_seed_gives_a_new_dungeon_even_while_the_game_is_paused() -> void:
	var dungeon := await generated({"random_seed": true})
	var first := dungeon.get_layout_json()
	get_tree().paused = true
	dungeon.generate()
	await dungeon.generated
	get_tree().paused = false
	expect(dungeon.get_layout_json() != first, "another layout")


func test_freeing_it_at_any_stage_leaves_no_node_behind() -> void:
	var nodes := Performance.get_monitor(Performance.OBJECT_NODE_COUNT)
	for wait in 12:
		var dungeon := await generated({"size": Vector2i(48, 48)})
		dungeon.generate()
		# Once the thread has ended, each frame is a stage further.
		OS.delay_msec(300)
		await frames(wait)
		dungeon.free()
	expect_equal(Performance.get_monitor(Performance.OBJECT_NODE_COUNT), nodes, "the nodes")
	expect_equal(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), 0.0, "the orphans")


func test_rooms_tell_who_comes_and_goes() -> void:
	var dungeon := await generated()
	var heard: Array[String] = []
	var hear := func(_who: Node3D, room: Area3D, verb: String) -> void:
		heard.append("%s %s" % [verb, extras(room).room_role])
	dungeon.room_entered.connect(hear.bind("entered"))
	dungeon.room_left.connect(hear.bind("left"))
	var hero := Hero.new()
	add_child(hero)
	for spawn: Node3D in [dungeon.get_player_spawn(), dungeon.get_boss_spawn()]:
		hero.global_position = spawn.global_position
		await frames(3)
	expect_equal(heard, ["entered start", "left start", "entered boss"], "the signals")
	var areas := get_tree().get_nodes_in_group("undercroft_rooms")
	var round_hero := areas.filter(func(area: Area3D) -> bool: return area.overlaps_body(hero))
	expect_equal(round_hero, [dungeon.find_child("room_*_boss")], "the areas round the hero")


func test_the_games_scenes_replace_props_and_stand_on_markers() -> void:
	var props: Dictionary[String, PackedScene] = {
		"barrel": _scene(Node3D.new(), "barrels"), "Treasure": _scene(StaticBody3D.new(), "hoards")
	}
	var markers: Dictionary[String, PackedScene] = {"enemy": _scene(Node3D.new(), "goblins")}
	var dungeon := await generated({"prop_scenes": props, "marker_scenes": markers})
	var goblins := get_tree().get_nodes_in_group("goblins").size()
	expect(goblins > 0, "goblins")
	expect_equal(goblins, dungeon.find_children("marker_enemy_*").size(), "the number of goblins")
	var hoard := get_tree().get_first_node_in_group("hoards")
	expect_equal(extras(hoard.get_parent()).tag, "treasure", "the tag of a hoard")
	expect_equal(hoard.get_parent().get_child_count(), 1, "the nodes of a prop with its own body")

	var barrel: Node3D = get_tree().get_first_node_in_group("barrels").get_parent()
	var above := barrel.global_position + Vector3.UP * 2.5
	var ray := PhysicsRayQueryParameters3D.create(above, barrel.global_position + Vector3.UP * 0.2)
	await frames(2)
	expect(not get_world_3d().direct_space_state.intersect_ray(ray).is_empty(), "a solid barrel")
	barrel.free()
	await frames(2)
	expect(get_world_3d().direct_space_state.intersect_ray(ray).is_empty(), "no box left behind")
	await outcome(dungeon)
	expect_equal(get_tree().get_nodes_in_group("goblins").size(), goblins, "the goblins later")


func test_the_games_door_is_moved_by_its_animation_or_else_is_hidden() -> void:
	var lift := Animation.new()
	lift.track_set_path(lift.add_track(Animation.TYPE_VALUE), ".:position")
	lift.track_insert_key(0, 0.0, Vector3.ZERO)
	lift.track_insert_key(0, 1.0, Vector3.UP)
	var library := AnimationLibrary.new()
	library.add_animation("open", lift)
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	var animated := Node3D.new()
	animated.add_child(player)
	player.owner = animated
	var gates: Dictionary[String, PackedScene] = {
		"boss": _scene(animated, "animated"), "door": _scene(Node3D.new(), "plain")
	}
	var dungeon := await generated({"gate_scenes": gates})
	var lifted: Node3D = get_tree().get_first_node_in_group("animated")
	var plain: Node3D = get_tree().get_first_node_in_group("plain")
	for door: Node3D in [lifted, plain]:
		for open: bool in [true, false]:
			dungeon.set_gate_open(door, open)
			await frames(80)
			var is_away := door.position.y > 0.99 if door == lifted else not door.visible
			expect_equal(is_away, open, "whether the door is out of the way")


func test_a_baked_scene_has_only_ordinary_nodes_and_its_gates_work() -> void:
	var dungeon := await generated({"locks": 1})
	var count := dungeon.find_children("*").size()
	expect_equal(dungeon.bake_to_scene("user://baked.tscn"), OK, "the result")
	dungeon.free()
	var text := FileAccess.get_file_as_string("user://baked.tscn")
	expect("Undercroft" not in text and "ext_resource" not in text, "no use of the add-on")
	var scene: PackedScene = load("user://baked.tscn")
	var baked := scene.instantiate()
	add_child(baked)
	expect_equal(baked.find_children("*").size(), count, "the number of nodes")
	var is_shut := func(node: Node) -> bool: return not extras(node).open
	var gate: Node = get_tree().get_nodes_in_group("undercroft_gates").filter(is_shut)[0]
	var barrier: CollisionShape3D = gate.get_node("barrier/shape")
	var region: NavigationRegion3D = gate.get_node("navigation")
	expect(not barrier.disabled and not region.enabled, "a shut gate to be in the way")
	(gate.get_node("AnimationPlayer") as AnimationPlayer).play("open")
	await frames(80)
	expect(barrier.disabled and region.enabled, "an open gate to be out of the way")


func _scene(root: Node, group: String) -> PackedScene:
	root.add_to_group(group, true)
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
