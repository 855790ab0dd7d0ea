-- The search that `assert.matches` and `assert.error_matches` share.

local lazy = require("engine.spec.lazy")
local stack = require("engine.spec.stack")

---@module "engine.spec.compare"
local compare = lazy("compare")
---@module "engine.spec.format"
local format = lazy("format")

local text_search = {}

---Searches as the arguments from the third on ask: `start, plain`, with a message before, between or after them.
---@param state spec.State
---@param arguments spec.Arguments
---@param pattern string
---@param text string? Nil only reads the arguments.
---@return any[] captures Empty when not found.
function text_search.run(state, arguments, pattern, text)
    local options = { arguments[3], arguments[4], arguments[5] }
    for index = 1, 3 do
        local option = options[index]
        if option and option ~= true and not tonumber(option) then
            state.failure_message = option
            for later = index, 3 do
                options[later] = options[later + 1]
            end
            break
        end
    end
    local start, plain = options[1], options[2]
    if start ~= nil and not tonumber(start) then
        stack.fail("a search starts at a number, got " .. format.value(start))
    end
    state.pattern, state.plain = pattern, plain
    return text and compare.search(text, pattern, tonumber(start), plain) or {}
end

---Words what the last search wished for.
---@param state spec.State
---@return string
function text_search.wish(state)
    return (state.mod and "" or "not ") .. (state.plain and "containing " or "matching ") .. format.value(state.pattern)
end

return text_search
