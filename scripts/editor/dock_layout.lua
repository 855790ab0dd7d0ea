-- Finds, opens and closes tabs in a layout of `Ui:dock`. No function changes the layout that it is given.

local dock_layout = {}

---A copy, in which a function has had its way with each part that has tabs.
---@param layout DockLayout
---@param change fun(leaf: DockLayout)
---@return DockLayout
local function with_each_leaf(layout, change)
    local copy = table.clone(layout)
    for _, list in ipairs({ "parts", "windows" }) do
        copy[list] = {}
        for index, inner in ipairs(layout[list] or {}) do
            copy[list][index] = with_each_leaf(inner, change)
        end
    end
    if not copy.parts[1] then
        copy.tabs = table.clone(layout.tabs or {})
        change(copy)
    end
    return copy
end

---@param layout DockLayout
---@param title string
---@return boolean
function dock_layout.has(layout, title)
    local has = false
    with_each_leaf(layout, function(leaf)
        has = has or table.find(leaf.tabs, title) ~= nil
    end)
    return has
end

---With a tab in front. One that was closed joins the last part.
---@param layout DockLayout
---@param title string
---@return DockLayout
function dock_layout.showing(layout, title)
    local is_there = false
    local changed = with_each_leaf(layout, function(leaf)
        if table.find(leaf.tabs, title) then
            leaf.active, is_there = title, true
        end
    end)
    local last = changed
    while last.parts[1] do
        last = last.parts[#last.parts]
    end
    if not is_there then
        table.insert(last.tabs, title)
        last.active = title
    end
    return changed
end

---@param layout DockLayout
---@param title string
---@return DockLayout
function dock_layout.without(layout, title)
    return with_each_leaf(layout, function(leaf)
        local place = table.find(leaf.tabs, title)
        if place then
            table.remove(leaf.tabs, place)
        end
    end)
end

return dock_layout
