---@meta _
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Draws a glTF model. One that is missing or damaged is reported once and drawn as a chequered cube.
---@class Model
---@field source string The path of a `.glb` or `.gltf` file in the project, like `assets/models/crate.glb`. Default: `""`.
---@field tint vector Multiplies the model's own colours. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field glow number How strongly it shines in its own colours. This lights nothing else. (at least 0 and at most 1000) Default: `0`.
---@field visible boolean False hides it, and leaves the rest of the entity working. Default: `true`.
---@field casts_shadow boolean Whether it blocks the sun. Default: `true`.
---@field entity Entity The entity that it is on. Read-only.

---The form of a `Shape`.
---@alias ShapeKind
---| "box" # A box.
---| "sphere" # A sphere, or an ellipsoid when the size's components differ.
---| "cylinder" # A cylinder that stands along Y.
---| "ramp" # A wedge that rises towards -Z.
---| "stairs" # A flight of steps that rises towards -Z.

---Draws a simple solid that needs no file, centred on the entity.
---@class Shape
---@field kind ShapeKind Its form. Default: `"box"`.
---@field size vector Its full extent, before the entity's scale. (in m; above 0) Default: `{ 1, 1, 1 }`.
---@field colour vector Its colour. (sRGB, from 0 to 1) Default: `{ 0.8, 0.8, 0.8 }`.
---@field glow number How strongly it shines in its own colour. This lights nothing else. (at least 0 and at most 1000) Default: `0`.
---@field steps integer For stairs, how many steps they have. (at least 1 and at most 256) Default: `5`.
---@field visible boolean False hides it, and leaves the rest of the entity working. Default: `true`.
---@field casts_shadow boolean Whether it blocks the sun. Default: `true`.
---@field entity Entity The entity that it is on. Read-only.

---Sees the world along the entity's forward direction.
---@class Camera
---@field field_of_view number The angle from the bottom of the picture to the top. (in rad; at least 0.01 and at most 3.1) Default: `1.0471976`.
---@field near number Nothing nearer is drawn. (in m; at least 0.001 and at most 100000) Default: `0.1`.
---@field far number Nothing farther is drawn. (in m; at least 0.01) Default: `1000`.
---@field exposure number Multiplies the brightness of the picture. (at least 0 and at most 10000) Default: `1`.
---@field priority number The game is seen through the camera with the highest; among equals, through the newest. Default: `0`.
---@field entity Entity The entity that it is on. Read-only.

---Light from far away that shines along the entity's forward direction. Of several, the newest counts.
---@class Sun
---@field colour vector The colour of its light. (sRGB, from 0 to 1) Default: `{ 1, 0.97, 0.92 }`.
---@field intensity number At 1, white paper that faces it looks white. (at least 0 and at most 10000) Default: `1`.
---@field casts_shadow boolean Whether things block its light. Default: `true`.
---@field shadow_distance number How far from the camera shadows are drawn. Less gives sharper ones. (in m; at least 1 and at most 100000) Default: `60`.
---@field entity Entity The entity that it is on. Read-only.

---Light that spreads from the entity's position in all directions.
---@class PointLight
---@field colour vector The colour of its light. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field intensity number At 1, white paper a metre away looks white. It falls with the square of the distance. (at least 0 and at most 1000000) Default: `5`.
---@field range number Where its light has faded to nothing. (in m; above 0) Default: `10`.
---@field entity Entity The entity that it is on. Read-only.

---The background, and the soft light that it casts. Of several, the newest counts; without one, these defaults do.
---@class Sky
---@field zenith vector The colour straight up. (sRGB, from 0 to 1) Default: `{ 0.32, 0.52, 0.82 }`.
---@field horizon vector The colour at eye level. (sRGB, from 0 to 1) Default: `{ 0.74, 0.82, 0.9 }`.
---@field ground vector The colour straight down. (sRGB, from 0 to 1) Default: `{ 0.38, 0.36, 0.34 }`.
---@field ambient number How strongly it lights the scene. (at least 0 and at most 10000) Default: `0.7`.
---@field entity Entity The entity that it is on. Read-only.

---What moves a `RigidBody`.
---@alias BodyKind
---| "dynamic" # Gravity, contacts and impulses move it.
---| "kinematic" # Scripts move it by its entity's position, and it pushes dynamic bodies aside.
---| "static" # It stands still.

---The form of a `Collider`.
---@alias ColliderShape
---| "auto" # Follows the entity's `Shape` or `Model`; with neither, a box.
---| "box" # A box.
---| "sphere" # A sphere as wide as the size's largest component.
---| "capsule" # A capsule that stands along Y.
---| "cylinder" # A cylinder that stands along Y.
---| "convex" # The convex hull of the entity's `Shape` or `Model`.
---| "mesh" # The triangles of the entity's `Shape` or `Model`. On a dynamic body, their convex hull.

---Makes the entity solid. It is part of the nearest `RigidBody` on the entity or above it, and static without one.
---@class Collider
---@field shape ColliderShape Its form. Default: `"auto"`.
---@field size? vector Its full extent before the entity's scale. Left out, it fits the entity's `Shape` or `Model`, or is 1 m. (in m; above 0)
---@field offset vector Moves it in the entity's own space. With a `size`, this is where its centre lies. (in m) Default: `{ 0, 0, 0 }`.
---@field friction number 0 is ice, and 1 is rubber. Two colliders in contact use the mean of theirs. (at least 0 and at most 100) Default: `0.5`.
---@field restitution number The share of its speed that a bounce keeps. Two colliders in contact use the mean of theirs. (at least 0 and at most 1) Default: `0`.
---@field entity Entity The entity that it is on. Read-only.

---Describes an entity as plain data. A vector may be a list of three numbers, and a rotation a list of four.
---@class EntityDescription
---@field name? string What `world.find` and messages call it. It need not be unique. Default: `""`.
---@field position? vector|number[] Relative to the parent. (in m) Default: `{ 0, 0, 0 }`.
---@field rotation? Quat|number[] Relative to the parent: a `Quat`, or its x, y, z and w. Default: `{ 0, 0, 0, 1 }`.
---@field scale? vector|number[] Relative to the parent. Default: `{ 1, 1, 1 }`.
---@field parent? Entity The entity that it moves with.
---@field enabled? boolean False spawns it switched off. Default: `true`.
---@field tags? string[] Labels for `world.tagged` to find it by. Default: `{}`.
---@field components? table<string, any> The fields of each component, under its name: `Model` for one of the host's, `game.mover` for a behaviour. Default: `{}`.
---@field children? any[] Descriptions of entities to spawn as its children. Default: `{}`.
---@field prefab? string The path of a prefab whose root it is. Its other fields then override that root's.
---@field overrides? table<string, any> With `prefab`: patches for that prefab's other entities, by id.
---@field order? number In a prefab's file, siblings sort by this, and then by id. Left out, it is 0.

---The game's window.
---@class WindowConfig
---@field title? string Left out, it is the game's name.
---@field width? integer Its width when it opens. (in px; at least 1 and at most 16384) Default: `1280`.
---@field height? integer Its height when it opens. (in px; at least 1 and at most 16384) Default: `720`.

---A movement of the mouse that can drive an axis.
---@alias MouseAxis
---| "x" # Pixels to the right since the last tick.
---| "y" # Pixels down since the last tick.
---| "wheel" # Notches of the wheel away from the player since the last tick.

---What drives one axis. Its keys give -1, 0 or 1, and the mouse adds to that.
---@class AxisBinding
---@field negative? string[] The keys and buttons that give -1. Default: `{}`.
---@field positive? string[] The keys and buttons that give 1. Default: `{}`.
---@field mouse? MouseAxis A movement of the mouse.
---@field mouse_scale? number Multiplies the mouse's movement. Default: `1`.

---Names the game's actions and axes, and binds keys and buttons to them.
---@class InputMap
---@field actions? table<string, string[]> For each action, the keys and buttons that hold it down. Default: `{}`.
---@field axes? table<string, AxisBinding> For each axis, what drives it. Default: `{}`.

---What `scripts/conf.lua` returns. A save applies `input`, `script_time_limit` and the limits of rewinding at
---once, and the rest at the next start.
---@class Config
---@field name? string The game's name. Default: `"Moonseed"`.
---@field version? any The game's own version: a string or a number.
---@field window? WindowConfig The game's window.
---@field tick_rate? integer Ticks a second. (in Hz; at least 1 and at most 1000) Default: `60`.
---@field seed? integer Seeds the random streams. Left out, it is new for each play, and 0 for specs and under `--frames`.
---@field input? InputMap The actions and axes that `engine.input` knows.
---@field systems? string[] The module names of the world systems to start, in this order, before the main script. Default: `{}`.
---@field level? string The path of the prefab to load as the game starts. `--level` names another.
---@field rewind_seconds? number How far back `engine.rewind` can go; 0 turns it off. (in s; at least 0 and at most 3600) Default: `30`.
---@field rewind_megabytes? integer Roughly the most memory that it takes for that. A large world's snapshots then lie further apart. (in MiB; at least 1 and at most 65536) Default: `64`.
---@field script_time_limit? number How long one callback may run before it is stopped as an endless loop. (in s; at least 0.1 and at most 3600) Default: `1.5`.

---A thing in the world. It is a handle: it compares with `==`, serves as a table key and costs no memory. Once the
---entity is destroyed, everything but `is_alive` and `destroy` is an error.
---@class Entity
---@field name string What `world.find` and messages call it. It need not be unique.
---@field position vector In metres, relative to the parent.
---@field rotation Quat Relative to the parent.
---@field scale vector Along its own axes, relative to the parent.
---@field world_position vector Its position in the world, whatever its parents.
---@field world_rotation Quat Its rotation in the world, whatever its parents.
---@field world_scale vector Its scale times those of its ancestors. Read-only.
---@field forward vector The unit vector along its own -Z, in world space. Read-only.
---@field right vector The unit vector along its own +X, in world space. Read-only.
---@field up vector The unit vector along its own +Y, in world space. Read-only.
---@field parent? Entity The entity that it moves with. Setting it keeps `position`, `rotation` and `scale`; see also `reparent`.
---@field enabled boolean Switches it and its descendants on or off. What is off is not drawn, not solid, not updated and not found by queries; its timers and tasks wait, and it hears no events.
---@field active boolean Whether it and all its ancestors are enabled. Read-only.
local Entity = {}

---Gives it another parent, or none, and leaves it where it is in the world.
---@param parent Entity?
function Entity:reparent(parent) end

---A new list of its children, in the order in which they became so.
---@return Entity[]
function Entity:children() end

---The first of its descendants with a name, looking depth first.
---@param name string
---@return Entity?
function Entity:find(name) end

---Turns it to face a point in the world, with its top towards `up` or else +Y. At that very point it stays as is.
---@param target vector
---@param up vector?
function Entity:look_at(target, up) end

---Puts it at a point in the world without drawing it on the way there, or sweeping bodies aside.
---@param position vector
function Entity:teleport(position) end

---Converts a point from its own space to the world's.
---@param point vector
---@return vector
function Entity:to_world(point) end

---Converts a point from the world's space to its own.
---@param point vector
---@return vector
function Entity:to_local(point) end

---Gives it a tag, unless it has that one.
---@param tag string
function Entity:add_tag(tag) end

---Takes a tag from it, if it has that one.
---@param tag string
function Entity:remove_tag(tag) end

---Whether it has a tag.
---@param tag string
---@return boolean
function Entity:has_tag(tag) end

---A new list of its tags, sorted.
---@return string[]
function Entity:tags() end

---What a ray passes through.
---@class RayFilter
---@field ignore? Entity[] These entities and their descendants. Default: `{}`.

---Where a ray met a collider or a character.
---@class RayHit
---@field entity Entity The entity that has the `Collider` or `CharacterController`.
---@field position vector In world space. (in m)
---@field normal vector The unit vector that points away from the surface.
---@field distance number From the ray's origin; 0 if that lies inside. (in m)

---Makes the entity a physical body. Its form is every `Collider` on it and on its descendants.
---@class RigidBody
---@field kind BodyKind What moves it. Default: `"dynamic"`.
---@field mass number Spread evenly over the volume of its colliders. (in kg; at least 0.001) Default: `1`.
---@field velocity vector In world space. Setting it moves only a dynamic body. (in m/s) Default: `{ 0, 0, 0 }`.
---@field angular_velocity vector The axis that it spins about in world space, times the speed. (in rad/s) Default: `{ 0, 0, 0 }`.
---@field gravity_scale number Multiplies the world's gravity for this body. Default: `1`.
---@field linear_damping number How fast it loses velocity, as if in thick air. (in 1/s; at least 0) Default: `0`.
---@field angular_damping number How fast it loses spin. (in 1/s; at least 0) Default: `0.05`.
---@field lock_rotation boolean Keeps contacts and impulses from turning it. Default: `false`.
---@field entity Entity The entity that it is on. Read-only.
local RigidBody = {}

---Changes a dynamic body's momentum at once, in newton-seconds. Given a point in world space, it may spin it too.
---@param impulse vector
---@param point vector?
function RigidBody:apply_impulse(impulse, point) end

---An upright capsule that walks: it slides along walls, climbs slopes and steps, rides platforms and pushes bodies.
---The entity's position is at its feet, and its scale and rotation do not matter. Gravity and jumps are the script's
---to add.
---@class CharacterController
---@field radius number Half its width. (in m; at least 0.05 and at most 1000) Default: `0.4`.
---@field height number From feet to crown. It is never less than twice the radius. (in m; at least 0.1 and at most 1000) Default: `1.8`.
---@field step_height number The highest step that it walks up or down without leaving the ground. (in m; at least 0 and at most 1000) Default: `0.35`.
---@field max_slope number The steepest slope that it walks up. (in rad; at least 0 and at most 1.57) Default: `0.87`.
---@field mass number It pushes dynamic bodies with at most the weight of this mass; 0 pushes nothing. (in kg; at least 0) Default: `70`.
---@field grounded boolean Whether the last move ended on the ground. Read-only.
---@field entity Entity The entity that it is on. Read-only.
local CharacterController = {}

---Moves the entity at once by a displacement in world space, as far as the level lets it, and sets `grounded`.
---Returns the displacement that it made.
---@param displacement vector
---@return vector
function CharacterController:move(displacement) end

---A rotation, as a unit quaternion. It never changes: each operation returns a new one.
---@class Quat
---@field x number The quaternion's first number. Read-only.
---@field y number The quaternion's second number. Read-only.
---@field z number The quaternion's third number. Read-only.
---@field w number The quaternion's real part. Read-only.
---@operator mul(Quat): Quat
---@operator mul(vector): vector
local Quat = {}

---The rotation that undoes this one.
---@return Quat
function Quat:inverse() end

---The rotation at a fraction of the shortest way to another.
---@param to Quat
---@param fraction number
---@return Quat
function Quat:slerp(to, fraction) end

---Turns towards another rotation by at most an angle.
---@param to Quat
---@param max_angle number
---@return Quat
function Quat:rotate_towards(to, max_angle) end

---The angle of the shortest turn to another rotation.
---@param to Quat
---@return number
function Quat:angle_to(to) end

---The pitch, yaw and roll that `quat.from_euler` takes.
---@return number
---@return number
---@return number
function Quat:to_euler() end

---A place that both sides of a merge have changed, each in its own way.
---@class MergeConflict
---@field path string Like `entities.door.position`.
---@field base any What it was; nil if it was not there.
---@field ours any What our side has made of it.
---@field theirs any What their side has made of it.

---What scripts are being run for.
---@alias Phase
---| "simulating" # A tick, or anything else that may change the world.
---| "loading" # A file's body, which must be able to fail without a trace.
---| "drawing" # A frame, which a headless run does not have.

---A box of text over the game.
---@class Panel
---@field title? string Its heading. Default: `""`.
---@field lines? string[] Its text. Default: `{}`.

---How a spec ended.
---@alias SpecStatus
---| "passed" # It ran to its end.
---| "failed" # An assertion failed, or something threw.
---| "pending" # It is yet to be written.

---The outcome of one spec.
---@class SpecResult
---@field name? string The names of its blocks and its own. Default: `""`.
---@field status? SpecStatus How it ended. Default: `"passed"`.
---@field file? string Where it is declared. Default: `""`.
---@field line? integer Where it is declared. Default: `0`.
---@field message? string Why it failed. Default: `""`.
---@field trace? string The calls that led to the failure. Default: `""`.
---@field seconds? number How long it ran. Default: `0`.
