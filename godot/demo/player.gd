extends CharacterBody3D
## Walks in first person. It knows nothing of the dungeon.

const SPEED := 5.0
const TURN_PER_PIXEL := 0.003
const TURN_PER_SECOND := 2.2

@onready var _eyes: Camera3D = $Eyes


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-motion.relative.x * TURN_PER_PIXEL)
		_eyes.rotation.x = clampf(_eyes.rotation.x - motion.relative.y * TURN_PER_PIXEL, -1.4, 1.4)


func _physics_process(delta: float) -> void:
	rotate_y(_axis(KEY_RIGHT, KEY_LEFT) * TURN_PER_SECOND * delta)
	var wish := Vector3(_axis(KEY_A, KEY_D), 0.0, _axis(KEY_W, KEY_S) + _axis(KEY_UP, KEY_DOWN))
	velocity = basis * wish.normalized() * SPEED + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()


func _axis(negative: Key, positive: Key) -> float:
	return (
		int(Input.is_physical_key_pressed(positive)) - int(Input.is_physical_key_pressed(negative))
	)
