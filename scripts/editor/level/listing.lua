-- The rows of a level's hierarchy. They are kept as runs of siblings, so that making them costs what is open, and not
-- what there is.

local tree = require("editor.level.tree")

---@class Listing
---@field count integer
---@field runs { nodes: Node[], first: integer, last: integer, before: integer }[] Each with the number of rows before it.

local listing = {}

---@param self Listing
---@param nodes Node[]
---@param first integer
---@param last integer
local function add_run(self, nodes, first, last)
    if last >= first then
        table.insert(self.runs, { nodes = nodes, first = first, last = last, before = self.count })
        self.count = self.count + last - first + 1
    end
end

---@param self Listing
---@param level Level
local function add_open(self, level)
    local places = {}
    for id in pairs(level.opened) do
        local node = level.nodes[id]
        if node and node.above then
            places[node.above] = places[node.above] or {}
            table.insert(places[node.above], tree.place_among(node.above.children, node))
        end
    end
    ---@param parent Node
    local function add_children(parent)
        local first = 1
        table.sort(places[parent] or {})
        for _, place in ipairs(places[parent] or {}) do
            add_run(self, parent.children, first, place)
            add_children(parent.children[place])
            first = place + 1
        end
        add_run(self, parent.children, first, #parent.children)
    end
    add_run(self, { level.nodes.root }, 1, 1)
    if level.opened.root then
        add_children(level.nodes.root)
    end
end

---A search finds a node by its name, a component or a tag.
---@param level Level
---@param node Node
---@return string
local function words_of(level, node)
    local words = { tree.name(level, node), table.concat(node.tags or {}, " ") }
    for name in pairs(node.components) do
        table.insert(words, name)
    end
    node.words = table.concat(words, " "):lower()
    return node.words
end

---@param level Level
---@return Listing
function listing.of(level)
    local known, search = level.listing, level.search:lower()
    if known and known.revision == level.shape_revision and known.search == search and known.opened == level.opened then
        return known
    end
    local self = { revision = level.shape_revision, search = search, opened = level.opened, runs = {}, count = 0 }
    if search == "" then
        add_open(self, level)
    else
        local found = {}
        tree.each(level.nodes.root, function(node)
            found[#found + 1] = (node.words or words_of(level, node)):find(search, 1, true) and node or nil
        end)
        add_run(self, found, 1, #found)
    end
    level.listing = self
    return self
end

---Nil if an edit has taken it away since the listing was made.
---@param self Listing
---@param row integer
---@return Node?
function listing.at(self, row)
    for index = #self.runs, 1, -1 do
        local run = self.runs[index]
        if row > run.before then
            return run.nodes[run.first + row - run.before - 1]
        end
    end
    return nil
end

---@param self Listing
---@param node Node
---@return integer?
function listing.row_of(self, node)
    for _, run in ipairs(self.runs) do
        local is_among = node.above and node.above.children == run.nodes
        local place = is_among and tree.place_among(run.nodes, node)
            or not self.runs[2] and table.find(run.nodes, node)
            or run.nodes[1] == node and 1
        if place and place >= run.first and place <= run.last then
            return run.before + place - run.first + 1
        end
    end
    return nil
end

return listing
