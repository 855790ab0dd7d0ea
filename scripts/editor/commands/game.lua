local disk = require("editor.core.disk")
local documents = require("editor.core.documents")
local fields = require("editor.level.fields")
local files = require("editor.core.files")
local history = require("editor.core.history")
local jobs = require("editor.core.jobs")
local mirror = require("editor.level.mirror")
local mods = require("engine.mods")
local playing = require("editor.core.playing")
local popups = require("editor.core.popups")
local project = require("engine.project")
local shapes = require("editor.core.shapes")
local tools = require("engine.tools")
local window = require("editor.views.window")
local workspaces = require("editor.core.workspaces")

---@return boolean
local function is_playing()
    return playing.is_playing
end

---@return boolean
local function is_not_playing()
    return not playing.is_playing
end

---A job is another program, and so sees only what is saved.
---@param title string
---@param arguments string[]
local function start_job(title, arguments)
    disk.ask_to_save(documents.unsaved(), function()
        jobs.start(title, arguments)
    end)
end

---A level that has nowhere to keep its light is given a place.
local function bake()
    local level = assert(workspaces.level())
    local node = level.nodes[next(mirror.having(level, "BakedLight")) or "root"]
    local known, path =
        node.components.BakedLight, files.free_path("assets/light/" .. shapes.stem(level.path), ".probes")
    if not known or (known.source or "") == "" then
        history.edit("Add baked light", function()
            fields.set(
                level.document,
                node.id,
                { "components", "BakedLight", known and "source" },
                known and path or { source = path }
            )
        end)
    end
    start_job("Baking", { "bake", "--level", level.path })
end

---@type EditorCommand[]
local all = {
    {
        id = "game.play",
        title = "Play",
        icon = "play",
        keys = { "f5" },
        when = is_not_playing,
        run = function()
            playing.start(playing.likely_level())
            window.show_panel("Viewport")
        end,
    },
    {
        id = "game.play_from_start",
        title = "Play from the start",
        icon = "skip-back",
        keys = { "ctrl+f5" },
        when = is_not_playing,
        run = function()
            playing.start(nil)
            window.show_panel("Viewport")
        end,
    },
    {
        id = "game.pause",
        title = "Pause",
        icon = "pause",
        keys = { "f6" },
        when = is_playing,
        is_on = playing.is_paused,
        run = function()
            tools.run(playing.is_paused() and "resume" or "pause")
        end,
    },
    {
        id = "game.step",
        title = "Step",
        icon = "step-forward",
        keys = { "f7" },
        when = is_playing,
        run = function()
            tools.run("step")
        end,
    },
    {
        id = "game.stop",
        title = "Stop",
        icon = "square",
        keys = { "f8", "f5" },
        is_on = is_playing,
        when = function()
            return playing.has_game
        end,
        run = playing.stop,
    },
    {
        id = "game.switch",
        title = "Switch to the game",
        icon = "gamepad-2",
        keys = { "f10" },
        run = function()
            window.wants_game = true
        end,
    },
    {
        id = "game.bake",
        title = "Bake this level's light",
        icon = "cooking-pot",
        starts_group = true,
        when = function()
            return workspaces.level() and not jobs.running
        end,
        run = bake,
    },
    {
        id = "game.pack",
        title = "Pack the game…",
        icon = "gift",
        when = function()
            return not jobs.running and not jobs.edited_mod
        end,
        run = function()
            local name = tostring(shapes.project().config.name or "game"):lower():gsub("[%s%p]+", "-")
            local ending = project.folder():find("^/") and "" or ".exe"
            popups.ask("Pack the game", "File", "packed/" .. name .. ending, "Pack", function(file)
                start_job("Packing", { "pack", "--out=" .. file })
            end)
        end,
    },
    {
        id = "game.export_mod",
        title = "Export the mod…",
        icon = "file-archive",
        when = function()
            return not jobs.running and jobs.edited_mod ~= nil
        end,
        run = function()
            local name = assert(jobs.edited_mod)
            popups.ask("Export the mod", "File", name .. ".zip", "Export", function(file)
                start_job("Exporting", { "mod", "export", "--out=" .. file, "--", name })
            end)
        end,
    },
    { id = "game.mods", title = "Mods…", icon = "puzzle", run = mods.show_list },
}
for _, job in ipairs({
    { "check", "Check the project", "Checking", "list-checks" },
    { "test", "Run the specs", "Testing", "flask-conical" },
}) do
    table.insert(all, {
        id = "game." .. job[1],
        title = job[2],
        icon = job[4],
        when = function()
            return not jobs.running
        end,
        run = function()
            start_job(job[3], { job[1] })
        end,
    })
end
for _, command in ipairs(all) do
    command.menu = "Game"
end

return all
