extends SceneTree
## Prints some facts about the imported GLB that is named after "--".


func _initialize() -> void:
	var scene: PackedScene = load(OS.get_cmdline_user_args()[0])
	var dungeon := scene.instantiate()
	root.add_child(dungeon)
	await physics_frame
	await _delete_a_prop(dungeon)
	_close_two_gates(dungeon)
	await _count_flames(dungeon)
	quit()


func _delete_a_prop(dungeon: Node) -> void:
	var prop: MeshInstance3D = dungeon.find_child("*prop_barrel*_body").get_parent()
	var middle := prop.global_transform * prop.get_aabb().get_center()
	var above := prop.global_transform * prop.get_aabb().get_support(Vector3.UP)
	var ray := PhysicsRayQueryParameters3D.create(
		Vector3(middle.x, above.y + 0.005, middle.z), middle
	)
	var space := root.world_3d.direct_space_state
	print("a prop stops a ray: ", not space.intersect_ray(ray).is_empty())
	prop.free()
	await physics_frame
	print("it does when it is deleted: ", not space.intersect_ray(ray).is_empty())


func _close_two_gates(dungeon: Node) -> void:
	var player: AnimationPlayer = dungeon.find_child("AnimationPlayer")
	var open := dungeon.find_children("*gate_*", "MeshInstance3D").filter(_is_open)
	var first: Node = open[0]
	var second: Node = open[1]
	var leaf: Node3D = first.find_child("*_leaf_0")
	var poses: Array[Transform3D] = []
	for gate: Node in [first, second]:
		player.play(gate.name + "_close")
		player.seek(player.current_animation_length, true)
		poses.append(leaf.transform)
	print("closing a gate opens another: ", poses[0] != poses[1])


func _is_open(node: Node) -> bool:
	var extras: Dictionary = node.get_meta("extras", {})
	return extras.get("open", false)


## With no window there is no rendering device, just as in the Compatibility renderer.
func _count_flames(dungeon: Node) -> void:
	var flames := dungeon.find_children("*", "OmniLight3D")
	var nearest: OmniLight3D = flames[-1]
	var camera := Camera3D.new()
	camera.position = nearest.global_position + Vector3(0.31, 0.17, 0.23)
	root.add_child(camera)
	await create_timer(0.5).timeout
	var is_lit := func(flame: OmniLight3D) -> bool:
		var reach := flame.distance_fade_begin + flame.distance_fade_length
		var distance := flame.global_position.distance_to(camera.position)
		return not flame.distance_fade_enabled or distance < reach - 0.001
	print("flames that are lit: ", flames.filter(is_lit).size())
	print("the nearest is among them: ", is_lit.call(nearest))
