---@meta
--# selene: allow(unused_variable)
-- The globals that spec files see. Written by hand: keep it in step with scripts/engine/spec/.

---Declares a block of tests.
---@param name string
---@param body function
function describe(name, body) end

---Another name for `describe`.
---@param name string
---@param body function
function context(name, body) end

---Declares a block after which the globals and loaded modules are put back as they were.
---@param name string
---@param body function
function insulate(name, body) end

---Declares a block whose changes to globals and modules outlast the `insulate` block that it stands in.
---@param name string
---@param body function
function expose(name, body) end

---Declares a test, which gets a fresh world. Without a body it is pending.
---@param name string
---@param body? function
function it(name, body) end

---Another name for `it`.
---@param name string
---@param body? function
function spec(name, body) end

---Another name for `it`.
---@param name string
---@param body? function
function test(name, body) end

---Declares a test that is not run. Called inside a test, ends it as pending.
---@param name? string
---@param body? function
function pending(name, body) end

---Runs before each test of this block and those within it, once the test has its world.
---@param body function
function before_each(body) end

---Runs after each test of this block and those within it, even a failed one.
---@param body function
function after_each(body) end

---Runs once before this block's tests. Entities made here are in no test's world.
---@param body function
function setup(body) end

---Another name for `setup`.
---@param body function
function strict_setup(body) end

---Runs once after this block's tests.
---@param body function
function teardown(body) end

---Another name for `teardown`.
---@param body function
function strict_teardown(body) end

---Like `setup`, but only if one of the tests is going to run.
---@param body function
function lazy_setup(body) end

---Like `teardown`, but only if one of the tests was going to run.
---@param body function
function lazy_teardown(body) end

---Runs when the current test ends, however it ends. The last one given runs first.
---@param body function
function finally(body) end

---Does nothing: tests always run in the order written, so that a failure repeats.
---@param ... any
function randomize(...) end

---A chain of words, joined by dots or underscores: `assert.is_not.same` is `assert.is_not_same`.
---Only the usual spellings are listed.
---@class spec.Chain
---@field [string] any
---@field is spec.Chain
---@field are spec.Chain
---@field has spec.Chain
---@field was spec.Chain
---@field does spec.Chain
---@field is_not spec.Chain
---@field are_not spec.Chain
---@field has_no spec.Chain
---@field was_not spec.Chain
---@field does_not spec.Chain
---@field equal fun(expected: any, actual: any, message?: any) Compares with `==`.
---@field same fun(expected: any, actual: any, message?: any) Compares tables by their contents.
---@field near fun(expected: any, actual: any, tolerance: number, message?: any) Takes two numbers or two vectors.
---@field matches fun(pattern: string, text: any, ...): ... Then `start`, `plain` and a message. Returns the captures.
---@field unique fun(values: table, deep?: boolean, message?: any) No value stands in the table twice.
---@field truthy fun(value: any, message?: any): any
---@field falsy fun(value: any, message?: any): any
---@field is_true fun(value: any, message?: any): any
---@field is_false fun(value: any, message?: any): any
---@field is_nil fun(value: any, message?: any): any
---@field is_not_nil fun(value: any, message?: any): any
---@field is_boolean fun(value: any, message?: any): any
---@field is_number fun(value: any, message?: any): any
---@field is_string fun(value: any, message?: any): any
---@field is_table fun(value: any, message?: any): any
---@field is_function fun(value: any, message?: any): any
---@field is_vector fun(value: any, message?: any): any
---@field has_error fun(body: any, expected?: any, message?: any): any Compares the whole error, less its position.
---@field has_no_error fun(body: any)
---@field error_matches fun(body: any, pattern?: string, ...): ... Like `matches`, for what `body` throws.
---@field message fun(message: any): spec.Chain Puts a text before the failure's own.
---@field array fun(list: table): spec.Chain For `.has.holes()` and `.has.no.holes()`.
---@field spy fun(spy: any, message?: any): spec.Chain For `.was.called()` and its kin.
---@field stub fun(stub: any, message?: any): spec.Chain For `.was.called()` and its kin.
---@field called fun(times?: integer) Without a number, at least once.
---@field called_at_least fun(times: integer)
---@field called_at_most fun(times: integer)
---@field called_with fun(...) Some call had these values or fits these matchers.
---@field returned_with fun(...) Some call returned these values or fits these matchers.

---Still callable as Lua's own `assert`, whose signature it keeps.
---@class spec.AssertGlobal: spec.Chain
---@field register fun(self: any, namespace: string, name: string, callback: function, ...: string) Then two `say` keys.
---@field unregister fun(self: any, namespace: string, name: string)
---@field snapshot fun(self: any): spec.Snapshot Its `revert` undoes later spies, stubs, formatters and parameters.
---@field add_formatter fun(self: any, formatter: fun(value: any): string?)
---@field remove_formatter fun(self: any, formatter: function)
---@field set_parameter fun(self: any, name: string, value: any) "TableFormatLevel" is how deep tables are shown.
---@field get_parameter fun(self: any, name: string): any
---@field format fun(self: any, values: table): table Replaces each value by its text.
assert = {}

---Makes callable tables that pass each call on and record it.
---@class spec.SpyGlobal
---@field new fun(callback?: function): spec.Spy
---@field on fun(owner: table, key: any): spec.Spy Replaces a table's function, until the spy is reverted.
---@field is_spy fun(value: any): boolean
---@overload fun(callback?: function): spec.Spy
spy = {}

---Replaces a table's function by a spy that never calls it. Further arguments are its results, or a function to invoke.
---@class spec.StubGlobal
---@field new fun(owner?: table, key?: any, ...): spec.Stub
---@overload fun(owner?: table, key?: any, ...): spec.Stub
stub = {}

---Turns every function in a table, at any depth, into a spy or a stub.
---@class spec.MockGlobal
---@field new fun(subject: any, use_stubs?: boolean, answer?: any): any
---@field clear fun(subject: any): any Forgets the calls so far.
---@field revert fun(subject: any): any Puts the functions back.
---@overload fun(subject: any, use_stubs?: boolean, answer?: any): any
mock = {}

---A chain that ends in a matcher, which stands for a value in `called_with`, `returned_with` and `on_call_with`.
---@class spec.MatchChain
---@field [string] any
---@field _ spec.Matcher Any value.
---@field is_ref fun(value: any): spec.Matcher This very table, whatever has become of its contents.
---@field is_same fun(expected: any): spec.Matcher
---@field is_near fun(expected: any, tolerance: number): spec.Matcher Takes a number or a vector.
---@field has_match fun(pattern: string, start?: integer, plain?: boolean): spec.Matcher
---@field any_of fun(...: spec.Matcher): spec.Matcher
---@field all_of fun(...: spec.Matcher): spec.Matcher
---@field none_of fun(...: spec.Matcher): spec.Matcher
match = {}
