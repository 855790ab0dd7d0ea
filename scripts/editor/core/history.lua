-- Every edit is a step of patches, which can be undone. There is one history for all files, as one edit may change several.

local documents = require("editor.core.documents")
local formats = require("editor.core.formats")
local patch = require("engine.patch")
local session = require("engine.session")
local values = require("editor.core.values")

local MAX_STEPS = 5000

---For each document, each unit that has been replaced, in a box since it may be nil.
---@alias Replaced table<Document, table<string, any[]>>

---@class Step
---@field label string
---@field changes { document: Document, key: string, forward: any, back: any }[]
---@field before any Where the user was, as `place` tells it.
---@field after any
---@field replaced? Replaced Until the gesture that it belongs to is over.
---@field undo? fun() For what is no change to a document, such as moving a file.
---@field redo? fun()

local history = {
    ---@type Step[]
    steps = {},
    ---How many of them are done.
    done = 0,
    ---@type Replaced?
    running = nil,
    ---While the mouse is down or a text is typed, edits with one label are one step.
    is_in_gesture = false,
    ---Why nothing can be edited just now.
    ---@type string?
    refusal = nil,
    ---What shows documents. `check` raises if it cannot show them as they are, `place` tells where the user is, and
    ---`go_to` takes them back there.
    ---@type { check: fun(), place: (fun(): any), go_to: fun(place: any) }
    shown = nil,
}

---@param document Document
---@param key string
---@param unit any
function history.put(document, key, unit)
    local running = history.running or error("a change is made inside editor.edit", 3)
    if unit ~= document.units[key] then
        running[document] = running[document] or {}
        running[document][key] = running[document][key] or { document.units[key] }
        documents.put(document, key, unit)
    end
end

---Sets what is at some keys of a file that is one unit.
---@param document Document
---@param keys any[]
---@param value any
function history.set(document, keys, value)
    history.put(document, formats.REST, values.with(document.units[formats.REST], keys, values.plain(value)))
end

---@param replaced Replaced
local function put_back(replaced)
    session.keep_alive()
    for document, units in pairs(replaced) do
        for key, box in pairs(units) do
            documents.put(document, key, box[1])
        end
    end
end

---Makes changes, all of them or none.
---@param body fun()
---@return Replaced
local function attempt(body)
    local replaced, place = {}, history.shown.place()
    history.running = replaced
    local succeeded, thrown = pcall(function()
        body()
        history.shown.check()
    end)
    history.running = nil
    if not succeeded then
        put_back(replaced)
        pcall(history.shown.go_to, place)
        error(thrown, 0)
    end
    return replaced
end

---Ends the step that a gesture is adding to. One that has changed nothing after all is dropped.
function history.seal()
    local step = history.steps[history.done]
    for document, units in pairs(step and step.replaced or {}) do
        for key, box in pairs(units) do
            local old, new = { unit = box[1] }, { unit = document.units[key] }
            if not values.equal(old, new) then
                local change =
                    { document = document, key = key, forward = patch.diff(old, new), back = patch.diff(new, old) }
                table.insert(step.changes, change)
            end
        end
    end
    if step and step.replaced then
        step.replaced = nil
        if not (step.changes[1] or step.undo) then
            history.steps[history.done], history.done = nil, history.done - 1
        end
    end
end

---@param step Step
local function push(step)
    for index = #history.steps, history.done + 1, -1 do
        history.steps[index] = nil
    end
    table.insert(history.steps, step)
    if #history.steps > MAX_STEPS then
        table.remove(history.steps, 1)
    end
    history.done = #history.steps
end

---@param replaced Replaced
---@return boolean
local function has_changed(replaced)
    for document, units in pairs(replaced) do
        for key, box in pairs(units) do
            if not values.equal(box[1], document.units[key]) then
                return true
            end
        end
    end
    return false
end

local function check_allowed()
    if history.refusal then
        error(history.refusal, 0)
    end
end

---Runs a function's changes as one step. If it raises, they are taken back and the error goes on.
---@param label string
---@param body fun()
function history.edit(label, body)
    if history.running then
        return body()
    end
    check_allowed()
    local last = history.steps[history.done]
    local open = history.is_in_gesture and last and last.label == label and last.replaced
    if not open then
        history.seal()
    end
    local before = history.shown.place()
    local replaced = attempt(body)
    if open then
        for document, units in pairs(replaced) do
            open[document] = open[document] or {}
            for key, box in pairs(units) do
                open[document][key] = open[document][key] or box
            end
        end
        last.after = history.shown.place()
    elseif has_changed(replaced) then
        push({ label = label, changes = {}, before = before, after = history.shown.place(), replaced = replaced })
    end
    if not history.is_in_gesture then
        history.seal()
    end
end

---Does something that is no change to a document, as a step.
---@param label string
---@param redo fun()
---@param undo fun()
function history.act(label, redo, undo)
    check_allowed()
    history.seal()
    redo()
    push({ label = label, changes = {}, redo = redo, undo = undo })
end

---Takes back what the gesture under way has done.
function history.cancel()
    local step = history.steps[history.done]
    if step and step.replaced then
        put_back(step.replaced)
        history.seal()
        history.shown.go_to(step.before)
    end
end

---@param step Step
---@param way "forward"|"back"
local function play(step, way)
    local action = way == "back" and step.undo or way == "forward" and step.redo
    if action then
        return action()
    end
    attempt(function()
        for index, change in ipairs(step.changes) do
            local unit = patch.apply({ unit = change.document.units[change.key] }, change[way]).unit
            history.put(change.document, change.key, unit)
            if index % 1000 == 0 then
                session.keep_alive()
            end
        end
        history.shown.go_to(way == "back" and step.before or step.after)
    end)
end

---Undoes or redoes steps until so many are done.
---@param done integer
function history.go_to(done)
    check_allowed()
    history.seal()
    while history.done > math.max(done, 0) do
        play(history.steps[history.done], "back")
        history.done = history.done - 1
    end
    while history.done < math.min(done, #history.steps) do
        play(history.steps[history.done + 1], "forward")
        history.done = history.done + 1
    end
end

---@param steps integer Back, if it is below 0.
function history.move(steps)
    history.seal()
    history.go_to(history.done + steps)
end

return history
