local audio = require("engine.audio")
local gui = require("engine.gui")
local task = require("engine.task")
local translation = require("engine.translation")

local Main = require("engine.behaviour").define({ state = { name = "" } })

function Main:start()
    audio.play_music("assets/tune.wav", { volume = 0.5 })
    audio.set_bus("effects", { reverb = 0.25 })
    gui.add(self, "show")
end

function Main:show()
    return gui.text_input({ modal = true, value = self.name, on_change = "rename", on_submit = "keep" })
end

function Main:rename(name)
    self.name = name
end

function Main:keep()
    audio.set_player_volume("music", 0.75)
    translation.set_language("pl")
    task.after(self, 0.25, "say")
    require("engine.saves").write("slot")
end

function Main:say()
    print(self.name, translation.text("letters", { count = #self.name }), gui.is_modal())
    print(audio.music().source, audio.music().volume, audio.bus("effects").reverb, audio.player_volume("music"))
end

return Main
