-- A frame in a spec: what the program does round the scripts, done here with no window.

local canvas_host = require("engine.internal.canvas_host")
local console = require("engine.internal.console")
local frames = require("engine.internal.frames")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local interface = require("engine.internal.interface")
local loop = require("engine.internal.loop")
local owners = require("engine.internal.owners")
local pace = require("engine.internal.pace")
local tool_host = require("engine.internal.tool_host")
local ui_driver = require("engine.internal.ui_driver")

local spec_frames = {
    ---What a test has put on the screen, by the owner that each test gets anew.
    ---@type table<Owner, fun(ui: Ui)>
    shown = setmetatable({}, { __mode = "k" }),
}

local function draw()
    local shown = spec_frames.shown[owners.outside]
    if shown then
        -- As in a callback, a snapshot or a tick cannot be had in here.
        guard.call(owners.outside --[[@as Owner]], shown, interface.ui)
    end
    frames.draw_panels()
end

---@param seconds number
function spec_frames.run(seconds)
    canvas_host.open()
    frames.run(seconds)
    canvas_host.close()
    ui_driver.frame(seconds, draw)
    for _, line in ipairs(tool_host.take_queued()) do
        console.run_line(line)
    end
    local now = pace.get()
    local steps = now.steps
    now.steps = 0
    pace.set(now)
    for _ = 1, steps do
        loop.tick()
    end
    host.grant_time(guard.outside_limits)
end

return spec_frames
