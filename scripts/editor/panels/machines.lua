-- The state machines that are running: for one of them, its states and its latest transitions.

local look = require("editor.look")
local tools = require("engine.tools")

local LISTING_SECONDS = 0.5
local COLUMNS = {
    { title = "Tick", width = 40, from_right = true },
    { title = "From" },
    { title = "To" },
    { title = "On", width = 52 },
}

local machines = {
    title = "Machines",
    ---@type MachineInfo[]
    listed = {},
    listed_at = -math.huge,
    search = "",
    ---@type string?
    chosen = nil,
}

---@param ui Ui
local function draw_list(ui)
    machines.search = ui:input("Search machines", machines.search, { placeholder = "Search", hides_label = true })
    local found = {}
    for _, info in ipairs(machines.listed) do
        local is_wanted = machines.search == ""
            or (info.key .. info.name):lower():find(machines.search:lower(), 1, true)
        found[#found + 1] = is_wanted and info or nil
    end
    ui:list("machines", { count = #found, row_height = 20 }, function(_, index)
        local info = found[index]
        if
            ui:selectable(
                ("%s: %s"):format(info.owner:match("^(.*): ") or info.owner, info.name),
                info.key == machines.chosen
            )
        then
            machines.chosen = info.key
        end
        ui:tooltip(info.key)
    end)
end

---@param ui Ui
---@param view MachineView
---@param indent number
local function draw_states(ui, view, indent)
    ---@type MachineState?
    local innermost
    for _, state in ipairs(view.states) do
        innermost = state.seconds and state or innermost
    end
    for _, state in ipairs(view.states) do
        ui:row(function()
            ui:space(indent + 14 * (state.depth - 1))
            ui:label(state.name, state.seconds and { colour = look.LIVE } or look.WEAK)
            if state.seconds then
                ui:label(("%.1f s"):format(state.seconds), look.WEAK_CODE)
            end
        end)
        if state == innermost and view.action then
            ui:row(function()
                ui:space(indent + 14 * state.depth)
                ui:label("action " .. view.action.name, { colour = look.AMBER })
            end)
            draw_states(ui, view.action, indent + 14 * (state.depth + 1))
        end
    end
end

---Two paths without the outer states that they share.
---@param from string
---@param to string
---@return string from
---@return string to
local function what_differs(from, to)
    local outer = from:match("^[^.]*%.")
    if outer and to:sub(1, #outer) == outer then
        return what_differs(from:sub(#outer + 1), to:sub(#outer + 1))
    end
    return from, to
end

---Newest first.
---@param ui Ui
---@param transitions MachineTransition[]
local function draw_transitions(ui, transitions)
    ui:table("transitions", { columns = COLUMNS, count = #transitions }, function(_, row, column)
        local taken = transitions[#transitions + 1 - row]
        local from, to = what_differs(taken.from, taken.to)
        ui:label(({ taken.tick, from, to, taken.cause })[column], { overflow = "cut", weak = column == 1 })
    end)
end

---@param ui Ui
function machines.draw(ui)
    if math.abs(ui:time() - machines.listed_at) >= LISTING_SECONDS then
        machines.listed, machines.listed_at = tools.machines(), ui:time()
    end
    if not machines.listed[1] then
        return ui:label("No behaviour or module holds a machine from hfsm.start.", look.WEAK)
    end
    machines.chosen = machines.chosen or machines.listed[1].key
    ui:side("machine list", { side = "left", size = 150 }, draw_list)
    local view = tools.machine(machines.chosen)
    if not view then
        return ui:label("That machine is gone.", look.WEAK)
    end
    ui:label(("%s: %s"):format(view.name, view.result and "ended with " .. view.result or view.path), { strong = true })
    ui:side("states", { side = "left", size = 150 }, function()
        ui:scroll("states", { sideways = true }, function()
            draw_states(ui, view, 0)
        end)
    end)
    draw_transitions(ui, view.transitions)
end

return machines
