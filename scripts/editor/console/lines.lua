-- One line of the log, with a link on each file and line that it names.

local colours = require("editor.console.colours")
local log = require("engine.log")
local look = require("editor.look")
local tools = require("engine.tools")

---A row shows no more than fits, and laying a long text out takes time.
local LONGEST_TEXT = 400
local MARKS = { debug = "D", info = "I", warning = "W", error = "E" }
local FILE_AND_LINE = "%f[%w_\128-\255][%w_%-/.\128-\255]+%.%a+:%d+"
local FOLDERS =
    { assets = true, data = true, mods = true, prefabs = true, scripts = true, shaders = true, tests = true }

local lines = {}

---Where a place starts whose path may have spaces: at the last of the project's folders before its end.
---@param text string
---@param from integer
---@param after integer
---@return integer?
local function start_of_path(text, from, after)
    local found = nil
    for start, folder in text:sub(from, after - 1):gmatch("()%f[%w_/.-](%l+)/") do
        found = FOLDERS[folder] and from + start - 1 or found
    end
    return found and text:sub(found, after - 1):find("^[^:,'\"]*:%d+$") and found or nil
end

---@param place string Like `scripts/main.lua:3`.
local function open(place)
    local path, line = place:match("^(.*):(%d+)$")
    if not tools.open_file(path, math.min(tonumber(line) or 1, 1e9)) then
        log.notify(("%s is no file in the project's folder"):format(path))
    end
end

---@param ui Ui
---@param line LogLine
local function draw_menu(ui, line)
    if ui:button("Copy the line") then
        ui:copy(line.text)
    end
    if line.place:find(":%d+$") and ui:button("Open " .. line.place) then
        open(line.place)
    end
end

---@param ui Ui
---@param line LogLine
function lines.draw(ui, line)
    local text, style =
        line.text:sub(1, LONGEST_TEXT):gsub("\t", "  "), { monospace = true, colour = colours.of(line.level) }
    local heading = ("%s %-7s"):format(MARKS[line.level], line.source)
    ui:label(line.is_first and heading or (" "):rep(#heading), look.WEAK_CODE)
    if line.repeats > 1 and line.is_first then
        ui:label(("×%d"):format(line.repeats), { monospace = true, colour = look.ACCENT })
    end
    ui:row({ gap = 0 }, function()
        local from = 1
        for last_word, after in text:gmatch("()" .. FILE_AND_LINE .. "()") do
            local start = start_of_path(text, from, after) or last_word --[[@as integer]]
            local place = text:sub(start, after - 1)
            if start > from then
                ui:label(text:sub(from, start - 1), style)
            end
            if ui:link(place, look.CODE) then
                open(place)
            end
            from = after
        end
        style.overflow = "cut"
        ui:label(text:sub(from), style)
        ui:context_menu(function()
            draw_menu(ui, line)
        end)
        if line.is_first and line.place:find(":%d+$") and ui:available_size().x > 8 * #line.place + 16 then
            ui:space(12)
            if ui:link(line.place, { size = 11, weak = true }) then
                open(line.place)
            end
        end
    end)
end

return lines
