-- The memory in use, by category.

local look = require("editor.look")
local tools = require("engine.tools")

local KINDS = { { "host", "Host" }, { "lua", "Lua" }, { "gpu", "GPU" } }

local memory = {
    title = "Memory",
    ---The bytes of each category when the user last set a mark.
    ---@type table<string, number>?
    mark = nil,
}

---@param bytes number
---@param sign string
---@return string
local function in_megabytes(bytes, sign)
    return ("%" .. sign .. "9.2f MB"):format(math.round(bytes / 2 ^ 20 * 100) / 100 + 0)
end

---@param ui Ui
---@param row MemoryRow
---@param total number
local function draw_row(ui, row, total)
    ui:label(row.name)
    ui:label(in_megabytes(row.bytes, ""), look.CODE)
    ui:canvas(row.name .. " share", { width = 120, height = 10 }, function(_, size)
        ui:paint_rectangle(vector.zero, size, { fill = look.WELL })
        ui:paint_rectangle(
            vector.zero,
            size * vector.create(row.bytes / math.max(total, 1), 1, 0),
            { fill = look.ACCENT }
        )
    end)
    if memory.mark then
        local growth = row.bytes - (memory.mark[row.kind .. row.name] or 0)
        ui:label(
            in_megabytes(growth, "+"),
            growth > 2 ^ 16 and { monospace = true, colour = look.AMBER } or look.WEAK_CODE
        )
    end
    ui:end_row()
end

---@param ui Ui
---@param rows MemoryRow[]
---@param kind string[]
local function draw_kind(ui, rows, kind)
    local own, total = {}, 0
    for _, row in ipairs(rows) do
        if row.kind == kind[1] then
            own[#own + 1], total = row, total + row.bytes
        end
    end
    ui:label(kind[2], { strong = true, colour = look.ACCENT })
    ui:label(in_megabytes(total, ""), { monospace = true, strong = true })
    ui:end_row()
    for _, row in ipairs(own) do
        draw_row(ui, row, total)
    end
end

---@param ui Ui
function memory.draw(ui)
    local rows = tools.memory()
    if ui:button("Set a mark") then
        memory.mark = {}
        for _, row in ipairs(rows) do
            memory.mark[row.kind .. row.name] = row.bytes
        end
    end
    ui:tooltip("Shows how much each category grows from now on")
    ui:scroll("memory", { sideways = true }, function()
        ui:grid("memory", function()
            for _, kind in ipairs(KINDS) do
                draw_kind(ui, rows, kind)
            end
        end)
    end)
end

return memory
