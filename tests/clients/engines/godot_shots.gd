# Runs the snippet in each bake's folder, and saves a picture of every frame of its sprite.
extends SceneTree

func _init():
	VisualServer.set_default_clear_color(Color("#ff00ff"))
	yield(self, "idle_frame")
	var report = {}
	for bake in OS.get_environment("BAKES").split(","):
		var level = load("res://%s/level.gd" % bake).new()
		root.add_child(level)
		var sprite = level.get_child(0)
		report[bake] = {"playing": sprite.animation if sprite.playing else "", "clips": {}}
		sprite.stop()
		sprite.scale = Vector2(2, 2)
		var shot = 0
		for clip in sprite.frames.get_animation_names():
			var pictures = []
			sprite.animation = clip
			for frame in sprite.frames.get_frame_count(clip):
				sprite.frame = frame
				yield(self, "idle_frame")
				yield(VisualServer, "frame_post_draw")
				var image = root.get_texture().get_data()
				image.flip_y()
				image.convert(Image.FORMAT_RGB8)
				shot += 1
				pictures.append("shot-%d.png" % shot)
				image.save_png("res://%s/%s" % [bake, pictures.back()])
			report[bake].clips[clip] = {
				"fps": sprite.frames.get_animation_speed(clip),
				"loop": sprite.frames.get_animation_loop(clip),
				"pictures": pictures,
			}
		level.free()
	var file = File.new()
	file.open("res://report.json", File.WRITE)
	file.store_string(to_json(report))
	file.close()
	quit()
