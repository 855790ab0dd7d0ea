-- The list of mods that F9 opens, for players too: it switches, orders and trusts them.

local look = require("editor.look")
local mods = require("engine.mods")
local notifications = require("editor.notifications")

local WIDTH = 520
local TRUST_WARNING = "Its editor scripts can then read and change all of your files, and its shaders can freeze the "
    .. "screen. Trust it only if you know who made it."

local mod_list = {
    is_open = false,
    ---The mod that the player is being asked about.
    ---@type string?
    asking = nil,
}

---@param change function
---@param ... any
local function try(change, ...)
    local succeeded, thrown = pcall(change, ...)
    if not succeeded then
        notifications.add((tostring(thrown):gsub("^.-: mods%.[%w_]+: ", "")), true)
    end
end

---@param all ModInfo[]
---@param index integer
---@param other integer
local function swap(all, index, other)
    local names = {}
    for place, info in ipairs(all) do
        names[place] = info.name
    end
    names[index], names[other] = names[other], names[index]
    try(mods.set_order, names)
end

---@param ui Ui
---@param info ModInfo
local function draw_trust(ui, info)
    if mod_list.asking == info.name then
        ui:label(TRUST_WARNING, { colour = look.AMBER, overflow = "wrap" })
    end
    ui:row(function()
        if info.is_trusted then
            ui:label("You trust its shaders and editor scripts.", look.WEAK)
            if ui:button("Distrust " .. info.title) then
                try(mods.set_trusted, info.name, false)
            end
        elseif mod_list.asking ~= info.name then
            ui:label("Its shaders and editor scripts are left out.", look.WEAK)
            mod_list.asking = ui:button("Trust " .. info.title .. "…") and info.name or mod_list.asking
        elseif ui:button("Trust it") then
            try(mods.set_trusted, info.name, true)
            mod_list.asking = nil
        elseif ui:button("Cancel") then
            mod_list.asking = nil
        end
    end)
end

---@param ui Ui
---@param all ModInfo[]
---@param index integer
local function draw_mod(ui, all, index)
    local info = all[index]
    ui:row(function()
        for _, move in ipairs({ { -1, "Load %s earlier", "chevron-up" }, { 1, "Load %s later", "chevron-down" } }) do
            local other = index + move[1]
            local early, late = all[math.min(index, other)], all[math.max(index, other)]
            local can_move = early ~= nil and late ~= nil and not table.find(late.depends, early.name)
            local options = { icon = move[3], hides_label = true, flat = true, enabled = can_move }
            if ui:button(move[2]:format(info.title), options) then
                swap(all, index, other)
            end
        end
        local is_enabled, is_changed = ui:checkbox(info.title, info.is_enabled)
        if is_changed then
            try(mods.set_enabled, info.name, is_enabled)
        end
        ui:label(info.version, look.WEAK)
    end)
    if info.description ~= "" then
        ui:label(info.description:sub(1, 600), { weak = true, overflow = "wrap" })
    end
    if info.problem then
        local heading = info.is_active and "Stopped: " or "Off: "
        ui:label(heading .. info.problem:sub(1, 600), { colour = look.RED, overflow = "wrap" })
    end
    if info.needs_trust then
        draw_trust(ui, info)
    end
end

---@param ui Ui
local function draw_contents(ui)
    local all = mods.list()
    ui:heading("Mods")
    ui:label(all[1] and "Where two change the same thing, the lower one wins." or "There are none yet.", look.WEAK)
    ui:scroll("mods", { height = 360 }, function()
        for index, info in ipairs(all) do
            ui:separator()
            ui:scope({ id = info.name }, function()
                draw_mod(ui, all, index)
            end)
        end
    end)
    ui:separator()
    ui:label("A mod is a folder or a zip in", look.WEAK)
    for _, folder in ipairs(mods.folders()) do
        ui:label(folder, { monospace = true, overflow = "wrap" })
    end
    mod_list.is_open = not ui:button("Close", { shortcut = "F9" })
end

---@param ui Ui
function mod_list.draw(ui)
    local stays = mod_list.is_open
        and ui:modal("mods", function()
            ui:scope({ width = WIDTH }, draw_contents)
        end)
    mod_list.is_open = mod_list.is_open and stays
end

return mod_list
