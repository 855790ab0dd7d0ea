---@meta engine.internal.host
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---What the engine's Lua runs the game with.
---@class engine.internal.host
local host = {}

---Applies what `scripts/conf.lua` returned, and returns its `systems`. The world keeps its seed and tick rate.
---@param config any
---@return string[]
function host.configure(config) end

---Raises if `configure` would.
---@param config any
function host.check_config(config) end

---Replaces the world with an empty one. Without a seed it takes the configured one, or 0.
---@param seed integer?
function host.reset_world(seed) end

---The language that `scripts/conf.lua` names.
---@return string
function host.language() end

---The world's seed.
---@return integer
function host.seed() end

---Says what scripts are being run for, and returns what that was before.
---@param phase Phase
---@return Phase
function host.set_phase(phase) end

---Samples the input and advances the clock. Returns whether the game is paused.
---@return boolean
function host.begin_tick() end

---Steers agents, steps the animation graphs, and moves characters by both.
function host.advance_characters() end

---Poses the characters, and moves what hangs on their joints.
function host.pose_characters() end

---Ends the tick for all that sounds.
function host.step_sounds() end

---Advances the physical world by one tick.
function host.step_physics() end

---Moves cloth and plants by one tick.
function host.step_cloth() end

---Takes the events that the world has queued, and returns how many there are.
---@return integer
function host.take_happenings() end

---The entity and the name of one of those.
---@param number integer
---@return Entity
---@return string
function host.happening(number) end

---Its arguments, or nil if it is to be passed over.
---@param number integer
---@return any[]?
function host.happening_arguments(number) end

---Brings transforms, physics and the scene up to date with what scripts have done.
function host.settle() end

---The next fraction of the world's stream, or of a stand-in while the world must not change.
---@return number
function host.random() end

---Restarts the stream that `random` would use now.
---@param seed number
function host.seed_random(seed) end

---Real seconds since some moment. Never for the simulation.
---@return number
function host.real_time() end

---Gives the scripts that run from now on this many times the time limit, and ends a stop.
---@param limits number
function host.grant_time(limits) end

---The watchdog's clock, in time limits.
---@return number
function host.watchdog_clock() end

---Whether the watchdog is stopping the game's scripts.
---@return boolean
function host.is_overrun() end

---Whether the project has a file.
---@param path string
---@return boolean
function host.file_exists(path) end

---Whether a file is the project's own, and not just the engine's.
---@param path string
---@return boolean
function host.is_own_file(path) end

---The paths of the files below a folder.
---@param folder string
---@return string[]
function host.list_files(folder) end

---The end of a message about a wrong name, or an empty string.
---@param wrong string
---@param candidates string[]
---@return string
function host.did_you_mean(wrong, candidates) end

---Shows an error until the next good save. One with the same message is shown once.
---@param message string
---@param details string
function host.report_error(message, details) end

---Takes down the errors that are showing.
function host.clear_errors() end

---Logs and shows something that the game goes on without, unless that has been said since the last good save.
---@param warning string
function host.warn(warning) end

---Logs and shows a warning, however often it has been given before.
---@param warning string
function host.complain(warning) end

---Gives the game an empty data folder that is only in memory.
function host.forget_user_files() end

---Logs news and shows it for a moment.
---@param news string
function host.announce(news) end

---Whether someone wants to know where the time goes.
---@return boolean
function host.is_profiling() end

---Adds the time of a behaviour or a module to this frame's profile.
---@param name string
---@param seconds number
---@param calls number
function host.add_script_time(name, seconds, calls) end

---Hands over the outcome of a spec.
---@param result SpecResult
function host.report_spec(result) end

return host
