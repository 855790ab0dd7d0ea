-- Which form of a word goes with a count, by the categories of the Unicode CLDR.

---@type table<string, fun(count: number): string>
local rules = {}

---@param languages string
---@param rule fun(count: number): string
local function define(languages, rule)
    for language in languages:gmatch("%S+") do
        rules[language] = rule
    end
end

---@param count number
---@return boolean
local function ends_in_few(count)
    return count % 1 == 0 and count % 10 >= 2 and count % 10 <= 4 and (count % 100 < 12 or count % 100 > 14)
end

---@param count number
---@return boolean
local function ends_in_one(count)
    return count % 10 == 1 and count % 100 ~= 11
end

define("ja ko zh th vi id ms", function()
    return "other"
end)
define("fr pt", function(count)
    return count < 2 and "one" or "other"
end)
define("hi bn fa", function(count)
    return count <= 1 and "one" or "other"
end)
define("ru uk be", function(count)
    return count % 1 ~= 0 and "other" or ends_in_one(count) and "one" or ends_in_few(count) and "few" or "many"
end)
define("hr sr bs", function(count)
    return ends_in_one(count) and "one" or ends_in_few(count) and "few" or "other"
end)
define("pl", function(count)
    return count % 1 ~= 0 and "other" or count == 1 and "one" or ends_in_few(count) and "few" or "many"
end)
define("cs sk", function(count)
    return count % 1 ~= 0 and "many" or count == 1 and "one" or count >= 2 and count <= 4 and "few" or "other"
end)
define("ro", function(count)
    local is_few = count == 0 or count % 1 ~= 0 or count % 100 >= 1 and count % 100 <= 19
    return count == 1 and "one" or is_few and "few" or "other"
end)
define("he", function(count)
    return count == 1 and "one" or count == 2 and "two" or "other"
end)
define("ar", function(count)
    local rest = count % 1 == 0 and count % 100 or 0
    return ({ "zero", "one", "two" })[count + 1] or rest >= 11 and "many" or rest >= 3 and "few" or "other"
end)

local plurals = {}

---@param language string
---@param count number
---@return string
function plurals.category(language, count)
    local rule = language ~= "pt-PT" and rules[language:match("^%a*"):lower()]
    return rule and rule(math.abs(count)) or math.abs(count) == 1 and "one" or "other"
end

return plurals
