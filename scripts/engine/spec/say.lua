-- `say`: the texts of custom assertions, by key and language.

local stack = require("engine.spec.stack")

local say = {}

local language, fallback = "en", "en"

---@type table<string, table<string, string>>
local texts = { en = {} }
say._registry = texts

---@param _ any
---@param name string
function say.set_namespace(_, name)
    language, texts[name] = name, texts[name] or {}
end

---@param _ any
---@param name string The language to use for keys that the current one lacks.
function say.set_fallback(_, name)
    fallback, texts[name] = name, texts[name] or {}
end

---@param _ any
---@param key string
---@param text string
function say.set(_, key, text)
    texts[language][key] = text
end

---@param key string
---@return boolean
function say.has(key)
    return (texts[language][key] or texts[fallback][key]) ~= nil
end

---Fills each `%s` of a text with the next value. No `string.format`: a stray `%` must not hide the real failure.
---@param key string
---@param values? table
---@return string?
function say.text(key, values)
    if values ~= nil and type(values) ~= "table" then
        stack.fail("say takes its values in a table, got " .. type(values))
    elseif not say.has(key) then
        return nil
    end
    local used = 0
    local text = tostring(texts[language][key] or texts[fallback][key]):gsub("%%[%%sdq]", function(slot)
        if slot == "%%" then
            return "%"
        end
        used = used + 1
        return tostring((values or {})[used])
    end)
    return text
end

return setmetatable(say, {
    __call = function(_, key, values)
        return say.text(key, values)
    end,
})
