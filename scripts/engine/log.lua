local check = require("engine.internal.check")
local log_store = require("engine.internal.log_store")
local sandbox = require("engine.internal.sandbox")
local watch_list = require("engine.internal.watch_list")

---Writes to the log, which the console shows and a file keeps, and puts values and news over the game. Each function
---that logs takes values as `print` does. None of it is part of the simulation.
---@class engine.log
local log = {}

---Logs a detail, which the terminal does not show.
---@param ... any
function log.debug(...)
    log_store.write("debug", sandbox.spell_line(...))
end

---Logs news.
---@param ... any
function log.info(...)
    log_store.write("info", sandbox.spell_line(...))
end

---Logs something that the game goes on without.
---@param ... any
function log.warn(...)
    log_store.write("warning", sandbox.spell_line(...))
end

---Logs a failure. Unlike `error`, it stops nothing and fails no spec.
---@param ... any
function log.error(...)
    log_store.write("error", sandbox.spell_line(...))
end

---Logs news, and shows it over the game until it fades.
---@param ... any
function log.notify(...)
    log_store.notify(sandbox.spell_line(...))
end

---Shows a value over the game, in a line of its own, until it is given nil or a script is reloaded.
---@param name string
---@param value any
function log.watch(name, value)
    check.type("log.watch", "name", name, "string")
    watch_list.set(name, value)
end

return log
