---@meta engine.project
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---For the editor: the project's folder. A draft is a file's unsaved content, which assets, prefabs and the game then read
---in its place. While a mod is edited, files read as the game has them with its mods, and are written into that mod: as
---patches, where they can be. Only the tools and specs may call these.
---@class engine.project
local project = {}

---Where the project is.
---@return string
function project.folder() end

---The text that is on disk, whatever its encoding; nil if there is no such file.
---@param path string
---@return string?
function project.read(path) end

---Whether a file is on disk, and not just a draft.
---@param path string
---@return boolean
function project.exists(path) end

---Writes a text, all of it or none, and drops the file's draft.
---@param path string
---@param text string
function project.write(path, text) end

---Deletes a file, if there is one.
---@param path string
function project.delete(path) end

---Gives a file another path, which must be free, and changes nothing that names it.
---@param from string
---@param to string
function project.rename(from, to) end

---Moves files from the keys to the values, and rewrites every file that names them; or changes nothing. There must
---be no drafts. Returns the paths of the files that were rewritten.
---@param moves table<string, string>
---@return string[]
function project.move(moves) end

---Sets a file's draft, or with nil drops it.
---@param path string
---@param text string?
function project.draft(path, text) end

---Sets a file's draft to a PNG.
---@param path string
---@param image ImageData
function project.draft_image(path, image) end

---The PNG that is on disk; nil if there is no such file.
---@param path string
---@param kind TexelKind
---@return ImageData?
function project.read_image(path, kind) end

---Makes a file from anywhere the draft of a path, and likewise the files beside it that a model needs. Returns the
---paths of them all, its own first.
---@param file string
---@param path string
---@return string[]
function project.draft_copy(file, path) end

---Writes a file's draft, all of it or none, and drops that.
---@param path string
function project.save_draft(path) end

---The names in any folder of this machine, sorted. Those of folders end in a slash. By default it is the project's.
---@param folder string?
---@return string[]
function project.browse(folder) end

---The project's files that have been saved or deleted since the last call.
---@return string[]
function project.take_changes() end

---The files that have been dropped on the window since the last call.
---@return string[]
function project.take_dropped() end

---Runs `moonseed bake`, `check`, `cook`, `mod`, `new`, `pack` or `test` in the project's folder, and returns the job's number.
---@param arguments string[]
---@return integer
function project.start_job(arguments) end

---How a job is getting on.
---@param number integer
---@return JobNews
function project.poll_job(number) end

---Ends a job at once.
---@param number integer
function project.cancel_job(number) end

---Locks an empty file, which it makes, until it is deleted or the tools end. Returns false if another program has it.
---@param path string
---@return boolean
function project.claim(path) end

return project
