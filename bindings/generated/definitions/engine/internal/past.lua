---@meta engine.internal.past
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The host's half of snapshots and rewinding. A position counts the ticks since the input began to be kept.
---@class engine.internal.past
local past = {}

---Keeps a copy of the world, and returns its number and roughly how many bytes it takes.
---@return integer
---@return number
function past.keep_world() end

---Replaces the world with a copy of a kept one. With `keeps_holds`, what scripts hold down now stays down.
---@param number integer
---@param keeps_holds boolean
function past.restore_world(number, keeps_holds) end

---Frees a kept world.
---@param number integer
function past.drop_world(number) end

---How many seconds and bytes of the past `scripts/conf.lua` allows, and whether anyone outside the game may rewind.
---@return number
---@return number
---@return boolean
function past.allowance() end

---The position of the next tick. The input is kept from the first call on.
---@return number
function past.position() end

---Drops the input before a position; with none, drops all and keeps no more.
---@param before number?
function past.forget_input(before) end

---Has the coming ticks see the input between two positions. With `keeps`, `play_again` will repeat that.
---@param from number
---@param to number
---@param keeps boolean
function past.play_input(from, to, keeps) end

---Goes back to a position, and has the coming ticks see the input that was kept.
---@param from number
function past.play_again(from) end

---Notes that one of the game's commands has been given, to be played again with the input.
---@param line string
function past.note_command(line) end

---The lines of the commands that were given after the latest tick.
---@return string[]
function past.latest_commands() end

---Hands the input back to the player.
function past.stop_playing() end

---How many of the coming ticks see input from the past.
---@return number
function past.coming() end

---Whether the next tick sees input from the past.
---@return boolean
function past.is_playing() end

return past
