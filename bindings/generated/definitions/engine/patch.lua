---@meta engine.patch
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Differences between plain data, as plain data: a patch is a table of just what has changed. No function here changes
---its arguments, or returns a table that they hold.
---@class engine.patch
local patch = {}

---The patch that turns one value into another. For equal ones it is empty.
---@param from any
---@param to any
---@return any
function patch.diff(from, to) end

---The base with the patch applied. It need not be the base that the patch was made from.
---@param base any
---@param changes any
---@return any
function patch.apply(base, changes) end

---Describes the list edits that `apply` would pass over, because the base no longer has their elements.
---@param base any
---@param changes any
---@return string[]
function patch.orphans(base, changes) end

---The patch that undoes what a patch does to this base.
---@param base any
---@param changes any
---@return any
function patch.invert(base, changes) end

---All that either of two versions has changed since their common base, and the conflicts. In those, ours wins.
---@param base any
---@param ours any
---@param theirs any
---@return any
---@return MergeConflict[]
function patch.merge(base, ours, theirs) end

return patch
