// Sessions with the debugger, through Microsoft's client of the Debug Adapter Protocol.
// tests/integration/debugger.rs runs this, with the executable in MOONSEED and an empty folder in SCRATCH.
"use strict";

const { DebugClient } = require("@vscode/debugadapter-testsupport");
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");

const THREAD = { threadId: 1 };
const OPTIONS = { timeout: 120000 };

const MAIN = `local task = require("engine.task")
local Main = require("engine.behaviour").define({ state = { count = 0, bag = { gold = 3 } } })
local STEP = 2

local function double(value)
    local doubled = value * 2 -- double
    return doubled
end

function Main:attach()
    task.spawn(function()
        while true do
            local waited = self.count -- wait
            task.wait(0.05) -- before waiting
            self.waited = waited -- after waiting
        end
    end)
end

function Main:update()
    -- no code
    local before = self.count -- update
    local after = double(before) + STEP -- call
    self.count = before + 1 -- count
    if self.fails then
        local cause = after
        error("boom " .. cause) -- error
    end
end

return Main
`;
const SPEC = `it("adds", function()
    local sum = 1 + 2
    assert.equal(4, sum) -- assert
end)
`;

/** A project, and a client that is yet to be connected. */
class Session {
    constructor(context) {
        this.context = context;
        this.root = fs.realpathSync(fs.mkdtempSync(path.join(process.env.SCRATCH, "my game ")));
        this.main = this.write("scripts/main.lua", MAIN);
        this.write("scripts/conf.lua", "return { script_time_limit = 1 }");
        this.client = new DebugClient(process.env.MOONSEED, "debug", "moonseed");
        this.client.defaultTimeout = OPTIONS.timeout;
        this.output = "";
        this.client.on("output", (event) => (this.output += event.body.output));
    }

    write(name, text) {
        const file = path.join(this.root, name);
        fs.mkdirSync(path.dirname(file), { recursive: true });
        fs.writeFileSync(file, text);
        return file;
    }

    /** The number of the line that ends in this comment. */
    line(mark, file = this.main) {
        return fs.readFileSync(file, "utf8").split("\n").findIndex((line) => line.endsWith(`-- ${mark}`)) + 1;
    }

    async setBreakpoints(breakpoints, file = this.main) {
        const placed = breakpoints.map(({ at, ...rest }) => ({ line: this.line(at, file), ...rest }));
        return (await this.client.setBreakpointsRequest({ source: { path: file }, breakpoints: placed })).body.breakpoints;
    }

    async connect(port) {
        await this.client.start(port);
        this.context.after(() => this.client._adapterProcess?.kill() ?? this.client._socket?.destroy());
        await this.client.initializeRequest();
    }

    async launch(launch = { args: ["--headless"] }) {
        await this.connect();
        await this.client.launchRequest({ project: this.root, ...launch });
    }

    /** Sends a request, and waits until the scripts have stopped for this reason at this mark. */
    async stopAfter(request, reason, mark, file = this.main) {
        const stopped = this.client.assertStoppedLocation(reason, { path: file, line: this.line(mark, file) });
        await this.client.send(request, THREAD);
        this.frames = (await stopped).body.stackFrames;
    }

    async evaluate(expression, frame = this.frames[0]) {
        return (await this.client.evaluateRequest({ expression, frameId: frame?.id })).body.result;
    }

    async variables(variablesReference) {
        const { variables } = (await this.client.variablesRequest({ variablesReference })).body;
        return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
    }

    async scope(name) {
        const { scopes } = (await this.client.scopesRequest({ frameId: this.frames[0].id })).body;
        return scopes.find((scope) => scope.name === name).variablesReference;
    }

    async waitForOutput(text) {
        while (!this.output.includes(text)) {
            await once(this.client, "output");
        }
    }
}

test("stops at a breakpoint, reads a local, steps and goes on to the end", OPTIONS, async (context) => {
    const session = new Session(context);
    await session.launch({ args: ["--headless", "--frames", "5"] });
    const [breakpoint] = await session.setBreakpoints([{ at: "no code" }]);
    assert.deepEqual([breakpoint.verified, breakpoint.line], [true, session.line("update")]);
    await session.stopAfter("configurationDone", "breakpoint", "update");
    await session.stopAfter("continue", "breakpoint", "update");
    await session.stopAfter("next", "step", "call");
    const locals = await session.variables(await session.scope("Locals"));
    assert.equal(locals.before.value, "1");
    const self = await session.variables(locals.self.variablesReference);
    assert.equal(self.bag.value, "{ gold = 3 }");
    assert.equal((await session.variables(self.entity.variablesReference)).position.value, "(0, 0, 0)");
    assert.equal((await session.variables(await session.scope("Upvalues"))).STEP.value, "2");

    await session.stopAfter("stepIn", "step", "double");
    assert.deepEqual(session.frames.map((frame) => frame.name), ["double", "update"]);
    assert.deepEqual([await session.evaluate("value + STEP"), await session.evaluate("before", session.frames[1])], ["3", "1"]);
    await session.stopAfter("stepOut", "step", "call");
    await session.stopAfter("next", "step", "count");
    await session.setBreakpoints([]);
    const exited = session.client.waitForEvent("exited");
    await session.client.continueRequest(THREAD);
    assert.equal((await exited).body.exitCode, 0);
});

test("has conditions and log points, and changes variables", OPTIONS, async (context) => {
    const session = new Session(context);
    await session.launch();
    await session.setBreakpoints([{ at: "call", condition: "before == 7" }, { at: "count", logMessage: "{nope}: after is {after}" }]);
    await session.stopAfter("configurationDone", "breakpoint", "call");
    assert.match(session.output, /<'nope' is not declared.*>: after is 14\n$/);
    await assert.rejects(session.evaluate("select('#', ...)"), /cannot read a function's '...'/);
    await assert.rejects(session.evaluate("befor"), /'befor' is not declared/);
    await assert.rejects(session.evaluate("(function() while true do end end)()"), /ran too long/);
    await session.client.setVariableRequest({ variablesReference: await session.scope("Locals"), name: "before", value: "500" });
    await session.evaluate("STEP = 1");
    await session.client.continueRequest(THREAD);
    await session.waitForOutput("after is 1001\n");
});

test("stops in a task, steps over its wait, and keeps the watchdog waiting", OPTIONS, async (context) => {
    const session = new Session(context);
    await session.launch();
    await session.setBreakpoints([{ at: "before waiting", condition: "waited > 0" }]);
    await session.stopAfter("configurationDone", "breakpoint", "before waiting");
    await session.stopAfter("next", "step", "after waiting");
    assert.equal(await session.evaluate("self.count - waited"), "3");
    await session.setBreakpoints([{ at: "call" }]);
    await session.stopAfter("continue", "breakpoint", "call");
    await sleep(2500);
    await session.stopAfter("continue", "breakpoint", "call");
    assert.doesNotMatch(session.output, /ran too long/);
});

test("keeps a breakpoint across a reload, and pauses", OPTIONS, async (context) => {
    const session = new Session(context);
    await session.launch();
    await session.setBreakpoints([{ at: "count", condition: "STEP == 9" }]);
    await session.client.configurationDoneRequest();
    const paused = session.client.waitForEvent("stopped");
    await session.client.pauseRequest(THREAD);
    assert.equal((await paused).body.reason, "pause");
    session.write("scripts/main.lua", MAIN.replace("STEP = 2", "STEP = 9"));
    await session.stopAfter("continue", "breakpoint", "count");
    assert.match(session.output, /reloaded scripts\/main.lua/);
});

test("stops at an error with its locals, in a callback and in a task", OPTIONS, async (context) => {
    const session = new Session(context);
    session.write("scripts/main.lua", MAIN.replace("count = 0", "count = 0, fails = true").replace("task.wait(0.05)", "waited.x = 1"));
    await session.launch();
    await session.client.setExceptionBreakpointsRequest({ filters: ["error"] });
    await session.stopAfter("configurationDone", "exception", "before waiting");
    assert.equal(await session.evaluate("waited"), "0");
    session.write("scripts/main.lua", MAIN.replace("count = 0", "count = 0, fails = true"));
    await session.stopAfter("continue", "exception", "error");
    assert.equal(await session.evaluate("cause"), "2");
    await session.client.continueRequest(THREAD);
    await session.waitForOutput("boom 2");
});

test("debugs specs, from file to file", OPTIONS, async (context) => {
    const session = new Session(context);
    const [first, second] = ["a", "b"].map((name) => session.write(`tests/${name}_spec.lua`, SPEC));
    await session.launch({ specs: "." });
    await session.setBreakpoints([{ at: "assert" }], first);
    await session.stopAfter("configurationDone", "breakpoint", "assert", first);
    assert.equal(await session.evaluate("sum"), "3");
    await session.client.setExceptionBreakpointsRequest({ filters: ["error"] });
    await session.stopAfter("continue", "exception", "assert", first);
    await session.stopAfter("continue", "exception", "assert", second);
    const exited = session.client.waitForEvent("exited");
    await session.client.continueRequest(THREAD);
    assert.equal((await exited).body.exitCode, 1);
    assert.match(session.output, /0 passed, 2 failed/);
});

test("refuses a launch that cannot work, and says why", OPTIONS, async (context) => {
    const session = new Session(context);
    await assert.rejects(session.launch({ args: ["--headles"] }), /--headles/);
    await assert.rejects(session.client.launchRequest({ project: path.join(session.root, "scripts") }), /is not a project/);
    const [breakpoint] = await session.setBreakpoints([{ at: "here" }], session.write("scripts/bad.lua", "local = -- here"));
    assert.equal(breakpoint.verified, false);
});

test("listens on loopback, hangs up on what is no client, and lets the game go on without one", OPTIONS, async (context) => {
    const session = new Session(context);
    const game = spawn(process.env.MOONSEED, ["--headless", "--frames", "3", "--debug", "0"], { cwd: session.root });
    context.after(() => game.kill());
    const ended = once(game, "exit");
    const port = Number(/127\.0\.0\.1:(\d+)/.exec(await once(game.stderr, "data"))[1]);
    const listening = `0100007F:${port.toString(16).toUpperCase().padStart(4, "0")} 00000000:0000 0A`;
    assert.ok(fs.readFileSync("/proc/net/tcp", "utf8").includes(listening));
    const browser = net.connect(port, "127.0.0.1").on("error", () => {}).resume();
    browser.write("POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}");
    await new Promise((resolve) => browser.on("close", resolve));

    await session.connect(port);
    await session.client.attachRequest({});
    await session.setBreakpoints([{ at: "call" }]);
    await session.stopAfter("configurationDone", "breakpoint", "call");
    await session.client.disconnectRequest();
    assert.deepEqual(await ended, [0, null]);
});
