---@meta engine.audio
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Sounds and music. They are part of the world, and so rewind with it and play out alike with no device. A loop is an
---`AudioSource`, so that it has an entity to end with.
---@class engine.audio
local audio = {}

---Plays a sound once, and returns its number.
---@param path string
---@param options SoundOptions?
---@return integer
function audio.play(path, options) end

---Stops a sound, at once or with a fade. Like the next two, it does nothing to one that is over.
---@param sound integer
---@param seconds number?
function audio.stop(sound, seconds) end

---Changes a sound's volume, at once or with a fade.
---@param sound integer
---@param volume number
---@param seconds number?
function audio.set_volume(sound, volume, seconds) end

---Changes a sound's pitch.
---@param sound integer
---@param pitch number
function audio.set_pitch(sound, pitch) end

---Whether a sound has yet to end, be stopped or be dropped.
---@param sound integer
---@return boolean
function audio.is_playing(sound) end

---Cross-fades to a piece of music, and returns its number. If that is the one playing, it goes on where it is.
---@param path string
---@param options MusicOptions?
---@return integer
function audio.play_music(path, options) end

---Fades the music out, by default in a second.
---@param seconds number?
function audio.stop_music(seconds) end

---The music, unless it is over or fading out.
---@return SoundInfo?
function audio.music() end

---Changes a bus, at once or with a fade. That goes into saved games, and rewinds.
---@param bus string
---@param changes BusChanges
---@param seconds number?
function audio.set_bus(bus, changes, seconds) end

---A bus as it is now.
---@param bus string
---@return BusLevels
function audio.bus(bus) end

---The names of the buses, each after its parent.
---@return string[]
function audio.buses() end

---Sets the player's own volume for a bus, from 0 to 1, and keeps it in their settings. It multiplies the game's.
---@param bus string
---@param volume number
function audio.set_player_volume(bus, volume) end

---What that was last given; at first 1.
---@param bus string
---@return number
function audio.player_volume(bus) end

---The sounds that have not ended, oldest first.
---@return SoundInfo[]
function audio.playing() end

---For specs: those of the latest 256 sounds that have this path, or all of them, each as it was at its start.
---@param path string?
---@return SoundInfo[]
function audio.played(path) end

---Empties that list.
function audio.forget_played() end

return audio
