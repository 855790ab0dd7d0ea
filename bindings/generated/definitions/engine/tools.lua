---@meta engine.tools
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---What the panels in `scripts/editor/` see of the game and the program. They run in a VM of their own and get copies.
---A spec may call these too, and is then its own game.
---@class engine.tools
local tools = {}

---Runs a command or a line of Lua in the game once this frame is drawn, as if it had been typed.
---@param line string
function tools.run(line) end

---Adds a line to the log that the terminal does not show, such as what was typed.
---@param text string
function tools.echo(text) end

---Chooses the lines that `log_line` counts, and brings those up to date. The log keeps the last 100,000.
---@param filter LogFilter?
---@return LogSummary
function tools.filter_log(filter) end

---One of the lines that `filter_log` has chosen, counted from 1, unless it has been dropped since.
---@param index integer
---@return LogLine?
function tools.log_line(index) end

---Empties the log in memory. Its file stays.
function tools.clear_log() end

---The news since the last call, such as each reload's report.
---@return Notice[]
function tools.take_notices() end

---Where the time of the latest frames went. It is measured only while this is being called.
---@return Profile
function tools.profile() end

---The memory in use, by category. What native libraries allocate for themselves is not in it.
---@return MemoryRow[]
function tools.memory() end

---Opens a file of the project in the user's code editor, and returns whether there is such a file. In a spec nothing opens.
---@param path string
---@param line integer?
---@return boolean
function tools.open_file(path, line) end

---Whether the command line has asked for the tools to show.
---@return boolean
function tools.starts_open() end

return tools
