local check = require("engine.internal.check")
local handles = require("engine.classes.handle")
local hook_sites = require("engine.internal.hook_sites")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")

---Wraps the functions of the game's modules, as a mod may want to. A hook lasts through reloads of what it wraps, and is
---owned as a subscription is; see `engine.events`.
---@class engine.hooks
local hooks = {}

---Has each call of a module's function, or of a behaviour's method, go to a handler. That gets the function and then the
---arguments, and its results are the call's. A later mod's hook wraps an earlier one's. If the handler fails, the call
---goes on without it.
---@param module string|table Its name, or what `require` gives.
---@param name string
---@param handler fun(original: function, ...: any): any
---@return Handle
---@overload fun(owner: table|Entity, module: string|table, name: string, handler: function): Handle
function hooks.wrap(module, name, handler, ...)
    local owner, subject, key, callback = owners.split("hooks.wrap", module, name, handler, ...)
    local module_name = type(subject) == "table" and modules.names[subject] or subject
    check.type("hooks.wrap", "module", module_name, "string")
    check.type("hooks.wrap", "name", key, "string")
    check.type("hooks.wrap", "handler", callback, "function")
    module_name = modules.normalise(module_name)
    if modules.is_engine(module_name) or (module_name .. "."):find("^editor%.") then
        check.fail("hooks.wrap: %s is the engine's, and only the game's functions can be wrapped", module_name)
    end
    local value = modules.require_public(module_name)
    if type(value) ~= "table" or type(rawget(value, key)) ~= "function" then
        local hint = type(value) == "table" and check.suggest(key, value) or ""
        check.fail("hooks.wrap: %s has no function '%s'%s", module_name, key, hint)
    end
    local hook = { kind = hook_sites.KIND, owner = owner, module = module_name, name = key, handler = callback }
    return handles.wrap(owners.register("hooks.wrap", hook))
end

return hooks
