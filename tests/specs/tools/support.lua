-- What the specs of the tools share.

local tools = require("engine.tools")
local ui_test = require("engine.ui_test")
local world = require("engine.world")

local support = { error_of = require("specs.gameplay.support").error_of }

---Loads the tools afresh, so that no test sees what another has clicked.
function support.fresh(name)
    for loaded in pairs(package.loaded) do
        if loaded:find("^editor%.") then
            package.loaded[loaded] = nil
        end
    end
    return require(name)
end

---Puts one of the panels on the screen.
function support.show(name)
    local panel = support.fresh("editor.panels." .. name)
    ui_test.show(panel.draw)
    return panel
end

---All that the screen shows after a second, with bars between.
function support.screen()
    for _ = 1, 4 do
        world.draw(0.25)
    end
    return "|" .. table.concat(ui_test.texts(), "|") .. "|"
end

---Runs a console line, and returns what it logged.
function support.enter(line)
    tools.clear_log()
    tools.run(line)
    world.draw()
    local lines = {}
    for index = 1, tools.filter_log().count do
        lines[index] = tools.log_line(index).text
    end
    return table.concat(lines, "\n")
end

return support
