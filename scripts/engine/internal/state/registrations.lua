-- Subscriptions, timers, tweens, commands, panels and screens as plain records, and back.
--
-- What a file or an `attach` has registered is declared: it is registered again by the code as it is now, and its record
-- says only how far it had come, or that it had ended.

local channels = require("engine.internal.channels")
local console = require("engine.internal.console")
local data = require("engine.internal.data")
local frames = require("engine.internal.frames")
local owners = require("engine.internal.owners")
local scheduler = require("engine.internal.scheduler")
local screens = require("engine.gui.screens")

---@class Record
---@field kind string
---@field number? integer Its turn among all registrations.
---@field due_in? integer Ticks.
---@field turn? integer Its turn among those that are due in one tick.
---@field in_scope? boolean Whether it belongs to its owner's scope.
---@field ordinal? integer For a declared one, its place among those.
---@field label? string For a declared one, what must agree for another in that place to be the same.
---@field is_ended? boolean
---@field fields? table
---@field cell? table Sealed; its first is what its handles find it through.

local registrations = {}

---@param registration Registration
---@return string
local function label_of(registration)
    local subject = registration.event or registration.name or registration.title or registration.seconds
    return ("%s %s"):format(
        tostring(subject or ""),
        type(registration.handler) == "string" and registration.handler or ""
    )
end

---@param registration Registration
---@param names table<string, any>
---@return Record
local function record_of(registration, names)
    local record = { kind = registration.kind.name, number = registration.number, fields = {} }
    record.due_in, record.turn = scheduler.due_in(registration), registration.turn
    for name in pairs(names) do
        record.fields[name] = registration[name]
    end
    return record
end

---@param a Record
---@param b Record
---@return boolean
local function by_number(a, b)
    return (a.number or 0) < (b.number or 0)
end

---The records of all that an owner and its scope have registered, oldest first.
---@param owner Owner
---@param scope Owner?
---@param lose fun(registration: Registration) Hears of each task that is not declared.
---@return Record[]?
function registrations.collect(owner, scope, lose)
    if not (scope and (scope.declared or scope.registrations) or owner.registrations) then
        return nil
    end
    local records, is_declared = {}, {}
    for ordinal, registration in ipairs(scope and scope.declared or {}) do
        local kind = registration.kind
        local record = registration.is_ended and { kind = kind.name, is_ended = true }
            or record_of(registration, kind.progress or {})
        record.ordinal, record.label, is_declared[registration] = ordinal, label_of(registration), true
        table.insert(records, record)
    end
    for _, holder in ipairs({ owner, scope }) do
        for registration in pairs(holder.registrations or {}) do
            if registration.kind.fields and not is_declared[registration] then
                local record = record_of(registration, registration.kind.fields)
                record.in_scope, record.cell = holder == scope or nil, data.seal({ registration.cell })
                table.insert(records, record)
            elseif registration.kind.name and not is_declared[registration] then
                lose(registration)
            end
        end
    end
    table.sort(records, by_number)
    return records[1] and records
end

---Ends all of an owner's registrations that are state, and leaves those that define something.
---@param owner Owner
function registrations.cancel_state(owner)
    for registration in pairs(owner.registrations or {}) do
        if registration.kind.name then
            owners.cancel(registration)
        end
    end
end

---@param registration Registration
---@param record Record
local function take_turns(registration, record)
    registration.number = record.number or registration.number
    owners.count = math.max(owners.count, registration.number)
    if record.due_in and registration.due then
        scheduler.move(registration, record.due_in, record.turn or 0)
    end
end

---@param kind RegistrationKind
---@param fields table
---@param changes table? Laid over the fields.
---@return boolean
local function is_sound(kind, fields, changes)
    if not kind.is_sound then
        return true
    end
    fields = table.clone(fields)
    for name, value in pairs(changes or {}) do
        fields[name] = value
    end
    return kind.is_sound(fields)
end

---For an owner whose declared registrations have just been made again.
---@param owner Owner
---@param scope Owner?
---@param records Record[]
function registrations.restore(owner, scope, records)
    for _, record in ipairs(records) do
        local declared = record.ordinal and scope and scope.declared and scope.declared[record.ordinal]
        if not record.ordinal and is_sound(owners.kinds[record.kind], record.fields or {}) then
            local registration = table.clone(record.fields or {})
            registration.kind, registration.owner = owners.kinds[record.kind], record.in_scope and scope or owner
            registration.cell = record.cell and record.cell[1]
            owners.activate(registration)
            if not registration.is_ended then
                take_turns(registration, record)
                for name in pairs(registration.kind.progress or {}) do
                    registration[name] = record.fields[name]
                end
            end
        elseif declared and declared.kind.name == record.kind and label_of(declared) == record.label then
            if record.is_ended then
                owners.cancel(declared)
            elseif not declared.is_ended and is_sound(declared.kind, declared, record.fields) then
                take_turns(declared, record)
                for name, value in pairs(record.fields or {}) do
                    declared[name] = value
                end
            end
        end
    end
end

---Puts all that has been restored in its old order.
function registrations.sort()
    scheduler.sort()
    table.sort(frames.panels, by_number)
    table.sort(screens.all, by_number)
    for _, namesakes in pairs(console.commands) do
        table.sort(namesakes, by_number)
    end
    for _, by_name in pairs(channels.by_target) do
        for _, channel in pairs(by_name) do
            table.sort(channel, by_number)
        end
    end
end

return registrations
