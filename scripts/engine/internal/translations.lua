-- Finds and reads the files of `assets/translations/`. They are data files, so a save changes them in place.

local data_files = require("engine.internal.data_files")
local host = require("engine.internal.host")

local FOLDER = "assets/translations"
local SHAPE = { type = "table", fields = { name = { type = "string" }, texts = { type = "table", required = true } } }

local translations = {
    ---The path of each language's file. Any save has it looked for again.
    ---@type table<string, string>?
    paths = nil,
}

---@return table<string, string>
function translations.find()
    if not translations.paths then
        translations.paths = {}
        for _, path in ipairs(host.list_files(FOLDER)) do
            local language = path:match("^" .. FOLDER .. "/([^/]+)%.data$")
            if language then
                translations.paths[language] = path
            end
        end
    end
    return translations.paths
end

---@param language string
---@return { name: string?, texts: table<string, any> }?
function translations.read(language)
    local path = translations.find()[language]
    return path and data_files.load(path, not data_files.loaded[path] and SHAPE or nil)
end

return translations
