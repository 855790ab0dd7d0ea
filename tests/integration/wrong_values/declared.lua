-- What the host declares, read from the definitions that its schema has written.

local declared = { classes = {}, choices = {}, functions = {} }

local module, class, alias, parameters = nil, nil, nil, {}
for line in require("definitions"):gmatch("[^\n]+") do
    local tag, name, rest = line:match("^%-%-%-@(%a+) ([%w_.]+)%??%s*(.*)")
    local owner, separator, member = line:match("^function ([%w_]+)([.:])([%w_]+)")
    local kind = rest and (rest:match("^table%b<>") or rest:match("^fun") or rest:match("^[%w%[%]]+"))
    if tag == "meta" then
        module = name
    elseif tag == "class" then
        class = {}
        declared.classes[name] = class
    elseif tag == "alias" then
        alias = name
        declared.choices[name] = {}
    elseif tag == "field" then
        table.insert(class, { name = name, kind = kind })
    elseif tag == "param" then
        table.insert(parameters, { name = name, kind = kind })
    elseif owner then
        local is_method = separator == ":"
        local entry = { owner = is_method and owner or module, name = member, is_method = is_method }
        entry.parameters, parameters = parameters, {}
        table.insert(declared.functions, entry)
    elseif line:match('^%-%-%-| "') then
        table.insert(declared.choices[alias], line:match('"(.-)"'))
    end
end

return declared
