# The `movers` benchmark scene in Godot 3.
extends SceneTree

const COUNT := 10000
const WARM_UP_FRAMES := 100
const TIMED_FRAMES := 300

var times := []
var last := 0

func _initialize():
	var mover = load("res://mover.gd")
	for i in range(COUNT):
		var m = mover.new()
		m.id = i
		m.translation = Vector3(i % 100, 0, i / 100.0)
		root.add_child(m)

func _idle(_dt):
	var now := OS.get_ticks_usec()
	times.append((now - last) / 1000.0)
	last = now
	if times.size() == WARM_UP_FRAMES + TIMED_FRAMES:
		var timed := times.slice(WARM_UP_FRAMES, times.size() - 1)
		timed.sort()
		print('{"scene":"movers","count":%d,"median_ms":%.3f,"p99_ms":%.3f}' % [COUNT, timed[150], timed[297]])
		quit()
