-- The game's answers to the tools, as plain data. `engine.tools` says what each is. None changes the simulation.
---@diagnostic disable: invisible

local Machine = require("engine.classes.machine")
local data = require("engine.internal.data")
local describe = require("engine.internal.describe")
local history = require("engine.internal.state.history")
local instances = require("engine.internal.instances")
local modules = require("engine.internal.modules")
local pace = require("engine.internal.pace")
local past = require("engine.internal.past")
local phase = require("engine.internal.phase")
local raw = require("engine.internal.raw")
local runner = require("engine.internal.state_runner")
local time = require("engine.time")
local variables = require("engine.internal.variables")
local watch_list = require("engine.internal.watch_list")

---How many values of one behaviour or module are looked through for machines.
local SEARCH_BUDGET = 200

local inspection = {}

---By their keys, as the last listing found them.
---@type table<string, Machine>
local listed = setmetatable({}, { __mode = "v" })

---@param line string
---@return Completion
function inspection.complete(line)
    return require("engine.internal.completion").of(line)
end

---@return VarInfo[]
function inspection.vars()
    local found = {}
    for index, name in ipairs(data.names(variables.declared)) do
        local it = variables.declared[name]
        found[index] = { name = name, value = variables.values[name], type = it.type, default = it.default }
        found[index].doc, found[index].min, found[index].max, found[index].choices = it.doc, it.min, it.max, it.choices
    end
    return found
end

---Fractions keep their count of digits, so that a changing one can be read.
---@param value any
---@return string
local function spell_watched(value)
    if type(value) == "vector" then
        return ("(%.3f, %.3f, %.3f)"):format(value.x, value.y, value.z)
    elseif type(value) == "number" and value % 1 ~= 0 then
        return ("%.4f"):format(value)
    end
    return type(value) == "string" and value:sub(1, 200) or describe.value(value, 1)
end

---@return Watch[]
function inspection.watches()
    -- A value may have a `__tostring` of the game's.
    local found, outer = {}, phase.enter("drawing")
    for index, name in ipairs(watch_list.names) do
        found[index] = { name = name, text = spell_watched(watch_list.values[name]) }
    end
    phase.enter(outer)
    return found
end

---@return Timeline
function inspection.timeline()
    local now, is_kept = pace.get(), history.moments[1] ~= nil
    local position = is_kept and past.position() or 0
    return {
        is_held = now.is_held,
        speed = now.speed,
        tick = time.ticks(),
        tick_length = time.tick_length(),
        first = is_kept and history.moments[1].position or 0,
        position = position,
        last = position + past.coming(),
        loop_start = history.loop[1] and history.loop[1].position,
    }
end

---@param holder table
---@param owner string
---@param found MachineInfo[]
local function find_machines(holder, owner, found)
    local waiting, budget, seen = { { holder, "" } }, SEARCH_BUDGET, {}
    for _, entry in ipairs(waiting) do
        for key, value in next, entry[1] do
            budget = budget - 1
            if budget < 0 then
                return
            elseif type(value) == "table" and not (seen[value] or data.identities[value]) then
                local field = entry[2] .. (type(key) == "string" and "." or "") .. describe.key(key)
                seen[value] = true
                if raw.get_metatable(value) == Machine then
                    listed[owner .. field] = value
                    table.insert(found, { key = owner .. field, name = runner.tree(value).name, owner = owner })
                else
                    table.insert(waiting, { value, field })
                end
            end
        end
    end
end

---@return MachineInfo[]
function inspection.machines()
    local found = {}
    table.clear(listed)
    for _, owner in ipairs(instances.all) do
        if not owner.is_ended then
            find_machines(
                owner.instance,
                ("%s: %s"):format(tostring(owner.entity):gsub("^entity ", ""), owner.name),
                found
            )
        end
    end
    for _, name in ipairs(data.names(modules.values)) do
        if type(modules.values[name]) == "table" then
            find_machines(modules.values[name], name, found)
        end
    end
    return found
end

---@param machine Machine
---@param node StateNode
---@param states MachineState[]
local function list_states(machine, node, states)
    for _, name in ipairs(data.names(node.children)) do
        local child = node.children[name]
        local is_current = not machine.result and (machine.state .. "."):sub(1, #child.path + 1) == child.path .. "."
        table.insert(
            states,
            { name = name, depth = child.depth, seconds = is_current and machine.times[child.depth + 1] or nil }
        )
        list_states(machine, child, states)
    end
end

---@param machine Machine
---@return MachineView
local function view_of(machine)
    local tree, states, transitions = runner.tree(machine), {}, table.clone(runner.journals[machine] or {})
    list_states(machine, tree.nodes[""], states)
    local view =
        { name = tree.name, path = machine.state, result = machine.result, states = states, transitions = transitions }
    view.action = machine.action and view_of(machine.action)
    return view
end

---@param key string
---@return MachineView?
function inspection.machine(key)
    return listed[key] and view_of(listed[key])
end

---@return table
function inspection.project()
    return require("engine.internal.survey").run()
end

---@return string?
function inspection.level()
    return (require("engine.levels").current())
end

---@param question { path: string, id: string, fields: string[][] }
---@return table?
function inspection.live(question)
    return require("engine.internal.tuning").read(question.path, question.id, question.fields)
end

return inspection
