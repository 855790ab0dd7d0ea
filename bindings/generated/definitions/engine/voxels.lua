---@meta engine.voxels
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Voxel models that scripts edit. Each has a name like `voxels:1`, which serves as a `Model`'s source. Entities and
---their colliders follow its edits, and snapshots and saved games keep it. A cell holds 0 for nothing, or a palette index
---up to 255. Cell (0, 0, 0) has its lowest corner at the model's origin, and a place with fractions is in the cell below.
---@class engine.voxels
local voxels = {}

---Makes an empty model with a white palette, whose cells are 0.1 m unless told. It ends with its owner, or else with
---`assets.destroy`.
---@param voxel_size number?
---@param owner Entity?
---@return string
function voxels.create(voxel_size, owner) end

---Makes a copy of a made voxel model, or of a `.vox` file, for which it waits. That copy follows the file's changes,
---with its own edits on top.
---@param source string
---@param owner Entity?
---@return string
function voxels.copy(source, owner) end

---The side of a cell, in metres.
---@param model string
---@return number
function voxels.voxel_size(model) end

---Where among the cells of the voxel model that an entity shows a point in world space lies, with fractions.
---@param entity Entity
---@param point vector
---@return vector
function voxels.to_cells(entity, point) end

---What a cell holds.
---@param model string
---@param cell vector
---@return integer
function voxels.get(model, cell) end

---Fills a cell, or with 0 empties it.
---@param model string
---@param cell vector
---@param index integer
function voxels.set(model, cell, index) end

---Sets the cells from one to another, both included. Returns how many changed.
---@param model string
---@param from vector
---@param to vector
---@param index integer
---@return integer
function voxels.fill_box(model, from, to, index) end

---Sets the cells whose centres lie in a sphere, which is measured in cells. Returns how many changed.
---@param model string
---@param centre vector
---@param radius number
---@param index integer
---@return integer
function voxels.fill_sphere(model, centre, radius, index) end

---How many cells are filled.
---@param model string
---@return integer
function voxels.count(model) end

---The cells that are filled, and what each holds.
---@param model string
---@return vector[]
---@return integer[]
function voxels.cells(model) end

---Moves each group of cells that hangs on nothing into a new model of its own, at the same cells, and returns those,
---largest first. They have its owner. A group holds if it reaches down to the layer `floor`; with no floor, just the largest does.
---@param model string
---@param floor number?
---@return string[]
function voxels.break_off(model, floor) end

---How the cells of an index look.
---@param model string
---@param index integer
---@return PaletteEntry
function voxels.palette_entry(model, index) end

---Changes the given fields of how they look, and leaves the others.
---@param model string
---@param index integer
---@param changes PaletteEntry
function voxels.set_palette_entry(model, index, changes) end

return voxels
