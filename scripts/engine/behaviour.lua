local check = require("engine.internal.check")
local definitions = require("engine.internal.definitions")

---Defines behaviours: the components that are written in Lua.
---@class engine.behaviour
local behaviour = {}

---A property, or a part of a data file, in full. A plain value in its place is short for `{ default = value }`.
---@class PropertyOptions
---@field default? any What it is until something sets it.
---@field type? "any"|"boolean"|"number"|"integer"|"string"|"vector"|"table"|"Quat"|"Entity" Left out, the default's.
---@field min? number The least that a description may give it.
---@field max? number The most that a description may give it.
---@field doc? string What it means.
---@field unit? string What the editor shows after a number, like `m/s`. It shows `rad` as degrees.
---@field asset? string For a path: the kinds of file that the editor offers, like `prefab` or `material texture`.
---@field widget? string How the editor shows it: `colour`, `pair`, `spread`, `curve`, `gradient`, or a file's name in `scripts/editor/widgets/`.
---@field choices? any[] The only values that it may have.
---@field formerly? string|string[] The names that it had before. Prefabs, saved games and running instances move their values over.
---@field fields? table<string, PropertyOptions|any> For a table with certain keys, what each may be.
---@field items? PropertyOptions|any For a list, what each element may be.
---@field values? PropertyOptions|any For a table with any keys, what each value may be.
---@field required? boolean Among `fields`, whether it must be given.

---What `behaviour.define` takes.
---@class BehaviourOptions
---@field properties? table<string, PropertyOptions|any> What a description may set, with the defaults.
---@field state? table<string, any> The first values of run-time data. Each instance gets its own copy.
---@field events? table<string, string> For each event, global or sent to the entity, the method that hears it.
---@field bucket? "platform"|"default"|"character"|"attachment"|"system" Orders it inside each stage, as listed.
---@field runs_while_paused? boolean Whether it, with its timers, tasks and tweens, goes on while the game is paused.

---An instance of a behaviour. Give the behaviour those of these methods that it needs.
---@class Behaviour
---@field entity Entity The entity that it is on.
---@field start? fun(self: self) Once, before its first update.
---@field attach? fun(self: self) After `start`, and again after each reload, rewind or loaded game. What it registered is dropped first.
---@field stop? fun(self: self) When it is removed, or its entity is destroyed.
---@field early_update? fun(self: self, dt: number) The first stage of each tick.
---@field update? fun(self: self, dt: number) The second, for most gameplay.
---@field before_pose? fun(self: self, dt: number) The third, after root motion: for moving animated characters.
---@field after_animation? fun(self: self, dt: number) The fourth, when joints have their places.
---@field before_physics? fun(self: self, dt: number) The fifth, just before bodies move.
---@field after_physics? fun(self: self, dt: number) The sixth, just after.
---@field late_update? fun(self: self, dt: number) The last, for what follows others, such as a camera.
---@field frame? fun(self: self, seconds: number, scratch: table) For each drawn frame. It can write only to `scratch`.

---Returns the table to put the behaviour's methods on, and to return from its file.
---@param options? BehaviourOptions
---@return Behaviour
function behaviour.define(options)
    check.type("behaviour.define", "options", options, "table?")
    return definitions.create_class("behaviour.define", options or {})
end

return behaviour
