-- Finds the user's own frames on the stack, so that failures point at the spec and never into the engine.

local stack = {}

---@class spec.Frame
---@field file string
---@field line integer
---@field name? string The function's name, where it has one.

---@param source string
---@return boolean
local function is_users(source)
    return not (source == "[C]" or source:find("^scripts/engine/") or source:find("^__mlua"))
end

---Lists the innermost frames outside the engine.
---@param limit integer
---@return spec.Frame[]
function stack.frames(limit)
    local frames, level = {}, 2
    while #frames < limit do
        local source, line, name = debug.info(level, "sln")
        if not source then
            break
        end
        if is_users(source) then
            frames[#frames + 1] = { file = source, line = line, name = name ~= "" and name or nil }
        end
        level = level + 1
    end
    return frames
end

---Puts `file:line: ` before a message.
---@param frame spec.Frame?
---@param message string
---@return string
function stack.at(frame, message)
    return frame and frame.file .. ":" .. frame.line .. ": " .. message or message
end

---Reads the position that a message starts with, unless it lies in the engine.
---@param message string
---@return spec.Frame?
function stack.position_in(message)
    local file, line = message:match("^([^:\n]+%.luau?):(%d+):")
    return file and is_users(file) and { file = file, line = tonumber(line) } or nil
end

---Drops the `file:line: ` that an error's text starts with.
---@generic T
---@param thrown T
---@return T
function stack.without_position(thrown)
    return type(thrown) == "string" and (thrown:gsub("^.-:%d+: ", "", 1)) or thrown
end

---Throws a message that blames the innermost line outside the engine.
---@param message string
function stack.fail(message)
    error(stack.at(stack.frames(1)[1], message), 0)
end

---@param frames spec.Frame[]
---@return string? trace One line a frame, innermost first.
function stack.trace(frames)
    local lines = {}
    for index, frame in ipairs(frames) do
        lines[index] = frame.file .. ":" .. frame.line .. (frame.name and " in " .. frame.name or "")
    end
    return lines[1] and table.concat(lines, "\n")
end

return stack
