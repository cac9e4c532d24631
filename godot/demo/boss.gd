extends CharacterBody3D
## Waits on the boss's marker, and chases its prey once it has any.

const SPEED := 2.0

var prey: Node3D

@onready var _agent: NavigationAgent3D = $Agent


func _physics_process(delta: float) -> void:
	if prey == null:
		return
	_agent.target_position = prey.global_position
	var ahead := _agent.get_next_path_position() - global_position
	ahead.y = 0.0
	if _agent.is_navigation_finished() or ahead.is_zero_approx():
		return
	look_at(global_position + ahead)
	velocity = ahead.normalized() * SPEED + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()
