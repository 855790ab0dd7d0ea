---@meta engine.session
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---For the editor: the window and the game round it. Only the tools and specs may call these, and a spec has neither.
---@class engine.session
local session = {}

---Says what the editor wants from now on.
---@param mode EditorMode
function session.configure(mode) end

---For once in each frame.
---@return SessionState
function session.poll() end

---After this frame, starts the game afresh in a new VM: in a level, or else in its own first. It sees all drafts.
---@param level string?
function session.play(level) end

---After this frame, ends the game.
function session.stop() end

---Where there is no project: has the editor open this one, once the program quits.
---@param folder string
function session.open_project(folder) end

---The user's own folder.
---@return string
function session.home_folder() end

---Starts the time limit anew, for a long task that is getting on.
function session.keep_alive() end

---Real seconds since 1970.
---@return number
function session.clock() end

return session
