extends Node3D
## Keeps the flames near the camera lit in the Compatibility renderer.
##
## That renderer draws only so many lights, and picks them without regard to distance. So this
## fades out all but the nearest. In the other renderers it does nothing.

## The share of the distance to the last flame over which they fade.
const FADE := 0.25
const SECONDS_BETWEEN_UPDATES := 0.2
const LIMIT := "rendering/limits/opengl/max_renderable_lights"
## How many of the renderer's lights are left for the game's own.
const SPARE_LIGHTS := 4

var _flames: Array[Node] = []
var _seconds_left := 0.0


func _ready() -> void:
	_flames = get_parent().find_children("*_light", "OmniLight3D")
	set_process(RenderingServer.get_rendering_device() == null)


func _process(delta: float) -> void:
	_seconds_left -= delta
	var camera := get_viewport().get_camera_3d()
	if _seconds_left > 0.0 or camera == null:
		return
	_seconds_left = SECONDS_BETWEEN_UPDATES

	var flames: Array[OmniLight3D] = []
	var distances := PackedFloat32Array()
	for node: Variant in _flames:
		if is_instance_valid(node):
			var flame: OmniLight3D = node
			if flame.is_visible_in_tree():
				flames.append(flame)
				distances.append(flame.global_position.distance_to(camera.global_position))
	distances.sort()
	var limit: int = ProjectSettings.get_setting(LIMIT)
	var most := maxi(limit - SPARE_LIGHTS, 1)
	var reach := distances[most] if distances.size() > most else 0.0
	for flame in flames:
		flame.distance_fade_enabled = reach > 0.0
		flame.distance_fade_begin = (1.0 - FADE) * reach
		flame.distance_fade_length = FADE * reach
