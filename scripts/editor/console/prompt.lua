-- The console's input: commands and Lua, with completion and a history that outlasts the run.

local look = require("editor.look")
local preferences = require("editor.preferences")
local tools = require("engine.tools")

local KEPT_LINES = 200
local SHOWN_SUGGESTIONS = 8

local prompt = {
    text = "",
    wants_focus = false,
    has_focus = false,
    ---How far back in the history the text is from.
    steps_back = 0,
    ---What was being typed before that.
    draft = "",
    ---@type Completion
    completion = { suggestions = {}, usage = "" },
    ---The suggestion that Tab has put in, counted from 1.
    chosen = 0,
}

---@return string[] # Oldest first.
local function history()
    return preferences.get("console.history", {})
end

---@param text string
local function take_typed(text)
    prompt.text, prompt.chosen = text, 0
    prompt.completion = text ~= "" and tools.complete(text) or { suggestions = {}, usage = "" }
end

---@param steps integer
local function go_back(steps)
    local lines = history()
    prompt.draft = prompt.steps_back == 0 and prompt.text or prompt.draft
    prompt.steps_back, prompt.wants_focus = math.clamp(prompt.steps_back + steps, 0, #lines), true
    take_typed(tostring(lines[#lines + 1 - prompt.steps_back] or prompt.draft))
end

---The only suggestion is taken. Of several, each Tab puts in the next.
local function complete()
    local suggestions = prompt.completion.suggestions
    if #suggestions == 1 then
        take_typed(suggestions[1].line)
    elseif suggestions[1] then
        prompt.chosen = prompt.chosen % #suggestions + 1
        prompt.text = suggestions[prompt.chosen].line
    end
    prompt.wants_focus = true
end

local function submit()
    local line, lines = prompt.text:match("^%s*(.*%S)"), table.clone(history())
    if line then
        lines[#lines + (lines[#lines] == line and 0 or 1)] = line
        preferences.set("console.history", table.move(lines, math.max(#lines - KEPT_LINES + 1, 1), #lines, 1, {}))
        -- The line may end the game.
        preferences.store()
        tools.echo("> " .. line)
        tools.run(line)
    end
    prompt.steps_back = 0
    take_typed("")
end

---@param ui Ui
local function draw_suggestions(ui)
    local suggestions = prompt.completion.suggestions
    local first = math.max(prompt.chosen - SHOWN_SUGGESTIONS, 0) + 1
    if prompt.completion.usage ~= "" then
        ui:label(prompt.completion.usage, look.WEAK_CODE)
    end
    for index = first, math.min(first + SHOWN_SUGGESTIONS - 1, #suggestions) do
        if ui:selectable(suggestions[index].word, index == prompt.chosen, look.CODE) then
            take_typed(suggestions[index].line)
            prompt.wants_focus = true
            return
        end
        ui:tooltip(suggestions[index].doc)
    end
    local meant = suggestions[#suggestions == 1 and 1 or prompt.chosen]
    ui:label(
        meant and meant.doc or #suggestions > SHOWN_SUGGESTIONS and ("%d in all"):format(#suggestions) or "",
        look.WEAK
    )
end

---Returns whether a line has just been entered.
---@param ui Ui
---@return boolean
function prompt.draw(ui)
    if prompt.has_focus then
        if ui:shortcut("up") then
            go_back(1)
        elseif ui:shortcut("down") then
            go_back(-1)
        elseif ui:shortcut("tab") then
            complete()
        end
    end
    if prompt.text ~= "" then
        ui:row({ gap = 4, wraps = true }, draw_suggestions)
    end
    local hint = "A command or Lua. Tab completes, and help lists the commands."
    local options =
        { placeholder = hint, monospace = true, hides_label = true, keeps_focus = true, focus = prompt.wants_focus }
    local text, is_changed, is_entered = ui:input("Prompt", prompt.text, options)
    prompt.has_focus = ui:response().focused
    -- A click on a suggestion takes the keyboard away again in the same frame.
    prompt.wants_focus = prompt.wants_focus and not prompt.has_focus
    if is_changed then
        prompt.steps_back = 0
        take_typed(text)
    end
    if is_entered then
        submit()
    end
    return is_entered
end

return prompt
