extends Node3D
## What every test has. An error that Godot logs fails the test, unless the test takes it.

const THEMES: Array[String] = ["castle", "crypt", "temple", "prison", "cavern"]

var _faults: Array[String] = []
var _checks := 0
var _errors := Errors.new()


class Errors:
	extends Logger

	var all: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notifies: bool,
		type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		if type != ERROR_TYPE_WARNING:
			all.append(code + rationale)


func _enter_tree() -> void:
	OS.add_logger(_errors)


func _exit_tree() -> void:
	OS.remove_logger(_errors)


func faults() -> Array[String]:
	if _checks == 0:
		_faults.append("it checked nothing")
	return _faults + _errors.all


func expect(is_true: bool, what: String) -> bool:
	_checks += 1
	if not is_true:
		_faults.append("expected " + what)
	return is_true


func expect_equal(got: Variant, wanted: Variant, what: String) -> bool:
	return expect(
		got == wanted, "%s to be %s, not %s" % [what, str(wanted).left(80), str(got).left(80)]
	)


## The errors that have been logged since this was last called.
func take_errors() -> Array[String]:
	var errors := _errors.all
	_errors.all = []
	return errors


func setting(key: String, otherwise: String) -> String:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with(key + "="):
			return argument.trim_prefix(key + "=")
	return otherwise


func new_dungeon(properties: Dictionary = {}) -> UndercroftDungeon:
	var dungeon := UndercroftDungeon.new()
	dungeon.generate_on_ready = false
	for property: String in properties:
		dungeon.set(property, properties[property])
	add_child(dungeon)
	return dungeon


## Generates, and returns why that failed, or nothing.
func outcome(dungeon: UndercroftDungeon) -> String:
	var messages: Array[String] = []
	var note := func(message: String) -> void: messages.append(message)
	dungeon.failed.connect(note)
	dungeon.generate()
	while dungeon.is_generating():
		await pause()
	dungeon.failed.disconnect(note)
	return "".join(messages)


func generated(properties: Dictionary = {}) -> UndercroftDungeon:
	var dungeon := new_dungeon(properties)
	expect_equal(await outcome(dungeon), "", "the error")
	return dungeon


## Tests run as fast as they can, so this gives other threads some time.
func pause() -> void:
	OS.delay_msec(2)
	await get_tree().physics_frame


func frames(count: int) -> void:
	for _frame in count:
		await get_tree().physics_frame


func extras(node: Node) -> Dictionary:
	return node.get_meta("extras", {})
