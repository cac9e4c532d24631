@tool
extends Node3D
## Keeps the baked light on the dungeon, wherever the dungeon is moved.

@export_storage var materials: Array[ShaderMaterial] = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE or what == NOTIFICATION_TRANSFORM_CHANGED:
		set_notify_transform(true)
		for material in materials:
			material.set_shader_parameter("dungeon_from_world", global_transform.affine_inverse())
