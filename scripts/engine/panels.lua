local check = require("engine.internal.check")
local frames = require("engine.internal.frames")
local handles = require("engine.classes.handle")
local owners = require("engine.internal.owners")

---Boxes of widgets over the game, for hints and for debugging. They are owned as subscriptions are; see
---`engine.events`.
---@class engine.panels
local panels = {}

---Adds a panel. Its handler runs for each drawn frame, and like `frame` it cannot change the simulation: a button
---calls `commands.queue`. A panel that is given no widget is not shown, though the windows that it opens are.
---@param title string
---@param handler fun(ui: Ui)
---@return Handle
---@overload fun(owner: table|Entity, title: string, handler: function|string): Handle
function panels.add(title, handler, ...)
    local owner, heading, callback = owners.split("panels.add", title, handler, ...)
    check.type("panels.add", "title", heading, "string")
    owners.check_handler("panels.add", owner, callback)
    local panel = { kind = frames.PANEL, owner = owner, title = heading, handler = callback }
    return handles.wrap(owners.register("panels.add", panel))
end

return panels
