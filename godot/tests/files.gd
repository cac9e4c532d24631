extends "res://case.gd"
## Recipes, maps and kits of the project. These run in the project, and again from a packed game.
##
## `scripts/godot` adds the kit, the theme and the map, and names a folder of the command line's
## layouts in `expected=`.


func test_a_theme_gives_the_layout_of_the_command_line() -> void:
	var properties := {"theme": "crypt", "seed": 7, "size": Vector2i(40, 30), "levels": 3}
	_expect_layout(await generated(properties), "crypt.json")
	_expect_layout(await generated(), "default.json")


func test_a_recipe_gives_the_layout_of_the_command_line() -> void:
	_expect_layout(await generated({"file": "res://data/recipe.toml"}), "recipe.json")
	_expect_layout(await generated({"file": "data/recipe.toml", "seed": 3}), "reseeded.json")


func test_a_map_gives_the_layout_of_the_command_line() -> void:
	_expect_layout(await generated({"file": "res://data/crypt.txt"}), "map.json")


func test_a_layout_that_the_game_saved_opens_again() -> void:
	var first := await generated({"theme": "prison", "levels": 2})
	FileAccess.open("user://saved.json", FileAccess.WRITE).store_string(first.get_layout_json())
	first.position.y = 100.0
	var second := await generated({"file": "user://saved.json"})
	expect_equal(second.get_layout_json(), first.get_layout_json(), "the layout")


func test_a_kit_that_a_script_names_is_the_same_as_the_built_in_one_that_it_copies() -> void:
	var copy := await generated({"kit": "res://kits/mine"})
	copy.position.y = 100.0
	var original := await generated({"kit": "mine"})
	expect_equal(extras(copy.get_node("dungeon")), extras(original.get_node("dungeon")), "the kit")
	expect_equal(_triangles(copy), _triangles(original), "the number of triangles")


func test_a_scene_with_a_kit_generates_by_itself() -> void:
	var scene: PackedScene = load("res://outpost.tscn")
	var dungeon: UndercroftDungeon = scene.instantiate()
	add_child(dungeon)
	await dungeon.generated
	expect_equal(extras(dungeon.get_node("dungeon")).kit, "outpost", "the kit")


func _expect_layout(dungeon: UndercroftDungeon, file: String) -> void:
	var wanted: Dictionary = JSON.parse_string(
		FileAccess.get_file_as_string(setting("expected", "").path_join(file))
	)
	var got: Dictionary = JSON.parse_string(dungeon.get_layout_json())
	expect_equal(got.keys(), wanted.keys(), "the keys of " + file)
	for key: String in wanted:
		expect_equal(got.get(key), wanted[key], "`%s` of %s" % [key, file])
	dungeon.free()


func _triangles(dungeon: Node) -> int:
	var count := 0
	for node: MultiMeshInstance3D in dungeon.find_children("*", "MultiMeshInstance3D"):
		count += node.multimesh.mesh.get_faces().size() * node.multimesh.instance_count
	return count
