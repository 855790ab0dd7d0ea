---@meta engine.textures
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Textures that scripts paint. Each has a name like `texture:1`, which serves as a material or as a made material's map.
---Texels count from (0, 0) at the top left, and what is painted outside is left out.
---@class engine.textures
local textures = {}

---Makes a white texture. It ends with its owner, or else with `assets.destroy`.
---@param width integer
---@param height integer
---@param owner Entity?
---@return string
function textures.create(width, height, owner) end

---Makes a copy of a made texture, or of a file's as it was cooked, for which it waits.
---@param source string
---@param owner Entity?
---@return string
function textures.copy(source, owner) end

---Its width and height.
---@param texture string
---@return integer
---@return integer
function textures.size(texture) end

---A texel's colour and alpha. Outside the texture they are black and 0.
---@param texture string
---@param x number
---@param y number
---@return vector
---@return number
function textures.get(texture, x, y) end

---Sets a texel. Left out, alpha is 1.
---@param texture string
---@param x number
---@param y number
---@param colour vector
---@param alpha number?
function textures.set(texture, x, y, colour, alpha) end

---Sets the texels of a rectangle.
---@param texture string
---@param x number
---@param y number
---@param width number
---@param height number
---@param colour vector
---@param alpha number?
function textures.fill(texture, x, y, width, height, colour, alpha) end

---Sets a rectangle of this width to colours that are listed row by row. Its alpha becomes 1.
---@param texture string
---@param x number
---@param y number
---@param width integer
---@param colours vector[]
function textures.write(texture, x, y, width, colours) end

return textures
