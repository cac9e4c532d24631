extends CharacterBody3D
## A stock character, which knows only its agent and `move_and_slide`.

const SPEED := 4.0
## It is stuck if it gets no further than a metre in this many frames.
const PATIENCE := 120

var agent := NavigationAgent3D.new()


func _init() -> void:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	shape.position.y = capsule.height / 2.0
	add_child(shape)
	agent.path_desired_distance = 0.3
	agent.target_desired_distance = 0.3
	add_child(agent)
	add_to_group("player")


## Follows the navigation mesh as far as it leads, or until `should_stop`. Returns whether it was
## never stuck.
func walk_to(goal: Vector3, should_stop: Callable) -> bool:
	agent.target_position = goal
	var milestone := global_position
	var frames_there := 0
	while frames_there < PATIENCE:
		await get_tree().physics_frame
		var next := agent.get_next_path_position()
		if agent.is_navigation_finished() or should_stop.call():
			return true
		_step(next - global_position)
		frames_there += 1
		if global_position.distance_to(milestone) > 1.0:
			milestone = global_position
			frames_there = 0
	return false


## Walks straight at `goal` for a second.
func charge(goal: Vector3) -> void:
	for _frame in 60:
		await get_tree().physics_frame
		_step(goal - global_position)


## Whether the navigation mesh leads from here to within `distance` of `goal`.
func can_reach(goal: Vector3, distance: float) -> bool:
	var map := get_world_3d().navigation_map
	var path := NavigationServer3D.map_get_path(map, global_position, goal, true)
	return not path.is_empty() and path[-1].distance_to(goal) < distance


func _step(ahead: Vector3) -> void:
	var fall := 0.0 if is_on_floor() else velocity.y - 9.8 / 60.0
	velocity = Vector3(ahead.x, 0.0, ahead.z).normalized() * SPEED + Vector3.UP * fall
	move_and_slide()
