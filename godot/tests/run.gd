extends Node
## Runs each `test_` method of the scripts that are named after "--", and exits with 1 if any fails.
##
## An argument such as `seeds=20` is a setting for the tests.

const Case := preload("res://case.gd")


func _ready() -> void:
	var failures := 0
	for argument in OS.get_cmdline_user_args():
		if "=" in argument:
			continue
		var script: GDScript = load("res://%s.gd" % argument)
		if script == null or not script.can_instantiate():
			failures += 1
			continue
		for method in script.get_script_method_list():
			var test: String = method.name
			if test.begins_with("test_"):
				failures += await _failures_of(script, test)
	get_tree().quit(mini(failures, 1))


func _failures_of(script: GDScript, test: String) -> int:
	var case: Case = script.new()
	add_child(case)
	await case.call(test)
	var faults := case.faults()
	case.queue_free()
	await get_tree().process_frame
	print("FAILED " if faults else "ok ", test)
	for fault in faults:
		print("    ", fault)
	return faults.size()
