extends "res://case.gd"
## A stock character plays whole dungeons: `seeds=N` of each theme from `first=N`, in `kit=NAME`.

const Hero := preload("res://hero.gd")

## How far from a shut gate the hero stands, in metres.
const BEFORE_GATE := 1.1

var _dungeon: UndercroftDungeon
var _hero: Hero
var _where: String


func test_the_hero_takes_the_keys_is_stopped_by_shut_gates_and_is_sealed_in() -> void:
	_dungeon = new_dungeon({"levels": 2, "locks": 2, "kit": setting("kit", "")})
	# The rules must hold wherever the dungeon stands.
	_dungeon.position = Vector3(-40.0, 10.0, 16.0)
	_dungeon.rotation_degrees.y = 90.0
	var first := setting("first", "1").to_int()
	for seed_number in range(first, first + setting("seeds", "1").to_int()):
		for theme in THEMES:
			_where = "%s %d" % [theme, seed_number]
			_dungeon.theme = theme
			_dungeon.seed = seed_number
			if expect_equal(await outcome(_dungeon), "", "the error of " + _where):
				await _dungeon.navigation_ready
				_hero = Hero.new()
				add_child(_hero)
				_hero.global_position = _dungeon.get_player_spawn().global_position
				print("    played " if await _play() else "    lost ", _where)
				_hero.free()


func _play() -> bool:
	var keys := get_tree().get_nodes_in_group("undercroft_keys").size()
	var start := _hero.global_position
	_holds(keys > 0 and _dungeon.get_keys(_hero).is_empty(), "keys to find, and none in hand")
	# A gate is tried again after each new key, and from each side.
	var tried: Dictionary[String, bool] = {}
	while true:
		var key := _key_to_take()
		var approach := _gate_to_try(tried)
		if approach:
			var gate: Node3D = approach[0]
			if not await _try_gate(gate, approach[1] as float):
				return false
		elif key == null:
			break
		elif not await _take(key):
			return false
	return (
		_holds(_dungeon.get_keys(_hero).size() == keys, "every key to be taken")
		and await _go(_dungeon.get_boss_spawn().global_position)
		and _holds(_dungeon.get_fight() == UndercroftDungeon.FIGHT_WON, "a fight")
		and await _go(start)
		and _holds(_hero.global_position.distance_to(start) < 1.5, "a way back to the start")
	)


func _key_to_take() -> Node3D:
	for key: Node3D in get_tree().get_nodes_in_group("undercroft_keys"):
		if not key.is_queued_for_deletion() and _hero.can_reach(key.global_position, 2.2):
			return key
	return null


func _take(key: Node3D) -> bool:
	var number: int = extras(key).key
	return await _go(key.global_position) and _holds(number in _dungeon.get_keys(_hero), "a key")


## A shut gate that the hero can walk to, and the side of it; or nothing.
func _gate_to_try(tried: Dictionary[String, bool]) -> Array:
	for gate: Node3D in get_tree().get_nodes_in_group("undercroft_gates"):
		for side: float in [] if _dungeon.is_gate_open(gate) else [1.0, -1.0]:
			var attempt := "%s %s %d" % [gate.get_path(), side, _dungeon.get_keys(_hero).size()]
			if attempt not in tried and _hero.can_reach(_before(gate, side), 0.9):
				tried[attempt] = true
				return [gate, side]
	return []


func _try_gate(gate: Node3D, side: float) -> bool:
	if not await _go(_before(gate, side)) or not await _is_stopped_by(gate, side):
		return false
	var about := extras(gate)
	var lacks_key: bool = "key" in about and about.key not in _dungeon.get_keys(_hero)
	var answer := _dungeon.open_gate(gate, _hero)
	if answer == UndercroftDungeon.GATE_WRONG_SIDE:
		return _holds("one_way" in about, "only a one-way gate to have a wrong side")
	if lacks_key:
		return _holds(answer == UndercroftDungeon.GATE_NEEDS_KEY, "a refusal without the key")
	return _holds(answer == UndercroftDungeon.GATE_OPENED, "it to open") and await _opens(gate)


## Charges the gate, and then steps back out of the way of its leaves.
func _is_stopped_by(gate: Node3D, side: float) -> bool:
	var from := _hero.global_position
	var is_off_the_mesh := not _is_on_mesh(gate)
	await _hero.charge(_before(gate, -side))
	var is_stopped := (gate.to_local(_hero.global_position) - _opening(gate)).z * side > 0.0
	var in_reach := _dungeon.get_gate_in_reach(_hero)
	await _hero.charge(from)
	return (
		_holds(is_stopped, "%s to stop the hero" % gate.name)
		and _holds(is_off_the_mesh, "%s to shut the navigation mesh" % gate.name)
		and _holds(in_reach != null, "%s to be in reach" % gate.name)
	)


func _opens(gate: Node3D) -> bool:
	await frames(80)
	return _holds(await _soon(_is_on_mesh.bind(gate)), "%s to open the navigation mesh" % gate.name)


## Walks to `goal`, and fights the boss if its gates shut on the way.
func _go(goal: Vector3) -> bool:
	var is_closing := func() -> bool: return _dungeon.get_fight() == UndercroftDungeon.FIGHT_CLOSING
	var is_free := await _hero.walk_to(goal, is_closing)
	if not _holds(is_free, "not to be stuck at %s" % _dungeon.to_local(_hero.global_position)):
		return false
	await frames(2)
	return not is_closing.call() or (await _fight() and await _go(goal))


func _fight() -> bool:
	await frames(80)
	if not _holds(_dungeon.get_fight() == UndercroftDungeon.FIGHT_SEALED, "to be sealed in"):
		return false
	var start := _dungeon.get_player_spawn().global_position
	_holds(await _soon(func() -> bool: return not _hero.can_reach(start, 1.5)), "no way out")
	var seals := 0
	for gate: Node3D in get_tree().get_nodes_in_group("undercroft_gates"):
		for side: float in [1.0, -1.0] if extras(gate).kind == "boss" else []:
			if _hero.can_reach(_before(gate, side), 0.9):
				seals += 1
				if not await _go(_before(gate, side)) or not await _is_stopped_by(gate, side):
					return false
				var answer := _dungeon.open_gate(gate, _hero)
				_holds(answer == UndercroftDungeon.GATE_SEALED, "a sealed gate to stay shut")
	_dungeon.defeat_boss()
	await frames(80)
	var is_let_out := await _soon(_hero.can_reach.bind(start, 1.5))
	return _holds(seals > 0, "a boss gate") and _holds(is_let_out, "a way out after the fight")


## Godot changes its navigation map on another thread.
func _soon(condition: Callable) -> bool:
	for _attempt in 2000:
		if condition.call():
			return true
		await pause()
	return false


## Whether a path from the hero leads into the opening of `gate`.
func _is_on_mesh(gate: Node3D) -> bool:
	var query := NavigationPathQueryParameters3D.new()
	query.map = get_world_3d().navigation_map
	query.start_position = _hero.global_position
	query.target_position = gate.to_global(_opening(gate))
	var path := NavigationPathQueryResult3D.new()
	NavigationServer3D.query_path(query, path)
	return (gate.get_node("navigation") as NavigationRegion3D).get_rid() in path.path_rids


## The middle of the foot of a gate's opening, in its own space.
func _opening(gate: Node3D) -> Vector3:
	var opening: AABB = gate.get_meta("opening")
	return opening.get_center() * Vector3(1.0, 0.0, 1.0)


func _before(gate: Node3D, side: float) -> Vector3:
	return gate.to_global(_opening(gate) + Vector3.BACK * side * BEFORE_GATE)


func _holds(is_true: bool, what: String) -> bool:
	return expect(is_true, "%s, in %s" % [what, _where])
