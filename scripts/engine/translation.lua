local check = require("engine.internal.check")
local data = require("engine.internal.data")
local host = require("engine.internal.host")
local plurals = require("engine.internal.plurals")
local settings = require("engine.settings")
local translations = require("engine.internal.translations")

local SETTING = "language"

---The game's texts in the player's language, from `assets/translations/LANGUAGE.data`. Those files reload live.
---@class engine.translation
local translation = {}

---The language that the player has chosen, or else that of `scripts/conf.lua`.
---@return string
function translation.language()
    local chosen = settings.get(SETTING, nil)
    return translations.find()[chosen or false] and chosen or host.language()
end

---Chooses a language, and keeps it in the player's settings under `language`.
---@param language string The name of its file, like `de` or `pt-BR`.
function translation.set_language(language)
    check.type("translation.set_language", "language", language, "string")
    if not translations.find()[language] and language ~= host.language() then
        local hint = check.suggest(language, translations.find())
        check.fail("translation.set_language: there is no file assets/translations/%s.data%s", language, hint)
    end
    settings.set(SETTING, language)
end

---The languages that have files, each as its `value` with its own name as `text`: the options of a `gui.choice`.
---@return { value: string, text: string }[]
function translation.languages()
    local found = {}
    for index, language in ipairs(data.names(translations.find())) do
        found[index] = { value = language, text = (translations.read(language) or {}).name or language }
    end
    return found
end

---@param key string
---@return any entry
---@return string language
local function look_up(key)
    local chosen = translation.language()
    for _, language in ipairs({ chosen, chosen:match("^%a*"), host.language() }) do
        local file = translations.read(language)
        if file and file.texts[key] ~= nil then
            return file.texts[key], language
        end
    end
    return key, chosen
end

---A key's text, with each `{name}` replaced by that value. A text with plural forms goes by the value `count`. What
---`pt-BR` lacks is taken from `pt`, then from the language of `scripts/conf.lua`; and failing those, it is the key.
---@param key string
---@param values? table<string, any>
---@return string
function translation.text(key, values)
    check.type("translation.text", "key", key, "string")
    check.type("translation.text", "values", values, "table?")
    local entry, language = look_up(key)
    if type(entry) == "table" then
        local count = values and values.count
        if type(count) ~= "number" then
            check.fail("translation.text: '%s' has plural forms, and needs a number as the value 'count'", key)
        end
        entry = count == 0 and entry.zero or entry[plurals.category(language, count)] or entry.other
    end
    if type(entry) ~= "string" then
        local path = translations.find()[language]
        check.fail("%s: texts.%s: expected a text, or plural forms with 'other' among them", path, key)
    end
    return values
            and entry:gsub("{([%w_\128-\255]+)}", function(name)
                return values[name] ~= nil and tostring(values[name]) or nil
            end)
        or entry
end

---For specs: the keys that the language of `scripts/conf.lua` has and this one lacks, sorted.
---@param language string
---@return string[]
function translation.missing(language)
    check.type("translation.missing", "language", language, "string")
    local source, own, missing = translations.read(host.language()), translations.read(language), {}
    for _, key in ipairs(data.names(source and source.texts or {})) do
        missing[#missing + 1] = not (own and own.texts[key] ~= nil) and key or nil
    end
    return missing
end

return translation
