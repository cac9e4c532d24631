extends SceneTree
## Walks a stock character through each GLB of the project: to every key, to the boss, and back.
##
## It prints a line for each dungeon, which begins with "walked" or "failed". The arguments after
## "--" are the radius and the height of the capsule, and how near it goes to each waypoint.

const SPEED := 4.0
const GRAVITY := 9.8
## A key floats over a stand, which the character cannot walk into.
const REACH := 1.5
## It is stuck if it gets no further than a metre in this many frames.
const PATIENCE := 120
const LONGEST_WALK := 60_000

var _radius := OS.get_cmdline_user_args()[0].to_float()
var _height := OS.get_cmdline_user_args()[1].to_float()
var _waypoint_distance := OS.get_cmdline_user_args()[2].to_float()


func _initialize() -> void:
	for file in DirAccess.get_files_at("res://"):
		if file.get_extension() == "glb":
			var scene: PackedScene = load(file)
			var dungeon := scene.instantiate()
			root.add_child(dungeon)
			var fault: String = await _tour(dungeon)
			print("failed " if fault else "walked ", file, " ", fault)
			dungeon.free()
			await _navigation_gone()
	quit()


## Returns what went wrong, or nothing.
func _tour(dungeon: Node) -> String:
	await physics_frame
	_open_gates(dungeon)
	var start: Node3D = dungeon.find_child("*spawn_player")
	var agent := NavigationAgent3D.new()
	agent.path_desired_distance = _waypoint_distance
	var body := _character(agent)
	body.position = start.global_position
	dungeon.add_child(body)
	await _navigation_ready(dungeon)

	var goals := dungeon.find_children("*key_*").filter(_is_key_to_take)
	for goal: Node3D in goals + [dungeon.find_child("*spawn_boss"), start]:
		var fault: String = await _walk(body, agent, goal.global_position)
		if fault:
			return "on the way to %s, %s at %s" % [goal.name, fault, body.global_position]
	return ""


func _open_gates(dungeon: Node) -> void:
	var player: AnimationPlayer = dungeon.find_child("AnimationPlayer")
	for animation in player.get_animation_list():
		if animation.ends_with("_open"):
			player.play(animation)
			player.seek(player.current_animation_length, true)
	player.pause()


func _character(agent: NavigationAgent3D) -> CharacterBody3D:
	var capsule := CapsuleShape3D.new()
	capsule.radius = _radius
	capsule.height = _height
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	shape.position.y = _height / 2.0
	var body := CharacterBody3D.new()
	body.add_child(shape)
	body.add_child(agent)
	return body


## Regions are built on another thread, and then join the map one by one.
func _navigation_ready(dungeon: Node) -> void:
	var map := root.world_3d.navigation_map
	for region: NavigationRegion3D in dungeon.find_children("*", "NavigationRegion3D"):
		var corner := region.navigation_mesh.get_vertices()[0]
		while not _is_on(map, corner):
			OS.delay_msec(10)
			await physics_frame


func _navigation_gone() -> void:
	var map := root.world_3d.navigation_map
	while NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO).is_valid():
		OS.delay_msec(10)
		await physics_frame


func _is_on(map: RID, point: Vector3) -> bool:
	if NavigationServer3D.map_get_iteration_id(map) == 0:
		return false
	return NavigationServer3D.map_get_closest_point(map, point).distance_to(point) < 0.01


func _is_key_to_take(node: Node) -> bool:
	var extras: Dictionary = node.get_meta("extras", {})
	return extras.get("role") == "key" and not extras.has("on_gate")


func _walk(body: CharacterBody3D, agent: NavigationAgent3D, goal: Vector3) -> String:
	agent.target_position = goal
	var milestone := body.global_position
	var frames_there := 0
	for _frame in LONGEST_WALK:
		await physics_frame
		var ahead := agent.get_next_path_position() - body.global_position
		if agent.is_navigation_finished():
			var left := goal - body.global_position
			var is_there := Vector2(left.x, left.z).length() < REACH and absf(left.y) < 2.0 * REACH
			return "" if is_there else "its path ended %s short" % left
		var fall := 0.0 if body.is_on_floor() else body.velocity.y - GRAVITY / 60.0
		body.velocity = Vector3(ahead.x, 0.0, ahead.z).normalized() * SPEED + Vector3.UP * fall
		body.move_and_slide()

		frames_there += 1
		if body.global_position.distance_to(milestone) > 1.0:
			milestone = body.global_position
			frames_there = 0
		if frames_there > PATIENCE:
			return "it was stuck %s from its waypoint" % ahead
	return "it never arrived"
