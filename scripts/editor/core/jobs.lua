-- Long work that runs beside the editor, such as a bake.

local notifications = require("editor.notifications")
local project = require("engine.project")
local tools = require("engine.tools")

local SHOWN_LINES = 6

local jobs = {
    ---@type { title: string, number: integer, share: number, lines: string[] }?
    running = nil,
    ---The name of the mod that they are about, if they are not about a project.
    ---@type string?
    edited_mod = nil,
}

---@param title string
---@param arguments string[]
function jobs.start(title, arguments)
    jobs.running = { title = title, number = project.start_job(arguments), share = 0, lines = {} }
end

function jobs.keep_up()
    local job = jobs.running
    if not job then
        return
    end
    local news = project.poll_job(job.number)
    for _, line in ipairs(news.lines) do
        local percent = tonumber(line:match(": (%d+)%%$") or "")
        job.share, job.lines[#job.lines + 1] = percent and percent / 100 or job.share, not percent and line or nil
        if not percent then
            tools.echo(line)
        end
    end
    if news.status then
        local heading = job.title .. (news.status == 0 and " is done" or " has failed")
        notifications.add(
            heading .. "\n" .. table.concat(job.lines, "\n", math.max(#job.lines - SHOWN_LINES + 1, 1)),
            news.status ~= 0
        )
        jobs.running = nil
    end
end

function jobs.cancel()
    if jobs.running then
        project.cancel_job(jobs.running.number)
        jobs.running = nil
    end
end

---@param ui Ui
function jobs.draw(ui)
    local job = jobs.running
    if job then
        ui:space(16)
        ui:scope({ width = 180 }, function()
            ui:progress(job.share, ("%s: %d%%"):format(job.title, math.round(job.share * 100)))
        end)
        if ui:button("Cancel " .. job.title:lower(), { icon = "x", hides_label = true, flat = true }) then
            jobs.cancel()
        end
    end
end

return jobs
