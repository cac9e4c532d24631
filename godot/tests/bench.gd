extends "res://case.gd"
## Times generating, at 60 frames a second, and counts what 200 dungeons leave behind.

var _longest_usec := 0
var _frame_began := 0


func test_the_time_from_generate_to_generated() -> void:
	Engine.max_fps = 60
	for properties: Dictionary in [
		{}, {"theme": "crypt"}, {"levels": 3}, {"size": Vector2i(64, 64)}
	]:
		var dungeon := new_dungeon(properties.merged({"kit": setting("kit", "")}))
		var times: Array[float] = []
		for seed_number in 21:
			dungeon.seed = seed_number
			var began := Time.get_ticks_usec()
			dungeon.generate()
			await dungeon.generated
			times.append((Time.get_ticks_usec() - began) / 1000.0)
			await dungeon.navigation_ready
		var first: float = times.pop_front()
		times.sort()
		print(
			(
				"    %s: first %.0f ms, then median %.0f, worst %.0f"
				% [properties, first, times[10], times[-1]]
			)
		)
		expect(dungeon.get_player_spawn() != null, "a dungeon")
		dungeon.free()


## With no limit on the rate, the time from one frame to the next is all work.
func test_the_longest_frame() -> void:
	Engine.max_fps = 0
	OS.low_processor_usage_mode_sleep_usec = 0
	var dungeon := new_dungeon({"size": Vector2i(64, 64), "kit": setting("kit", "")})
	get_tree().process_frame.connect(_time_frame)
	var longest: Array[float] = []
	for seed_number in 21:
		await get_tree().process_frame
		_longest_usec = 0
		dungeon.seed = seed_number
		dungeon.generate()
		await dungeon.navigation_ready
		longest.append(_longest_usec / 1000.0)
	var first: float = longest.pop_front()
	longest.sort()
	print(
		"    64x64: first %.1f ms, then median %.1f, worst %.1f" % [first, longest[10], longest[-1]]
	)
	expect(dungeon.get_player_spawn() != null, "a dungeon")


func test_what_200_dungeons_leave() -> void:
	var dungeon := new_dungeon()
	for nth in 201:
		dungeon.seed = nth % 50
		await outcome(dungeon)
		if nth % 50 == 0:
			await dungeon.navigation_ready
			var nodes := Performance.get_monitor(Performance.OBJECT_NODE_COUNT)
			var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
			print("    after %d: %d nodes, %d objects, %s" % [nth + 1, nodes, objects, _resident()])
	expect(dungeon.get_player_spawn() != null, "a dungeon")


func _time_frame() -> void:
	if _frame_began > 0:
		_longest_usec = maxi(_longest_usec, Time.get_ticks_usec() - _frame_began)
	# This leaves the processor to the other threads, as waiting for the screen does.
	OS.delay_msec(4)
	_frame_began = Time.get_ticks_usec()


## The memory of the whole process, since Godot does not count the add-on's.
func _resident() -> String:
	var output: Array = []
	OS.execute("ps", ["-o", "rss=", "-p", OS.get_process_id()], output)
	return "%d MiB" % (str(output[0]).to_int() >> 10)
