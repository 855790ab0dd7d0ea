---@meta _
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---A change to a named part of a model, and to the parts below it. All of it is along the model's own axes.
---@class ModelPart
---@field visible? boolean False hides it, and takes it out of a collider that follows the model. Default: `true`.
---@field offset? vector|number[] Moves it from where the file has it. (in m) Default: `{ 0, 0, 0 }`.
---@field rotation? Quat|number[] Turns it about its pivot. Default: `{ 0, 0, 0, 1 }`.
---@field scale? vector|number[] Scales it about its pivot. Default: `{ 1, 1, 1 }`.
---@field material? string Takes the place of its materials, as `Model.material` does.

---One covering of a `Terrain`.
---@class TerrainLayer
---@field colour? vector|number[] Its colour, which multiplies its map. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field colour_map? string A texture of its colour.
---@field normal_map? string Tangent-space normals, with green up.
---@field roughness? number 0 is a mirror, and 1 is chalk. (at least 0 and at most 1) Default: `0.9`.
---@field tile_size? number The stretch of ground that its maps cover once. (in m; above 0) Default: `4`.
---@field heights? vector|number[] It lies between these two heights, which are shares of the terrain's. Default: `{ 0, 1, 0 }`.
---@field slopes? vector|number[] It lies between these two slopes. (in rad) Default: `{ 0, 1.571, 0 }`.

---How the voxels of one palette index look.
---@class PaletteEntry
---@field colour? vector|number[] Their colour. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field metallic? number 1 for bare metal. (at least 0 and at most 1) Default: `0`.
---@field roughness? number 0 is a mirror, and 1 is chalk. (at least 0 and at most 1) Default: `0.9`.
---@field emission? number How strongly they shine in their colour. (at least 0 and at most 10000) Default: `0`.
---@field opacity? number Below 1 they are glass, which does not hide the faces behind it. (at least 0 and at most 1) Default: `1`.

---A sphere that cloth stays out of, or with a second end a capsule that may taper.
---@class ClothCollider
---@field joint? string What it goes with: a joint of the entity's `Animator`, or else of its parent's. Left out, it is the entity.
---@field offset? vector|number[] From there, along the model's axes in its rest pose. (in m) Default: `{ 0, 0, 0 }`.
---@field radius? number At that end. (in m; above 0) Default: `0.1`.
---@field to_joint? string The other end's. Left out, it is the same joint.
---@field to_offset? vector Likewise. Left out, it is zero on another joint, and otherwise there is no other end. (in m)
---@field to_radius? number Left out, it is the same radius. (in m; above 0)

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
---@field glow number How strongly it shines in its own colour. This lights other things only through baked light. (at least 0 and at most 1000) Default: `0`.
---@field steps integer For stairs, how many steps they have. (at least 1 and at most 256) Default: `5`.
---@field visible boolean False hides it, and leaves the rest of the entity working. Default: `true`.
---@field casts_shadow boolean Whether it blocks light. Default: `true`.
---@field material? string A material or a texture, as `Model.material` takes one. `colour` multiplies it.
---@field in_probes boolean Whether a bake sees it. It never sees what a body or a character moves. Default: `true`.
---@field takes_decals boolean Whether decals are laid on it. Default: `true`.
---@field entity Entity The entity that it is on. Read-only.

---Sees the world along the entity's forward direction.
---@class Camera
---@field field_of_view number The angle from the bottom of the picture to the top. (in rad; at least 0.01 and at most 3.1) Default: `1.0471976`.
---@field near number Nothing nearer is drawn. (in m; at least 0.001 and at most 100000) Default: `0.1`.
---@field far number Nothing farther is drawn. (in m; at least 0.01) Default: `1000`.
---@field exposure number Multiplies the brightness of the picture. (at least 0 and at most 10000) Default: `1`.
---@field priority number The game is seen through the camera with the highest; among equals, through the newest. Default: `0`.
---@field corner vector The top left corner of its part of the screen, in shares of the screen. (at least 0 and at most 1) Default: `{ 0, 0, 0 }`.
---@field extent vector The size of that part. Each camera that has less than the whole is drawn, over those of lower priority. (at least 0 and at most 1) Default: `{ 1, 1, 0 }`.
---@field target? string Has it draw offscreen. With `mirror` here, `camera:mirror` serves as a material or as one's map.
---@field target_width integer The width of that picture. (in px; at least 1 and at most 4096) Default: `512`.
---@field target_height integer Its height. (in px; at least 1 and at most 4096) Default: `512`.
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
---@field casts_shadow boolean Whether things block its light. Of the point and spot lights in view that say so, the nearest four have shadows. Default: `false`.
---@field in_probes boolean Whether a bake lets its light bounce. Turn it off for a light that moves or is switched. Default: `true`.
---@field entity Entity The entity that it is on. Read-only.

---The background, and the soft light that it casts. Of several, the newest counts; without one, these defaults do.
---@class Sky
---@field zenith vector The colour straight up. (sRGB, from 0 to 1) Default: `{ 0.32, 0.52, 0.82 }`.
---@field horizon vector The colour at eye level. (sRGB, from 0 to 1) Default: `{ 0.74, 0.82, 0.9 }`.
---@field ground vector The colour straight down. (sRGB, from 0 to 1) Default: `{ 0.38, 0.36, 0.34 }`.
---@field ambient number How strongly it lights the scene. (at least 0 and at most 10000) Default: `0.7`.
---@field image? string The path of a panorama in latitude and longitude, best an `.hdr` file, to take the place of the three colours.
---@field brightness number Multiplies the colours or the image, both as they are seen and as they light the scene. (at least 0 and at most 10000) Default: `1`.
---@field turn number Turns the image about Y. At 0, its middle lies along -Z. (in rad) Default: `0`.
---@field entity Entity The entity that it is on. Read-only.

---A cone of light along the entity's forward direction.
---@class SpotLight
---@field colour vector The colour of its light. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field intensity number At 1, white paper a metre ahead looks white. It falls with the square of the distance. (at least 0 and at most 1000000) Default: `20`.
---@field range number Where its light has faded to nothing. (in m; above 0) Default: `20`.
---@field angle number From one edge of the cone to the other. (in rad; at least 0.01 and at most 2.8) Default: `1`.
---@field softness number The share of the cone, from its edge inward, over which the light fades. (at least 0 and at most 1) Default: `0.3`.
---@field casts_shadow boolean Whether things block its light. Of the point and spot lights in view that say so, the nearest four have shadows. Default: `false`.
---@field in_probes boolean Whether a bake lets its light bounce. Turn it off for a light that moves or is switched. Default: `true`.
---@field entity Entity The entity that it is on. Read-only.

---Haze that hides what is far away. Of several, the newest counts.
---@class Fog
---@field colour vector What the distance fades to. (sRGB, from 0 to 1) Default: `{ 0.74, 0.82, 0.9 }`.
---@field density number At the entity's height, a thing as far as 1 divided by this keeps 37% of its own colour. (in 1/m; at least 0 and at most 100) Default: `0.01`.
---@field start number How far from the camera it begins. (in m; at least 0) Default: `0`.
---@field thinning number How quickly it thins with height. At 0 it is the same everywhere. (in 1/m; at least 0 and at most 10) Default: `0`.
---@field entity Entity The entity that it is on. Read-only.

---What moves a `RigidBody`.
---@alias BodyKind
---| "dynamic" # Gravity, contacts and impulses move it.
---| "kinematic" # Scripts move it by its entity's position, and it pushes dynamic bodies aside.
---| "static" # It stands still.

---The form of a `Collider`.
---@alias ColliderShape
---| "auto" # Follows the entity's `Shape`, or its `Model` as that one's description says; with neither, a box.
---| "box" # A box.
---| "sphere" # A sphere as wide as the size's largest component.
---| "capsule" # A capsule that stands along Y.
---| "cylinder" # A cylinder that stands along Y.
---| "convex" # The convex hull of the entity's `Shape` or `Model`.
---| "mesh" # The triangles of the entity's `Shape` or `Model`. On a dynamic body or as a trigger, their convex hull.
---| "compound" # Up to 32 hulls that together fit the entity's `Shape` or `Model`, so that even a dynamic body keeps its hollows.
---| "height_field" # The heights of the entity's `Terrain`, which take far less time and memory than its triangles. Without one, a mesh.

---Makes the entity solid. It is part of the nearest `RigidBody` on the entity or above it, and static without one.
---@class Collider
---@field shape ColliderShape Its form. Default: `"auto"`.
---@field size? vector Its full extent before the entity's scale. Left out, it fits the entity's `Shape` or `Model`, or is 1 m. (in m; above 0)
---@field offset vector Moves it in the entity's own space. With a `size`, this is where its centre lies. (in m) Default: `{ 0, 0, 0 }`.
---@field friction number 0 is ice, and 1 is rubber. Two colliders in contact use the mean of theirs. (at least 0 and at most 100) Default: `0.5`.
---@field restitution number The share of its speed that a bounce keeps. Two colliders in contact use the mean of theirs. (at least 0 and at most 1) Default: `0`.
---@field material? string One of the `physics.materials` of `scripts/conf.lua`. It takes the place of `friction` and `restitution`.
---@field layer string One of its `physics.layers`. Default: `"default"`.
---@field trigger boolean Makes it stop nothing and weigh nothing, and tell of the bodies and characters that enter and leave it. Default: `false`.
---@field entity Entity The entity that it is on. Read-only.

---Gives a level the light that `moonseed bake` has worked out for it. That light moves with this entity.
---@class BakedLight
---@field source string The file that the bake writes and the game reads, like `assets/light/crypt.probes`. Default: `""`.
---@field bounces integer How often light may be reflected on its way to a probe. (at least 1 and at most 16) Default: `3`.
---@field intensity number Multiplies the baked light. (at least 0 and at most 1000) Default: `1`.
---@field entity Entity The entity that it is on. Read-only.

---A box round the entity that a bake fills with probes of diffuse light. Where two overlap, the smaller counts first. A
---level that has none gets one round all of it.
---@class ProbeVolume
---@field size vector Its full extent, before the entity's scale. (in m; above 0) Default: `{ 10, 10, 10 }`.
---@field spacing number The most that neighbouring probes lie apart. A volume has at most 16,384. (in m; at least 0.05) Default: `2`.
---@field fade number How far outside the box its light has faded out. (in m; at least 0) Default: `1`.
---@field entity Entity The entity that it is on. Read-only.

---A box round the entity in which shiny things mirror what a bake saw from its middle. It is best when it fits a room.
---@class ReflectionProbe
---@field size vector Its full extent, before the entity's scale. (in m; above 0) Default: `{ 10, 10, 10 }`.
---@field fade number How far outside the box it has faded out. (in m; at least 0) Default: `1`.
---@field entity Entity The entity that it is on. Read-only.

---Leaves a ribbon behind the entity as it moves. A teleport cuts it.
---@class Trail
---@field lifetime number How long each part of it stays. (in s; above 0 and at most 30) Default: `0.5`.
---@field width? any One number, or a list that runs from its head to its tail. It is in metres, by default 0.2; or with an `edge` a share of that, by default all.
---@field edge? vector Has the line from the entity's origin to this point sweep it, as a blade does. Otherwise it faces the camera. (in m)
---@field colour any One colour, or a list that runs from its head to its tail. Default: `{ 1, 1, 1 }`.
---@field opacity any Likewise, from 0 to 1. Default: `{ 1, 0 }`.
---@field glow number Multiplies its colour. (at least 0 and at most 1000) Default: `1`.
---@field texture? string A texture, whose left is laid on its head and whose right on its tail.
---@field additive boolean Adds its light to what is behind it, and hides nothing. Default: `false`.
---@field emitting boolean False stops it from growing, and lets the rest fade. Default: `true`.
---@field entity Entity The entity that it is on. Read-only.

---A picture that faces the camera, such as the halo of a lamp. It shows whole, and fades as its middle is hidden.
---@class Flare
---@field size vector Its width and height. (in m; at least 0) Default: `{ 1, 1, 0 }`.
---@field colour vector Its colour. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field glow number Multiplies that. (at least 0 and at most 1000) Default: `1`.
---@field opacity number Its alpha. (at least 0 and at most 1) Default: `1`.
---@field texture? string Without one it is a soft dot.
---@field additive boolean Adds its light to what is behind it, and hides nothing. Default: `true`.
---@field clearance number What is no further than this in front of it does not hide it: the lamp's own glass, say. (in m; at least 0) Default: `0.25`.
---@field entity Entity The entity that it is on. Read-only.

---Projects a material down the entity's Y onto the opaque surfaces in a box. The material's alpha says where.
---@class Decal
---@field material string The path of a `.material` file or of a texture, or a material or texture that a script has made. Default: `""`.
---@field size vector The box's full extent, before the entity's scale. The texture's top lies towards -Z. (in m; above 0) Default: `{ 1, 1, 1 }`.
---@field tint vector Multiplies the material's colour. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field opacity number Multiplies its alpha. (at least 0 and at most 1) Default: `1`.
---@field colour_share number How far it changes the surface's colour and emission. (at least 0 and at most 1) Default: `1`.
---@field normal_share number How far its normal map tilts the surface. (at least 0 and at most 1) Default: `1`.
---@field roughness_share number How far it changes the surface's roughness and metalness. (at least 0 and at most 1) Default: `1`.
---@field order number The highest lies on top; among equals, the newest. Default: `0`.
---@field entity Entity The entity that it is on. Read-only.

---How light becomes the colours of the screen.
---@alias ToneMap
---| "aces" # A film's curve, on which bright colours fade to white.
---| "linear" # As it is, and cut off at white.

---How the picture is finished. On a camera's entity it is that camera's own. Of the others the newest counts; without
---one, these defaults do.
---@class PostProcess
---@field bloom number The share of all light that the lens scatters. (at least 0 and at most 1) Default: `0.04`.
---@field ambient_occlusion number How strongly corners are shaded from the sky and from baked light. (at least 0 and at most 4) Default: `1`.
---@field occlusion_radius number How far that shade reaches. (in m; at least 0.01 and at most 100) Default: `0.6`.
---@field auto_exposure boolean Has the eye adapt, so that the picture's mean is a mid grey. The camera's `exposure` multiplies the outcome. Default: `false`.
---@field min_exposure number The least that adapting multiplies the light by. (at least 0.00001 and at most 10000) Default: `0.03`.
---@field max_exposure number The most that it does. (at least 0.00001 and at most 10000) Default: `8`.
---@field adaptation_time number The time in which the eye goes two thirds of the way. (in s; at least 0 and at most 1000) Default: `0.7`.
---@field tone_map ToneMap How light becomes the colours of the screen. Default: `"aces"`.
---@field entity Entity The entity that it is on. Read-only.

---When a `ScreenEffect` runs.
---@alias EffectStage
---| "picture" # On the finished colours, which are sRGB from 0 to 1.
---| "light" # On linear light, before bloom and exposure.

---Draws a line round the entity's `Model`, `Shape` or `Terrain`.
---@class Outline
---@field colour vector The line's colour. (sRGB, from 0 to 1) Default: `{ 1, 0.62, 0.1 }`.
---@field width integer The line's width. (in px; at least 1 and at most 8) Default: `2`.
---@field through_walls boolean Whether it also shows where other things hide the entity. Default: `false`.
---@field entity Entity The entity that it is on. Read-only.

---Puts the entity at a joint of its parent, which needs an `Animator`. It sets the entity's position and rotation in every
---tick, and leaves its scale.
---@class Socket
---@field joint string Its name, in the model or in the set. Default: `""`.
---@field offset vector Along the joint's axes. (in m) Default: `{ 0, 0, 0 }`.
---@field rotation Quat From the joint's axes. Default: `{ 0, 0, 0, 1 }`.
---@field entity Entity The entity that it is on. Read-only.

---What a `Joint` leaves free.
---@alias JointKind
---| "fixed" # Nothing.
---| "hinge" # Turning about the axis.
---| "slider" # Moving along the axis.
---| "ball" # Turning any way.
---| "rope" # Everything but getting further apart than the length.
---| "spring" # Everything, while it pulls and pushes towards the length.

---A joint at rest, as seen from its other entity.
---@class JointRest
---@field position vector Where it holds on. (in m)
---@field rotation Quat Takes X to its axis.
---@field length number How far its anchor was from there. (in m)

---Which vertices of a `Cloth` stay where the model has them.
---@alias ClothPins
---| "painted" # Those whose vertex colour has no red. For the others, red is their share of `max_distance`.
---| "top" # The highest, as of a banner.
---| "left" # Those furthest towards -X, as of a flag.

---The wind that cloth feels. The newest active one counts.
---@class Wind
---@field velocity vector In world space. (in m/s; at least -1000 and at most 1000) Default: `{ 3, 0, 0 }`.
---@field gusts number The share of that by which it rises and falls. (at least 0 and at most 1) Default: `0.4`.
---@field entity Entity The entity that it is on. Read-only.

---Where agents of one size can walk, in a box round the entity that is along the world's axes. It is baked from the static
---colliders there, and follows them as they change.
---@class NavMesh
---@field size vector Its full extent. Along X and Z it is rounded up to whole tiles of 64 cells, of which there are at most 16,384. (in m; above 0 and at most 10000) Default: `{ 100, 40, 100 }`.
---@field radius number How far agents keep from walls and ledges. (in m; at least 0.05 and at most 20) Default: `0.4`.
---@field height number The room that they need overhead. (in m; at least 0.1 and at most 100) Default: `1.8`.
---@field step_height number The highest step that they take. (in m; at least 0 and at most 100) Default: `0.35`.
---@field max_slope number The steepest slope that they walk on. (in rad; at least 0 and at most 1.5) Default: `0.87`.
---@field cell_size? number How fine it is. Left out, it is a third of the radius. Half of it takes four times as long to bake. (in m; at least 0.01 and at most 10)
---@field layer string The agents' layer, of the `physics.layers` of `scripts/conf.lua`. What that passes through is left out. Default: `"default"`.
---@field entity Entity The entity that it is on. Read-only.

---A box that paths go round, such as a door or a crate, which as bodies are no part of a `NavMesh`. It is not solid itself.
---@class NavObstacle
---@field size? vector Its full extent, before the entity's scale. Left out, it is the box round the entity's `Collider`, or 1 m. (in m; above 0)
---@field offset vector Moves it in the entity's own space. (in m) Default: `{ 0, 0, 0 }`.
---@field blocks boolean False lets paths through, as for a door that opens by itself. Default: `true`.
---@field entity Entity The entity that it is on. Read-only.

---A way from the entity's place that cannot be walked, such as a jump, a drop or a ladder.
---@class NavLink
---@field to vector Where it leads, in the entity's space. (in m) Default: `{ 0, 0, -3 }`.
---@field two_way boolean Whether it leads back too. Default: `true`.
---@field cost number How much further agents would rather walk than take it. (in m; at least 0) Default: `1`.
---@field arc number How high above the straight line an agent that moves its entity hops. (in m; at least 0) Default: `0.7`.
---@field entity Entity The entity that it is on. Read-only.

---How a `NavAgent` is getting on.
---@alias NavStatus
---| "idle" # It has no destination.
---| "walking" # It is on its way.
---| "crossing" # It is on a link.
---| "arrived" # It is there.
---| "blocked" # It is as near as it can get. It goes on if a way opens.

---An agent's way over a `NavLink`.
---@class Crossing
---@field link? Entity The entity that has the link.
---@field from vector Where it took off. (in m)
---@field to vector Where it lands. (in m)
---@field seconds number How long it has been on it. (in s; at least 0)

---Finds its way to a destination, round other agents. It goes by the `NavMesh` that it is in with the least radius that is no
---less than its own, or else with the most. Outside every mesh it goes straight.
---@class NavAgent
---@field destination? vector Where it is to go, in world space. With none it stands, and others go round it. (in m)
---@field within number It has arrived once the way that is left is no longer. (in m; at least 0) Default: `0.1`.
---@field speed number Over the ground. (in m/s; at least 0 and at most 1000) Default: `3`.
---@field radius? number Half its width. Left out, it is that of the entity's `CharacterController`, or 0.4 m. (in m; above 0 and at most 20)
---@field avoids boolean Whether it goes round other agents. Default: `true`.
---@field moves_entity boolean Whether it moves and turns the entity, through its `CharacterController` if it has one. Otherwise a script does, by `velocity`. Default: `true`.
---@field turn_speed number How fast it then turns to face its way. (in rad/s; at least 0) Default: `10`.
---@field status NavStatus How it is getting on. Read-only.
---@field velocity vector How it wants to move in this tick, along the ground. It is worked out just before `before_pose`. (in m/s) Read-only.
---@field remaining number The length of the way that is left. (in m) Read-only.
---@field crossing? Crossing While it is on a link. Read-only.
---@field entity Entity The entity that it is on. Read-only.

---The game is heard from its entity, and not from the camera. Of several, the newest entity's counts.
---@class AudioListener
---@field turns_with_camera boolean Takes left and right from the camera, so that they match the picture. False takes them from the entity. Default: `true`.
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

---How a window lies on the screen.
---@alias WindowMode
---| "windowed" # In a frame, at its own size.
---| "fullscreen" # Over the whole of its screen, at that screen's resolution.

---What the mouse pointer does over the game.
---@alias Cursor
---| "free" # It shows, and can leave.
---| "hidden" # It does not show, and can leave.
---| "captured" # It neither shows nor leaves, and the mouse drives axes without end. It is let go while the tools are open or another window has the focus.

---How large a unit of the canvas is.
---@alias Scaling
---| "fit" # As large as lets `design_size` fit the window, so that the UI grows with it.
---| "system" # As the system scales programs on this screen, so that the UI keeps its size to the eye.
---| "pixels" # One pixel.

---The game's window.
---@class WindowConfig
---@field title? string Left out, it is the game's name.
---@field width? integer Its width when it is windowed, until the player drags it to another. (in px; at least 1 and at most 16384) Default: `1280`.
---@field height? integer Likewise its height. (in px; at least 1 and at most 16384) Default: `720`.
---@field mode? WindowMode How it lies on the screen. Default: `"windowed"`.
---@field vsync? boolean Whether frames wait for the screen, so that they neither tear nor outrun it. Default: `true`.
---@field frame_limit? integer The most frames in a second; 0 sets no limit. Below 5 it counts as 5. Ticks keep their own rate. (in Hz; at most 1000) Default: `0`.
---@field cursor? Cursor What the mouse pointer does over the game. Default: `"free"`.
---@field scaling? Scaling How large a unit of the canvas and the game's UI is. Default: `"fit"`.
---@field design_size? vector|number[] The units that a screen has at least, when it is scaled to fit. Default: `{ 1280, 720, 0 }`.
---@field ui_scale? number Multiplies the size of a unit, for a player who wants the UI larger or smaller. (at least 0.25 and at most 8) Default: `1`.

---A set of trades between looks and speed.
---@alias Quality
---| "auto" # Low in software, medium on an integrated GPU, and otherwise high.
---| "low" # Small shadow maps, few samples of occlusion, and coarser models.
---| "medium" # Between the two.
---| "high" # Soft shadows, and the most samples.

---One of the images that a frame is drawn through.
---@alias RenderTarget
---| "picture" # The finished picture, with no panels.
---| "albedo" # The surfaces' own colours.
---| "normals" # The directions that they face.
---| "emission" # The light that they give off.
---| "depth" # How near they are.
---| "light" # The lit scene, before tone mapping.
---| "sun_shadow" # The sun's shadow maps.
---| "roughness" # How rough the surfaces are.
---| "metallic" # Which of them are metal.
---| "occlusion" # How much soft light reaches them.
---| "tiles" # How many lights and decals each tile has: from blue for one to red for 32 or more.
---| "cascades" # Which of the sun's shadow maps serves each surface.

---How the game is drawn on this machine.
---@class Graphics
---@field quality? Quality The preset. Default: `"auto"`.
---@field render_scale? number The world is drawn at this multiple of the window's size. Panels keep theirs. (at least 0.25 and at most 2) Default: `1`.
---@field antialiasing? boolean Smooths jagged edges. Default: `true`.
---@field ambient_occlusion? boolean False leaves out a `PostProcess`'s ambient occlusion. Default: `true`.
---@field bloom? boolean False leaves out its bloom. Default: `true`.
---@field shadow_size? integer The side of each of the sun's four shadow maps. At 0 the preset chooses. (in px; at most 4096) Default: `0`.
---@field lod_bias? number Multiplies how far the preset lets a level of detail stray on the screen. At 0 models are always whole. (at least 0 and at most 100) Default: `1`.
---@field show? RenderTarget For debugging: shows this in place of the picture. Default: `"picture"`.
---@field culls? boolean For debugging: false draws what is out of view or hidden too. Default: `true`.
---@field tiles_lights? boolean For debugging: false tries every light at every pixel. Default: `true`.

---A movement of the mouse that can drive an axis.
---@alias MouseAxis
---| "x" # Pixels to the right since the last tick.
---| "y" # Pixels down since the last tick.
---| "wheel" # Notches of the wheel away from the player since the last tick.

---A part of a gamepad that can drive an axis.
---@alias Stick
---| "left_x" # The left stick, from -1 at the left to 1.
---| "left_y" # The left stick, from -1 towards the player to 1.
---| "right_x" # The right stick, from -1 at the left to 1.
---| "right_y" # The right stick, from -1 towards the player to 1.
---| "left_trigger" # From 0 to 1.
---| "right_trigger" # From 0 to 1.

---What drives one axis. Its keys give -1, 0 or 1, its stick counts while they give 0, and the mouse adds to either.
---@class AxisBinding
---@field negative? string[] The keys and buttons that give -1. Default: `{}`.
---@field positive? string[] The keys and buttons that give 1. Default: `{}`.
---@field mouse? MouseAxis A movement of the mouse.
---@field mouse_scale? number Multiplies the mouse's movement. Default: `1`.
---@field stick? Stick A stick or a trigger of a gamepad.
---@field stick_scale? number Multiplies the stick. Below 0 it inverts. Default: `1`.

---The keys and buttons that work `engine.gui`.
---@class MenuMap
---@field up? string[] Moves the focus. Default: `{ "up", "w", "pad_up", "pad_left_stick_up" }`.
---@field down? string[] Moves the focus. Default: `{ "down", "s", "pad_down", "pad_left_stick_down" }`.
---@field left? string[] Moves the focus, or lowers a value. Default: `{ "left", "a", "pad_left", "pad_left_stick_left" }`.
---@field right? string[] Moves the focus, or raises a value. Default: `{ "right", "d", "pad_right", "pad_left_stick_right" }`.
---@field accept? string[] Presses what has the focus. Default: `{ "enter", "numpad_enter", "space", "pad_south" }`.
---@field back? string[] Leaves a text field or a menu. Default: `{ "escape", "pad_east" }`.
---@field next? string[] Moves the focus on in the order of the widgets; with Shift, back. Default: `{ "tab" }`.

---Names the game's actions and axes, and binds keys and buttons to them.
---@class InputMap
---@field actions? table<string, string[]> For each action, the keys and buttons that hold it down. Default: `{}`.
---@field axes? table<string, AxisBinding> For each axis, what drives it. Default: `{}`.
---@field dead_zone? number The share of its way that a stick or a trigger goes before it drives an axis. The rest is spread from 0 to 1. (at least 0 and at most 0.9) Default: `0.15`.
---@field menu? MenuMap What works the game's UI.

---A kind of solid thing.
---@class PhysicsLayer
---@field ignores? string[] The layers that it passes through, and that pass through it. It may name itself. It holds for triggers too. Default: `{}`.

---What two surfaces make of their numbers. Where they disagree, the later of these wins.
---@alias SurfaceMix
---| "mean" # Half way between them.
---| "least" # The lower.
---| "most" # The higher.

---How a surface grips and bounces.
---@class PhysicsMaterial
---@field friction? number 0 is ice, and 1 is rubber. (at least 0 and at most 100) Default: `0.5`.
---@field restitution? number The share of its speed that a bounce keeps. (at least 0 and at most 1) Default: `0`.
---@field friction_mix? SurfaceMix Which friction counts where it meets another surface. Default: `"mean"`.
---@field restitution_mix? SurfaceMix Likewise for restitution. Default: `"mean"`.

---The names that colliders, characters, ragdolls and queries may use.
---@class PhysicsConfig
---@field layers? table<string, PhysicsLayer> Up to 31 beside `default`, which is always there. Default: `{}`.
---@field materials? table<string, PhysicsMaterial> What surfaces are made of. Default: `{}`.
---@field strict? boolean False lets a component name what is not here, as for a tool that opens any game's prefabs. It then counts as left out. Default: `true`.

---A group of sounds that are turned up and down together.
---@class BusConfig
---@field parent? string The bus that it goes on through; by default `master`.
---@field volume? number Multiplies all that goes through it. (at least 0 and at most 16) Default: `1`.
---@field reverb? number How much reverberation is added. (at least 0 and at most 1) Default: `0`.
---@field room_size? number How long that rings, from a cupboard at 0 to a cathedral at 1. (at least 0 and at most 1) Default: `0.5`.
---@field damping? number How much sooner its high notes die. (at least 0 and at most 1) Default: `0.5`.
---@field plays_while_paused? boolean Left out, `music` and `interface` do, and any other does as its parent.

---The game's sound.
---@class AudioConfig
---@field voices? integer How many sounds are heard at once. (at least 1 and at most 256) Default: `48`.
---@field buses? table<string, BusConfig> More buses than `master`, `music`, `effects` and `interface`, or settings for those. Default: `{}`.

---What a game allows its mods.
---@class ModdingConfig
---@field editor? boolean Whether the packed game has the editor, which saves its work as a mod. Default: `true`.
---@field megabytes? integer The most that one mod's scripts may hold. (in MiB; at least 1 and at most 256) Default: `64`.
---@field entities? integer The most living entities that one mod's scripts may have spawned. (at least 1 and at most 4000000) Default: `20000`.

---What `scripts/conf.lua` returns. A save applies `window`, `input`, `graphics`, `physics`, `audio`, the fonts, `language`, `script_time_limit` and the
---limits of rewinding at once, and the rest at the next start.
---@class Config
---@field name? string The game's name. Default: `"Moonseed"`.
---@field version? any The game's own version: a string or a number.
---@field window? WindowConfig The game's window, until `window.configure` changes that.
---@field graphics? Graphics How it is drawn, until `rendering.configure` changes that.
---@field tick_rate? integer Ticks a second. (in Hz; at least 1 and at most 1000) Default: `60`.
---@field seed? integer Seeds the random streams. Left out, it is new for each play, and 0 for specs and under `--frames`.
---@field input? InputMap The actions and axes that `engine.input` knows.
---@field physics? PhysicsConfig The layers and materials of colliders.
---@field audio? AudioConfig The buses, and how many sounds are heard at once.
---@field fallback_fonts? string[] The paths of fonts to try, in this order, for the letters that a text's own font lacks. Default: `{}`.
---@field language? string The translation to start in, and to fall back on. Default: `"en"`.
---@field systems? string[] The module names of the world systems to start, in this order, before the main script. Default: `{}`.
---@field level? string The path of the prefab to load as the game starts. `--level` names another.
---@field rewind_seconds? number How far back `engine.rewind` can go; 0 turns it off. (in s; at least 0 and at most 3600) Default: `30`.
---@field rewind_megabytes? integer Roughly the most memory that it takes for that. A large world's snapshots then lie further apart. (in MiB; at least 1 and at most 65536) Default: `64`.
---@field script_time_limit? number How long one callback may run before it is stopped as an endless loop. (in s; at least 0.1 and at most 3600) Default: `1.5`.
---@field modding? ModdingConfig What mods are allowed.

---Particles that are born all at once.
---@class Burst
---@field count? integer How many. (at most 100000) Default: `10`.
---@field time? number How long after the effect has started. (in s; at least 0) Default: `0`.
---@field interval? number The time until it comes again. At 0 it comes once. (in s; at least 0) Default: `0`.

---Where in an emitter's `extent` particles are born.
---@alias EmitterShape
---| "point" # At its middle.
---| "sphere" # Anywhere in the ball that fills it.
---| "shell" # On that ball's surface.
---| "box" # Anywhere in it.
---| "disc" # On the disc that lies flat in it.
---| "ring" # On that disc's rim.

---Which way a particle is turned.
---@alias Facing
---| "camera" # A billboard faces the camera, and a mesh tumbles.
---| "motion" # Its top points the way that it moves.
---| "upright" # It stays upright, and turns about Y alone.
---| "up" # It lies flat.

---One kind of particle in a `.particles` file. A spread is a number, or the least and the most as in `{ 1, 2 }`. A curve is
---one value, or a list of values that are spread evenly over a particle's life.
---@class EmitterDescription
---@field rate? number How many are born each second. (at least 0 and at most 1000000) Default: `0`.
---@field bursts? Burst[] Those that are born at once. Default: `{}`.
---@field prewarm? boolean Starts as if its `rate` had been running for long. Default: `false`.
---@field lifetime? any A spread, in seconds, of at most 30. Default: `1`.
---@field shape? EmitterShape Where they are born. Default: `"point"`.
---@field extent? vector|number[] The full size of that shape. (in m; at least 0) Default: `{ 1, 1, 1 }`.
---@field offset? vector|number[] Its middle, from the entity's. (in m) Default: `{ 0, 0, 0 }`.
---@field follows? boolean Whether those that are alive move with the entity. Default: `false`.
---@field direction? vector|number[] The way that they set off in, as the entity sees it. Zero is away from the shape's middle. Default: `{ 0, 1, 0 }`.
---@field spread? number How far they may stray from that. (in rad; at least 0 and at most 3.141592653589793) Default: `0.3`.
---@field speed? any A spread, in metres a second. Default: `1`.
---@field acceleration? vector|number[] A steady pull along the world's axes, such as gravity. (in m/s²) Default: `{ 0, 0, 0 }`.
---@field drag? number How quickly the air brings them to its own speed. (in 1/s; at least 0 and at most 1000) Default: `0`.
---@field wind? vector|number[] The air's velocity. It acts through `drag`. (in m/s) Default: `{ 0, 0, 0 }`.
---@field turbulence? number How far they wander from their paths. (in m; at least 0) Default: `0`.
---@field turbulence_rate? number How often they change course in that. (in Hz; at least 0 and at most 1000) Default: `0.5`.
---@field swirl? number Whirls them round the emitter's Y. (in rad/s) Default: `0`.
---@field size? any A curve of a billboard's width in metres, or of a mesh's scale. Default: `0.2`.
---@field scale? any A spread that multiplies `size`. Default: `1`.
---@field stretch? number A billboard's height, as a multiple of its width. (above 0) Default: `1`.
---@field colour? any A curve of colours. Default: `{ 1, 1, 1 }`.
---@field opacity? any A curve, from 0 to 1. A mesh needs a blended material for it. Default: `1`.
---@field glow? any A curve of how strongly they shine. By default that is 1 for billboards that are not `lit`, and otherwise 0.
---@field angle? any A spread of the angle at birth, in radians. Default: `0`.
---@field spin? any A spread, in radians a second. Default: `0`.
---@field facing? Facing Which way they are turned. Default: `"camera"`.
---@field model? string The path of a model to draw each as. Without one they are billboards.
---@field texture? string The path of the billboards' texture. Without one they are soft dots.
---@field columns? integer The frames across a texture that is a flip-book. (at least 1 and at most 64) Default: `1`.
---@field rows? integer The frames down it. (at least 1 and at most 64) Default: `1`.
---@field frame_rate? number At 0, the frames play once over a life. Otherwise they loop, from a frame that chance picks. (in Hz; at least 0 and at most 1000) Default: `0`.
---@field additive? boolean Billboards add their light to what is behind them, and hide nothing. Default: `false`.
---@field lit? boolean Billboards take the scene's light, as smoke does. Default: `false`.
---@field softness? number Billboards fade where they come this near to what is behind them. (in m; at least 0) Default: `0.2`.

---What a `.particles` file holds beside its `format`.
---@class ParticlesDescription
---@field emitters? EmitterDescription[] At most 16. Default: `{}`.

---The form of a `RagdollBody`.
---@alias LimbShape
---| "capsule" # A capsule along Y, before its rotation.
---| "box" # A box.
---| "sphere" # A sphere as wide as the size's largest component.

---How a `RagdollBody` hangs on the one above it.
---@alias LimbLink
---| "ball" # Its axis leans within a cone, and it twists about that axis.
---| "hinge" # It turns about its axis alone.
---| "fixed" # It does not move.

---One body of a ragdoll. All of it is as in the model's rest pose, along the model's axes.
---@class RagdollBody
---@field shape? LimbShape Its form. Default: `"capsule"`.
---@field size? vector|number[] Its full extent. (in m; above 0) Default: `{ 0.1, 0.3, 0.1 }`.
---@field offset? vector|number[] Where its centre is, from the joint. (in m) Default: `{ 0, 0, 0 }`.
---@field rotation? Quat|number[] Turns it about its centre. Default: `{ 0, 0, 0, 1 }`.
---@field mass? number One that is under an eighth of a neighbour counts as that much. (in kg; at least 0.001 and at most 1000000) Default: `3`.
---@field link? LimbLink How it hangs on the body above it. Default: `"ball"`.
---@field axis? vector What it twists or hinges about. Left out, it points from the joint to the centre.
---@field cone? vector For a ball, the middle of the directions that its axis can have. Left out, it is the axis.
---@field swing? number For a ball, how far its axis can lean from that. (in rad; at least 0 and at most 2.5) Default: `0.7`.
---@field twist? vector|number[] The least and the most that it turns about its axis, by the right hand. (in rad; at least -3.1 and at most 3.1) Default: `{ -0.4, 0.4, 0 }`.
---@field ignores? string[] The bodies that it passes through, beside the one that it hangs on and those that it overlaps at rest. Default: `{}`.

---What moves a body of a ragdoll, from the most control to the least.
---@alias LimbMode
---| "kinematic" # The animation alone. It can still be hit.
---| "active" # Physics, with motors that follow the animation.
---| "limp" # Physics alone.

---An exception in a `RagdollProfile`. What it leaves out comes from the body above.
---@class LimbSetting
---@field mode? LimbMode What moves it.
---@field strength? number Multiplies the force of its motor. (at least 0 and at most 100)

---One way for a ragdoll to be.
---@class RagdollProfile
---@field mode? LimbMode Of all bodies, but for those below. Default: `"kinematic"`.
---@field strength? number Multiplies the force of the motors of active bodies. (at least 0 and at most 100) Default: `1`.
---@field hold? number How firmly the first body, if it is active, is held where the animation has it. At 0 the ragdoll falls, still moving its limbs. (at least 0 and at most 100) Default: `1`.
---@field bodies? table<string, LimbSetting> Exceptions, each for a body and all that hang on it. Default: `{}`.

---What a `.ragdoll` file holds beside its `format`.
---@class RagdollDescription
---@field bodies? table<string, RagdollBody> Up to 64, each under the name of its joint. One hangs on the nearest above it in the skeleton, or else on the first. Default: `{}`.
---@field profiles? table<string, RagdollProfile> What moves the bodies, by name. `kinematic`, `active` and `limp` are there unless they are given here. Default: `{}`.
---@field parts? table<string, string> What can be cut off, by name: a body, with all that hang on it. Default: `{}`.
---@field friction? number Of every body: 0 is ice, and 1 is rubber. (at least 0 and at most 100) Default: `0.8`.

---A way to another state. It is open while all its conditions hold.
---@class AnimTransition
---@field name? string What a script requests it by. One with no name is taken as soon as it is open.
---@field to? string The state. Default: `""`.
---@field duration? number How long the two poses blend. (in s; at least 0 and at most 3600) Default: `0.2`.
---@field when? table<string, any> For each variable, the value that it must have, or `{ above = a, below = b }` with either or both. Default: `{}`.
---@field at_end? boolean The state's clip must have ended, or have looped once. Default: `false`.
---@field after? number The state must have lasted this long. (in s; at least 0) Default: `0`.
---@field after_phase? number The state's clip must have played this share of its length. (at least 0) Default: `0`.
---@field during? string An event of this name must be under way in the layer.
---@field synced? boolean The new state starts in step with the old one, and they keep in step while they blend. Default: `false`.

---One state of a layer.
---@class AnimState
---@field node? any A node, or the name of a clip. With none, the layers below show through.
---@field mask? string Keeps it to some joints. A state with a mask has no root motion.
---@field reference? string In an additive layer, the clip whose first frame is taken away. Left out, it is the state's first clip.
---@field transitions? AnimTransition[] In the order in which they are tried. Default: `{}`.

---A state machine, whose pose is laid over the layers below.
---@class AnimLayer
---@field name? string What scripts call it. Default: `""`.
---@field initial? string The state that it starts in. A layer with one state needs none.
---@field states? table<string, AnimState> By their names. Default: `{}`.
---@field global? AnimTransition[] Transitions from every state, which are tried after the state's own. Default: `{}`.
---@field weight? any From 0 to 1, or a variable. Default: `1`.
---@field additive? boolean Adds how each state's pose differs from its `reference`, in place of covering the layers below. Default: `false`.

---What an `.animgraph` file holds.
---@class AnimGraphDescription
---@field variables? table<string, any> What scripts steer it by, each with its first value: a number, a boolean or a vector. Default: `{}`.
---@field masks? table<string, table<string, number>> Each gives joints a weight from 0 to 1, which also holds for the joints below them. All others have 0. Default: `{}`.
---@field layers? AnimLayer[] From the bottom up. Default: `{}`.
---@field finish? any[] Nodes with no `input`, which work in turn on what the layers have made. Default: `{}`.
---@field cosmetic? any[] Likewise after those, but only on what is drawn, and only near the camera. Default: `{}`.
---@field forward? vector|number[] Where the model faces, in its own space. Default: `{ 0, 0, -1 }`.

---A node of the type `clip`, which is the default, or `slot`.
---@class AnimClipNode
---@field clip? string For a `clip`: a name in the set, a clip of the model, a `.clip.ron` file, or another model's as in `assets/a.glb#Run`.
---@field slot? string For a `slot`: the name by which a script fills it. While it is empty, the layers below show through.
---@field loop? boolean False holds the last frame. Default: `true`.
---@field speed? any A factor, or a variable. Below 0 it plays backwards. Default: `1`.
---@field start? any The seconds into it at which it starts, or a variable. Default: `0`.
---@field synced? boolean In a blend, false has it keep its own time. Default: `true`.

---A node of the type `blend_1d` or `blend_2d`. It plays the points nearest to a value, in step with one another.
---@class AnimBlendNode
---@field by? any The variable or number that picks among the points. For `blend_2d`, a list of two.
---@field points? any[] Nodes, each with one more field, `at`: its number, or its list of two. Default: `{}`.
---@field smoothing? number About how long it takes to follow a change of `by`. (in s; at least 0) Default: `0`.
---@field loop? boolean As for a clip. It holds for all its synced points. Default: `true`.
---@field speed? any As for a clip. Default: `1`.
---@field start? any As for a clip. Default: `0`.
---@field synced? boolean As for a clip. Default: `true`.

---What every node has that changes another's pose: all but clips, slots and blends.
---@class AnimModifier
---@field input? any That other node.
---@field weight? any How much of the change is made: from 0 to 1, or a variable. Default: `1`.
---@field event? string It works only during events of this name.
---@field fade? number How long it takes at least to come on or go off. (in s; at least 0) Default: `0.1`.

---A node of the type `additive`: an `AnimModifier` that adds how one pose differs from another.
---@class AnimAdditiveNode
---@field add? any The node that is added.
---@field reference? string The clip whose first frame is taken away from it. Left out, it is the first clip in `add`.
---@field mask? string Keeps it to some joints.

---A node of the type `look_at`: an `AnimModifier` that turns a joint towards a point.
---@class AnimLookAtNode
---@field joints? string[] The joints that share the turn, each below the one before. The last one looks. Default: `{}`.
---@field target? string The variable that has the point, in world space. Default: `""`.
---@field max_angle? number The most that it turns. A point right behind it is not looked at. (in rad; at least 0 and at most 3) Default: `1.2`.
---@field smoothing? number About how long it takes to follow the point. (in s; at least 0) Default: `0`.

---A node of the type `two_bone_ik`: an `AnimModifier` that has a limb reach for a point.
---@class AnimTwoBoneNode
---@field joints? string[] Three, such as the upper arm, the forearm and the hand. Default: `{}`.
---@field target? string The variable that has the point, in world space. Default: `""`.
---@field pole? string A variable with a point that the middle joint bends towards. Left out, it bends as it is animated.

---One foot of a `foot_ik` node.
---@class AnimFoot
---@field joints? string[] The thigh, the shin and the foot. Default: `{}`.
---@field toe? string A joint near its front, which keeps that out of the next stair.
---@field event? string The event during which it is on the ground. Left out, it always is, and is not held.

---A node of the type `foot_ik`: an `AnimModifier` that stands feet on the colliders below them.
---@class AnimFootNode
---@field hips? string The joint that is lowered so that all feet reach. Default: `""`.
---@field feet? AnimFoot[] At most eight. Default: `{}`.
---@field reach? number How far above and below the entity it looks for ground. (in m; above 0) Default: `0.5`.
---@field smoothing? number About how long the hips take to follow. (in s; at least 0) Default: `0.08`.
---@field hold? number How far from its animated place a foot is held during its event, so that it does not slide. (in m; at least 0) Default: `0.3`.

---A node of the type `motion_warp`: an `AnimModifier` that bends root motion, so that its `event` ends at a goal.
---@class AnimWarpNode
---@field position? string The variable that has the point to end at, in world space.
---@field direction? string The variable that has the direction to end up facing in.
---@field towards? string Or the one that has a point to end up facing.
---@field locator? string A locator of the clip, which then meets the position and the direction in the character's place.
---@field vertical? boolean Whether it also goes up or down to the position. Default: `false`.
---@field limit? number The most that it adds to the clip's own way. (in m; at least 0) Default: `100`.

---What an `.animset` file holds: what a graph's names mean for one character.
---@class AnimSet
---@field source? string The model whose clips are meant by plain names. Left out, it is the entity's own.
---@field clips? table<string, string> For each name, a clip of that model, a `.clip.ron` file, or another model's as in `assets/a.glb#Run`. Default: `{}`.
---@field joints? table<string, string> For each name, a joint of the entity's model. Default: `{}`.

---A widget, as a spec finds it.
---@class Widget
---@field label string Its label, or its text.
---@field role string Like `button`, `label`, `check_box`, `slider` or `text_input`.
---@field is_control boolean Whether it is there to be used, and not just to be read.
---@field text? string The text that it holds.
---@field number? number The number that it holds.
---@field is_on boolean Whether it is ticked or selected.
---@field is_enabled boolean Whether it can be used.
---@field is_focused boolean Whether it has the keyboard.
---@field position vector Its top left corner.
---@field size vector How large it is.

---How two things met: the second argument of the event `contact_began`.
---@class Contact
---@field position vector In world space. (in m)
---@field normal vector The unit vector from the other towards this one.
---@field speed number How fast they were closing. (in m/s)
---@field collider Entity The entity whose collider it was on this side. It differs from the one that hears if that is a body of several.
---@field other_collider Entity Likewise on the other side.
---@field other_material? string The other collider's, if it has one.
---@field limb? string If this side is a ragdoll, which of its bodies.
---@field other_limb? string Likewise on the other side.

---What an asset is.
---@alias AssetKind
---| "model" # A `.glb`, `.gltf`, `.vox` or `.model.ron` file.
---| "clip" # A `.clip.ron` file, which picks one animation out of a model.
---| "material" # A `.material` file.
---| "texture" # A `.png`, `.jpg`, `.jpeg`, `.hdr` or `.texture.ron` file.
---| "sound" # A `.wav`, `.ogg` or `.sound.ron` file.
---| "font" # A `.ttf` or `.otf` file.
---| "particles" # A `.particles` file.
---| "probes" # A `.probes` file, which `moonseed bake` writes.
---| "anim_graph" # An `.animgraph` file.
---| "anim_set" # An `.animset` file.
---| "ragdoll" # A `.ragdoll` file.

---A named moment or stretch of a clip.
---@class EventFacts
---@field name string What it is called.
---@field time number When it starts. (in s)
---@field duration number 0 for an instant. (in s)
---@field payload any The data that it carries.

---An animation in a model.
---@class ClipFacts
---@field name? string If the file gives it one.
---@field duration number The time of its last key. (in s)
---@field channels integer How many properties of nodes it moves.
---@field events EventFacts[] From its description.
---@field sync_markers EventFacts[] From its description. They have no duration.
---@field locators string[] The names of its locators.
---@field travel? vector How far its root motion goes from start to end, if it has any. (in m)
---@field turn? number How far its root motion turns about Y. (in rad)

---One level of detail of a whole model, as it stands.
---@class LodFacts
---@field triangles integer How many are drawn.
---@field error number How far it strays from the whole model. (in m)

---How a light in a model spreads.
---@alias LightKind
---| "point" # In all directions.
---| "spot" # In a cone.
---| "directional" # From far away.

---A light in a model's file.
---@class LightFacts
---@field name string Its node's name.
---@field kind LightKind How it spreads.
---@field position vector In the model's space. (in m)
---@field rotation Quat It shines along this rotation's forward direction.
---@field colour vector The colour of its light. (sRGB, from 0 to 1)
---@field intensity number In candela, or for a directional light in lux.
---@field range? number Where its light ends, if the file says. (in m)
---@field inner_angle? number From a spot's axis to where it starts to fade. (in rad)
---@field outer_angle? number From a spot's axis to its edge. (in rad)

---A camera in a model's file.
---@class CameraFacts
---@field name string Its node's name.
---@field position vector In the model's space. (in m)
---@field rotation Quat It looks along this rotation's forward direction.
---@field field_of_view? number From the bottom of the picture to the top. An orthographic camera has none. (in rad)
---@field height? number Of what an orthographic camera sees. (in m)
---@field aspect? number Width over height, if the file says.
---@field near number Nothing nearer is seen. (in m)
---@field far? number Nothing farther is seen, if the file says. (in m)

---What is known of an asset. It has the fields of its kind.
---@class AssetFacts
---@field kind AssetKind What it is.
---@field bytes number Roughly what it takes in memory, with its textures.
---@field meshes? integer Of a model: how many meshes it has.
---@field triangles? integer Of a model: the triangles of all its meshes, each mesh once.
---@field vertices? integer Of a model: its vertices, counted likewise.
---@field materials? integer Of a model: how many materials its file declares.
---@field skins? integer Of a model: how many skins it has.
---@field joints? integer[] Of a model: the number of joints in each skin.
---@field animations? ClipFacts[] Of a model or a clip: its clips, in the file's order.
---@field extensions_required? string[] Of a glTF model: the extensions that it requires.
---@field models? integer Of a `.vox` model: how many objects it has.
---@field voxels? integer Of a `.vox` model: the voxels of all its objects, each object once.
---@field min? vector Of a model: the lowest corner of the box round it. (in m)
---@field max? vector Of a model: the highest corner. (in m)
---@field parts? string[] Of a model: the names of its parts, sorted.
---@field material_names? string[] Of a model: the names of its materials.
---@field morph_targets? string[] Of a model: the names of its morph targets.
---@field lods? LodFacts[] Of a model: its levels of detail, from the whole down.
---@field lights? LightFacts[] Of a model: its lights. They do not shine by themselves.
---@field cameras? CameraFacts[] Of a model: its cameras.
---@field textures? integer Of a model or a material: how many textures it has.
---@field width? integer Of a texture, in texels.
---@field height? integer Of a texture, in texels.
---@field mips? integer Of a texture: how many levels it has, with the largest.
---@field encoding? string Of a texture: `rgba8`, `rgba16f`, `bc5`, `bc6h` or `bc7`.
---@field colour_space? string Of a texture: `srgb` or `linear`.
---@field duration? number Of a sound. (in s)
---@field sample_rate? integer Of a sound. (in Hz)
---@field channels? integer Of a sound.
---@field peak? number Of a sound: its loudest sample, where 1 is full scale.
---@field streamed? boolean Of a sound: whether it stays encoded in memory.
---@field family? string Of a font.
---@field style? string Of a font, like `Bold`.
---@field glyphs? integer Of a font: how many it has.

---An asset that is in memory.
---@class LoadedAsset
---@field path string What it was asked for by.
---@field kind AssetKind What it is.
---@field bytes number Roughly what it takes. A texture counts for each asset that has it.
---@field holders integer How many things hold it, snapshots among them. With none, it is soon unloaded.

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

---What a query passes through.
---@class RayFilter
---@field ignore? Entity[] These entities and their descendants. Default: `{}`.
---@field layers? string[] All that is on none of these layers. Left out, it finds every layer.
---@field triggers? boolean True makes it find triggers too. Default: `false`.

---Where a ray or a sweep met something.
---@class RayHit
---@field entity Entity The entity that has the `Collider`, `CharacterController` or `Ragdoll`.
---@field position vector In world space. (in m)
---@field normal vector The unit vector that points away from the surface.
---@field distance number How far the ray or the probe got; 0 if it started inside. (in m)
---@field material? string The collider's, if it has one.
---@field limb? string For a ragdoll, which of its bodies.

---The form of a `Probe`.
---@alias ProbeShape
---| "sphere" # A sphere as wide as the size's largest component.
---| "box" # A box.
---| "capsule" # A capsule that stands along Y.
---| "cylinder" # A cylinder that stands along Y.

---A solid that a query feels with, about its centre.
---@class Probe
---@field shape? ProbeShape Its form. Default: `"sphere"`.
---@field size? vector|number[] Its full extent. (in m; above 0) Default: `{ 1, 1, 1 }`.
---@field radius? number For any but a box, this takes the place of the size's width. (in m; above 0)
---@field rotation? Quat|number[] In world space. Default: `{ 0, 0, 0, 1 }`.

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
---@field continuous boolean However fast, no body passes through what is static. This keeps it from passing through moving bodies too. Default: `false`.
---@field can_sleep boolean Whether it stops being simulated while it lies still, until something disturbs it. Default: `true`.
---@field entity Entity The entity that it is on. Read-only.
local RigidBody = {}

---Changes a dynamic body's momentum at once, in newton-seconds. Given a point in world space, it may spin it too.
---@param impulse vector
---@param point vector?
function RigidBody:apply_impulse(impulse, point) end

---Changes its spin at once, in N·m·s about an axis in world space.
---@param impulse vector
function RigidBody:apply_angular_impulse(impulse) end

---Pushes it throughout the next step, in newtons. For a lasting force, call it in each tick.
---@param force vector
---@param point vector?
function RigidBody:apply_force(force, point) end

---Likewise turns it, in N·m.
---@param torque vector
function RigidBody:apply_torque(torque) end

---Whether it has come to rest, and costs no time.
---@return boolean
function RigidBody:is_sleeping() end

---Stops it where it is, even in the air, until something disturbs it.
function RigidBody:sleep() end

---Has it simulated again.
function RigidBody:wake() end

---An upright capsule that walks: it slides along walls, climbs slopes and steps, rides platforms and pushes bodies.
---The entity's position is at its feet, and its scale and rotation do not matter. Gravity and jumps are the script's
---to add.
---@class CharacterController
---@field radius number Half its width. (in m; at least 0.05 and at most 1000) Default: `0.4`.
---@field height number From feet to crown. It is never less than twice the radius. (in m; at least 0.1 and at most 1000) Default: `1.8`.
---@field step_height number The highest step that it walks up or down without leaving the ground. (in m; at least 0 and at most 1000) Default: `0.35`.
---@field max_slope number The steepest slope that it walks up. (in rad; at least 0 and at most 1.57) Default: `0.87`.
---@field mass number It pushes dynamic bodies with at most the weight of this mass; 0 pushes nothing. (in kg; at least 0) Default: `70`.
---@field layer string One of the `physics.layers` of `scripts/conf.lua`. Default: `"default"`.
---@field grounded boolean Whether the last move ended on the ground. Read-only.
---@field entity Entity The entity that it is on. Read-only.
local CharacterController = {}

---Moves the entity at once by a displacement in world space, as far as the level lets it, and sets `grounded`.
---Returns the displacement that it made.
---@param displacement vector
---@return vector
function CharacterController:move(displacement) end

---Joins the nearest `RigidBody` on the entity or above it to something else. The two are at rest as they stand at its first
---step. For several joints on one body, give each a child entity.
---@class Joint
---@field kind JointKind What it leaves free. Default: `"fixed"`.
---@field other? Entity What it holds on to; in a prefab, an id. One that is no part of a body leads, and feels nothing. Left out, it is the world.
---@field anchor vector Where it is, in the entity's space. (in m) Default: `{ 0, 0, 0 }`.
---@field axis vector In the entity's space. Default: `{ 0, 1, 0 }`.
---@field other_anchor? vector Where it holds on, in the other's space. Left out, that is where `anchor` starts; but a rope or a spring goes to the other's origin. (in m)
---@field length? number Of a rope or a spring. Left out, it is as long as it starts. (in m; at least 0)
---@field limits? vector The least and the most that it turns about its axis, in radians, or that it slides, in metres.
---@field swing? number How far a ball's axis may lean. (in rad; at least 0 and at most 3.1)
---@field motor_speed? number Drives it about or along its axis, in rad/s or m/s. 0 is a brake. With a target, it is the most.
---@field motor_target? number Drives it to an angle or a distance, and holds it there.
---@field motor_force number The most that the motor has, in N·m or N. (at least 0) Default: `1000`.
---@field stiffness number Of a spring. (in N/m; above 0) Default: `100`.
---@field damping number Of a spring. (in N·s/m; at least 0) Default: `2`.
---@field break_force? number It breaks in a tick in which it bears more. (in N; above 0)
---@field collides? boolean Whether the two bodies still collide. Left out, they do on a rope or a spring alone.
---@field broken boolean Set when it breaks, or when the other is destroyed. False mends it, as the two stand then. Default: `false`.
---@field rest? JointRest Where it holds on, from its first step on. Read-only.
---@field entity Entity The entity that it is on. Read-only.
local Joint = {}

---How far it has turned about its axis, from -π to π, or slid along it; for a rope or a spring, the distance between its ends.
---@return number
function Joint:position() end

---The force that it bore in the last step, in newtons.
---@return number
function Joint:force() end

---One body of a ragdoll, as the last step left it.
---@class LimbState
---@field mode LimbMode What moves it.
---@field position vector Of its joint, in world space. (in m)
---@field rotation Quat From how it is turned in the model's rest pose, in world space.
---@field velocity vector Of its centre. (in m/s)
---@field angular_velocity vector In world space. (in rad/s)
---@field swing number How far its axis leans from the middle of its cone. (in rad)
---@field twist number How far it is turned about its axis. (in rad)
---@field deviation number The angle between how it is turned on the body above, and how the animation has it. (in rad)

---Gives the skeleton of the entity's `Model` bodies, which can be hit, can fall, and can be cut off. It needs an `Animator`.
---@class Ragdoll
---@field source string The path of a `.ragdoll` file. Left out, it is the draft that `moonseed ragdoll` prints, which may change with any version. Default: `""`.
---@field profile string What moves its bodies: `kinematic`, `active`, `limp`, or one of the file's. Default: `"kinematic"`.
---@field blend number How long it takes to get back to the animation. (in s; at least 0 and at most 3600) Default: `0.4`.
---@field layer string One of the `physics.layers` of `scripts/conf.lua`. Default: `"default"`.
---@field pushes boolean Whether its kinematic bodies shove dynamic ones aside, which no weight can resist. Either way they report contacts. Default: `false`.
---@field moves_entity boolean Whether the entity goes along while nothing holds the ragdoll up. Its `CharacterController`, or its parent's, then goes too, and is neither solid nor able to move. Default: `true`.
---@field lost string[] The parts, or bodies, that are gone. `dismember` adds one. Default: `{}`.
---@field only? string The part, or body, that is all there is of it.
---@field passes_through? Entity A character that it does not collide with. A part that is cut off has the whole here, as it starts inside that.
---@field state any How its bodies stand, for saved games. What is in it may change with any version. Read-only.
---@field entity Entity The entity that it is on. Read-only.
local Ragdoll = {}

---Pushes a body, in newton-seconds. Without a name it is the simulated body nearest to the point, and with neither the push
---is shared by all. A kinematic body feels nothing, so set the profile first.
---@param impulse vector
---@param point vector?
---@param body string?
function Ragdoll:apply_impulse(impulse, point, body) end

---Cuts off a part, or a body with all that hang on it, and returns it as a limp entity of its own with the same pose and
---velocity. What hangs on its joints by a `Socket` goes along. It returns nil if the part is gone already.
---@param part string
---@return Entity?
function Ragdoll:dismember(part) end

---The names of the bodies that it still has, each after the one that it hangs on.
---@return string[]
function Ragdoll:bodies() end

---How one of them stands; nil if it is gone.
---@param name string
---@return LimbState?
function Ragdoll:body(name) end

---Whether all that is simulated of it has come to rest.
---@return boolean
function Ragdoll:is_resting() end

---What its file or its draft says, with the defaults filled in.
---@return RagdollDescription
function Ragdoll:describe() end

---Lets parts of the entity's `Model` hang, swing and blow about. It is only for the eye: nothing in the simulation feels it.
---@class Cloth
---@field parts string[] The parts whose vertices are simulated, up to 4,096 in all. With none, it is the whole model. Default: `{}`.
---@field drives string[] Finer parts that are drawn in their place, and follow them. Default: `{}`.
---@field pins ClothPins Which vertices are held. Default: `"painted"`.
---@field max_distance? number How far a vertex may get from where the skeleton has it. Left out, it is twice the length of the cloth. (in m; at least 0)
---@field stiffness number How it resists folding, from silk at 0 to leather at 1. (at least 0 and at most 1) Default: `0.1`.
---@field drag number How much the air holds it. Light cloth has more. (in 1/s; at least 0 and at most 100) Default: `3`.
---@field damping number How fast it stops swinging. (in 1/s; at least 0 and at most 100) Default: `1.5`.
---@field flutter number How much it ripples in moving air. (at least 0 and at most 4) Default: `0.4`.
---@field inertia number How much of its entity's starting and stopping it feels. (at least 0 and at most 1) Default: `1`.
---@field gravity_scale number Multiplies the world's gravity. (at least -100 and at most 100) Default: `1`.
---@field wind_scale number Multiplies the world's `Wind`. (at least 0 and at most 100) Default: `1`.
---@field colliders ClothCollider[] Up to 32. Default: `{}`.
---@field has_floor boolean Keeps it above the feet of the character that wears it. Default: `false`.
---@field yields boolean Whether it gives way to other characters and to bodies, as a curtain does. Default: `false`.
---@field detail_distance number Farther than this from the camera, it keeps its shape. (in m; at least 0) Default: `80`.
---@field entity Entity The entity that it is on. Read-only.
local Cloth = {}

---Has it start again from where the model has it, as after a cut. A teleport needs none: the cloth goes along.
function Cloth:reset() end

---Where its particles were in world space at the end of the last tick, always in the same order. It is for `frame`
---and for specs alone.
---@return vector[]
function Cloth:particles() end

---Has the entity's `Model` bend away from characters and bodies, and spring back. It bends at its joints, or without a skeleton
---along Y. It is only for the eye, and costs nothing while it stands still.
---@class Foliage
---@field stiffness number How hard it springs back. (in 1/s²; at least 1 and at most 10000) Default: `400`.
---@field damping number How fast it stops swaying. (in 1/s; at least 0.5 and at most 100) Default: `6`.
---@field give number How far a point of it may be pushed, as a share of its height. (at least 0 and at most 2) Default: `0.7`.
---@field entity Entity The entity that it is on. Read-only.
local Foliage = {}

---How many metres its most bent point is from its rest; nil while it stands undisturbed. It is for `frame` and for specs alone.
---@return number?
function Foliage:bend() end

---Whose way a question is about.
---@class NavOptions
---@field radius? number Chooses among meshes, as an agent's does. (in m; at least 0) Default: `0`.
---@field reach? number How far from the mesh the first point may be. Left out, it is the mesh's height and twice its radius. (in m; at least 0 and at most 1000)

---One point of a `NavPath`.
---@class NavPoint
---@field position vector In world space. (in m)
---@field link? Entity The entity of the `NavLink` that leads on to the next point, if that is not walked to.

---A way over a mesh.
---@class NavPath
---@field points NavPoint[] Its start, where it bends, and its end.
---@field length number Along those. (in m)
---@field complete boolean False if it ends only as near as one can get.

---How a sound is played once. With neither `position` nor `entity` it is heard alike from anywhere.
---@class SoundOptions
---@field bus? string The bus that it goes through. Default: `"effects"`.
---@field volume? number Multiplies its samples. (at least 0 and at most 16) Default: `1`.
---@field pitch? number Multiplies its speed; 2 is an octave up. (at least 0.05 and at most 8) Default: `1`.
---@field pan? number From -1 on the left to 1 on the right, for one that has no place. (at least -1 and at most 1) Default: `0`.
---@field position? vector Where in the world it sounds.
---@field entity? Entity What it follows. If that is destroyed, it plays to its end where it was.
---@field near? number Up to this distance it has its full volume. At twice that it has about half. (in m; above 0) Default: `2`.
---@field far? number From this distance on it is silent. (in m; above 0) Default: `50`.
---@field priority? number When the voices run out, the lowest goes first. Default: `0`.
---@field fade_in? number How long it takes to swell. (in s; at least 0) Default: `0`.
---@field start? number How far into the sound it starts. (in s; at least 0) Default: `0`.

---How music is played.
---@class MusicOptions
---@field bus? string The bus that it goes through. Default: `"music"`.
---@field volume? number Multiplies its samples. (at least 0 and at most 16) Default: `1`.
---@field fade? number How long it takes to swell, while the music before it fades. (in s; at least 0) Default: `1`.
---@field looping? boolean False plays it once. Default: `true`.
---@field start? number How far into it it starts. (in s; at least 0) Default: `0`.

---A sound that has been started.
---@class SoundInfo
---@field id integer Its number.
---@field source string Its path.
---@field bus string The bus that it goes through.
---@field volume number Its own volume.
---@field pitch number What its speed is multiplied by.
---@field looping boolean Whether it plays over and over.
---@field entity? Entity What it follows, or whose `AudioSource` it is.
---@field position? vector Where it sounds, if it has a place.
---@field seconds number How far into the sound it is. (in s)
---@field loudness number Its volume with its fade and its distance, as the last tick left that; 0 while it is paused or has no voice.
---@field pan number From -1 on the listener's left to 1 on the right.

---Changes to a bus. What is left out stays.
---@class BusChanges
---@field volume? number Multiplies all that goes through it. (at least 0 and at most 16)
---@field muted? boolean Silences it and keeps its volume.
---@field reverb? number How much reverberation is added. (at least 0 and at most 1)
---@field room_size? number How long that rings. (at least 0 and at most 1)
---@field damping? number How much sooner its high notes die. (at least 0 and at most 1)

---A bus as it is in this tick.
---@class BusLevels
---@field volume number The game's own, without the player's.
---@field muted boolean Whether it is silenced.
---@field reverb number How much reverberation is added.
---@field room_size number How long that rings.
---@field damping number How much sooner its high notes die.

---Plays a sound from its entity, while that is active. At its end the entity gets the event `sound_ended`.
---@class AudioSource
---@field source string The path of a sound. Default: `""`.
---@field playing boolean True starts it and false stops it. It turns false at the sound's end. Default: `true`.
---@field looping boolean Plays it over and over, with no gap. Default: `false`.
---@field bus string The bus that it goes through. Default: `"effects"`.
---@field volume number Multiplies its samples. (at least 0 and at most 16) Default: `1`.
---@field pitch number Multiplies its speed; 2 is an octave up. (at least 0.05 and at most 8) Default: `1`.
---@field spatial boolean False has it heard alike from anywhere. Default: `true`.
---@field near number Up to this distance it has its full volume. At twice that it has about half. (in m; above 0) Default: `2`.
---@field far number From this distance on it is silent. (in m; above 0) Default: `50`.
---@field priority number When the voices run out, the lowest goes first. Default: `0`.
---@field fade_in number How long it takes to swell as it starts. (in s; at least 0) Default: `0`.
---@field fade_out number How long it takes to fade when it is stopped, switched off or destroyed. (in s; at least 0) Default: `0`.
---@field entity Entity The entity that it is on. Read-only.
local AudioSource = {}

---Plays it from its beginning, even if it is playing.
function AudioSource:play() end

---Sets `playing` to false.
function AudioSource:stop() end

---Draws a model. One that is missing or damaged is reported once and drawn as a chequered cube.
---@class Model
---@field source string The path of a model, like `assets/models/crate.glb`, or a mesh or voxel model that a script has made. Default: `""`.
---@field tint vector Multiplies the model's own colours. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field glow number How strongly it shines in its own colours. This lights other things only through baked light. (at least 0 and at most 1000) Default: `0`.
---@field visible boolean False hides it, and leaves the rest of the entity working. Default: `true`.
---@field casts_shadow boolean Whether it blocks light. Default: `true`.
---@field material? string Takes the place of all its materials: the name of one of them, the path of a `.material` file or of a texture, another model's as in `assets/rock.glb#Stone`, or a material, a texture or the palette of voxels that a script has made, or a camera's target, as in `camera:mirror`.
---@field materials table<string, string> Likewise for single ones, by their names. It counts before `material`. Reading gives a copy; `set_material` changes one. Default: `{}`.
---@field parts table<string, ModelPart> Hides, moves and repaints its parts, by their names. Reading gives a copy; `set_part` changes one. Default: `{}`.
---@field parameters table<string, any> This entity's own numbers and vectors for the shaders of its materials. Reading gives a copy; `set_parameter` changes one. Default: `{}`.
---@field in_probes boolean Whether a bake sees it. It never sees what a body or a character moves. Default: `true`.
---@field takes_decals boolean Whether decals are laid on it. Default: `true`.
---@field entity Entity The entity that it is on. Read-only.
local Model = {}

---Changes the given fields of one entry of `parts`, and leaves its others. A name that the model lacks is a warning.
---@param name string
---@param changes ModelPart
function Model:set_part(name, changes) end

---Changes one entry of `materials`. With nil, the model has its own material of that name again.
---@param name string
---@param material string?
function Model:set_material(name, material) end

---Changes one entry of `parameters`. With nil, the material's own value counts again.
---@param name string
---@param value any?
function Model:set_parameter(name, value) end

---Has a part be as the file has it again.
---@param name string
function Model:reset_part(name) end

---How `Animator:play` plays a clip.
---@class PlayOptions
---@field loop? boolean Whether it goes on until it is stopped. Default: `false`.
---@field hold? boolean Whether it stays at its last frame. Left out, it does while the animator has no `clip` and no graph to go back to.
---@field speed? number A factor. Below 0 it plays backwards. (at least -1000 and at most 1000) Default: `1`.
---@field start? number How far into the clip it starts. Backwards, 0 stands for its end. (in s; at least 0) Default: `0`.
---@field fade? number How long it blends in and out. Left out, it is the animator's. (in s; at least 0 and at most 3600)
---@field mask? string A mask of the graph, or a joint from which down it plays.

---How far a layer or a clip has got.
---@class AnimationState
---@field name string The state that it is in, or the clip.
---@field seconds number Since it began, at the animator's speed. (in s)
---@field phase number How far through its clip it is, from 0 to 1. With sync markers it counts from the first.
---@field ended boolean Whether its clip has ended, or has looped once.
---@field blend number How far the blend into it has got, from 0 to 1.
---@field previous? string What it blends from; nil when it is done, or when that is an interrupted blend.

---An event that began, went on or ended in the last tick.
---@class AnimationEvent
---@field name string As its clip's description has it.
---@field payload any Likewise.
---@field clip string The clip, by the name that it is played under.
---@field layer? string Nil for a clip that plays outside the graph.
---@field started boolean True in one tick, which for an instant is its only one.
---@field ended boolean Likewise. One that a transition cuts short ends too.
---@field phase number How far through its duration it is, from 0 to 1.
---@field weight number How much of the pose comes from clips that have it, from 0 to 1.

---What a joint's place is measured from.
---@alias JointSpace
---| "world" # The world.
---| "model" # The entity.
---| "local" # The joint above it.

---Poses the entity's `Model`. From the bottom up it plays `clip`, the graph's layers, and what `play` has started.
---@class Animator
---@field clip string A clip to loop: a name in the set, a clip of the model, a `.clip.ron` file, or another model's as in `assets/a.glb#Run`. A change blends over `fade`. Default: `""`.
---@field graph string The path of an `.animgraph` file. Default: `""`.
---@field animset string The path of an `.animset` file. Default: `""`.
---@field variables table<string, any> Values in place of the graph's own. Reading gives a copy; `set` changes one. Default: `{}`.
---@field slots table<string, string> The clips in the graph's slots. Reading gives a copy; `fill` changes one. Default: `{}`.
---@field morphs table<string, number> Weights of morph targets, in place of animated ones. Reading gives a copy; `set_morph` changes one. Default: `{}`.
---@field speed number Multiplies its time. At 0 it stands still. (at least 0 and at most 1000) Default: `1`.
---@field fade number How long `clip`, `play` and `stop` blend. (in s; at least 0 and at most 3600) Default: `0.2`.
---@field applies_root_motion boolean Whether root motion moves the entity, through its own or its parent's `CharacterController` if there is one. Default: `true`.
---@field detail_distance number Farther than this from the camera, the graph's `cosmetic` nodes are left out. (in m; at least 0) Default: `30`.
---@field playback any Where it has got to, for saved games. What is in it may change with any version. Read-only.
---@field entity Entity The entity that it is on. Read-only.
local Animator = {}

---Plays a clip over all else, from its start and by default once. It takes the same names as `clip`.
---@param clip string
---@param options PlayOptions?
function Animator:play(clip, options) end

---Blends out what `play` has started, over some seconds or else the animator's `fade`.
---@param fade number?
function Animator:stop(fade) end

---How far the clip that `play` has started has got; with none, `clip`; or else nil.
---@return AnimationState?
function Animator:playing() end

---Sets a variable of the graph.
---@param name string
---@param value any
function Animator:set(name, value) end

---The value of a variable.
---@param name string
---@return any
function Animator:get(name) end

---Has each layer take its first open transition of this name, and returns whether any did. Such a layer is in its new
---state at once.
---@param transition string
---@return boolean
function Animator:request(transition) end

---The state that a layer is in; by default the first.
---@param layer string?
---@return string
function Animator:state(layer) end

---How far a layer has got in its state; by default the first.
---@param layer string?
---@return AnimationState
function Animator:progress(layer) end

---How much each clip counts in the last pose, by its name in its model. Those of one layer add up to its weight.
---@return table<string, number>
function Animator:weights() end

---Puts a clip into a slot, or with nil empties it. A state that is playing the slot starts that clip.
---@param slot string
---@param clip string?
function Animator:fill(slot, clip) end

---The events of the last step of the graph, of one name or of all. They stay until the next, which follows `update`.
---@param name string?
---@return AnimationEvent[]
function Animator:events(name) end

---The first of those with a name that has just started, or nil.
---@param name string
---@return AnimationEvent?
function Animator:fired(name) end

---The first of those with a name that is still under way, or nil.
---@param name string
---@return AnimationEvent?
function Animator:during(name) end

---The root motion of the last step, for a script that applies it itself: a displacement in world space, and a turn
---about Y.
---@return vector
---@return number
function Animator:root_motion() end

---The position and the rotation of a joint in the last pose, by default in world space. Cosmetic nodes do not count.
---@param name string
---@param space JointSpace?
---@return vector
---@return Quat
function Animator:joint(name, space) end

---The names of the model's joints, parents first. Every node of the file is one.
---@return string[]
function Animator:joints() end

---The names of the set's clips and of the model's.
---@return string[]
function Animator:clips() end

---How many seconds a clip lasts.
---@param clip string
---@return number
function Animator:duration(clip) end

---Holds a morph target at a weight from the next pose on, or with nil gives it back to the clips.
---@param name string
---@param weight number?
function Animator:set_morph(name, weight) end

---The weight of a morph target in the last pose.
---@param name string
---@return number
function Animator:morph(name) end

---Ground whose heights come from an image or a list. It is centred on the entity along X and Z, and rises from it. A
---`Collider` beside it takes its form.
---@class Terrain
---@field height_map? string The path of an image whose black is the bottom and whose white the top, best a 16-bit PNG. Its top row lies towards -Z. One of over 1,025 pixels a side is read at that size.
---@field heights number[] Without a `height_map`: the heights, as shares of `size.y`, in rows along X. Default: `{}`.
---@field columns? integer How many of those make a row. Left out, there are as many rows as columns. (at least 2 and at most 1025)
---@field size vector Its full extent, before the entity's scale. (in m; above 0) Default: `{ 100, 10, 100 }`.
---@field layers TerrainLayer[] Up to four coverings. The first lies everywhere, and each later one over those before it. Default: `{}`.
---@field blend_map? string A texture over all of it, whose red, green and blue say where the second, third and fourth layer may lie.
---@field material? string Takes the place of the layers, as `Model.material` does. Its maps are stretched over all of it.
---@field casts_shadow boolean Whether it blocks light. Default: `true`.
---@field entity Entity The entity that it is on. Read-only.
local Terrain = {}

---The point of the ground over or under a point of the world; nil beyond its edges, and while its entity is not active.
---@param point vector
---@return vector?
function Terrain:ground_at(point) end

---Gives off the particles that a file describes. They are only drawn, and end at once with the component.
---@class Particles
---@field source string The path of a `.particles` file. Default: `""`.
---@field emitting boolean False stops births, and lets the living live on. Default: `true`.
---@field amount number The share of the file's particles that are born. (at least 0 and at most 1) Default: `1`.
---@field tint vector Multiplies their colours. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field started_at number The game's time when it began, which its bursts count from. (in s) Read-only.
---@field entity Entity The entity that it is on. Read-only.
local Particles = {}

---Has each emitter give off so many now, or by default as many as its bursts have. It works while not `emitting` too.
---@param count integer?
function Particles:burst(count) end

---Runs a project's shader over the whole picture. On a camera's entity it is that camera's own.
---@class ScreenEffect
---@field shader string The path of its GLSL, like `shaders/vignette.glsl`. Default: `""`.
---@field parameters table<string, any> The values of that shader's uniforms by name. Reading gives a copy; `set_parameter` changes one. Default: `{}`.
---@field stage EffectStage When it runs. Default: `"picture"`.
---@field order number Within a stage the lowest runs first; among equals, the oldest. Default: `0`.
---@field entity Entity The entity that it is on. Read-only.
local ScreenEffect = {}

---Changes one entry of `parameters`. With nil, the shader's own default counts again.
---@param name string
---@param value any?
function ScreenEffect:set_parameter(name, value) end

---What was drawn at a pixel.
---@class Pick
---@field ticket integer What `rendering.pick` returned.
---@field pixel vector The pixel that was asked about.
---@field entity? Entity Nil for the sky, and for an entity that has been destroyed since.
---@field position? vector The point of its surface.

---What a recent frame took.
---@class RenderStats
---@field quality Quality The preset in use.
---@field instances integer The opaque pieces of models that the game's camera drew.
---@field triangles integer Their triangles.
---@field shadow_triangles integer The triangles that were drawn into its shadow maps.
---@field lights integer The point and spot lights in its view.
---@field particles integer The particles that were alive.
---@field uploaded_instances integer The pieces that had changed, and so were sent to the GPU.

---The vertices and triangles of a mesh. The other lists of vertices are as long as `positions`.
---@class MeshData
---@field positions? vector[] Where each vertex is. (in m) Default: `{}`.
---@field indices? integer[] Three places in `positions` for each triangle, counted from 1, counter-clockwise from the front. Left out, each three vertices make one.
---@field normals? vector[] Left out, each is the mean of those of the triangles that share the vertex.
---@field uvs? vector[] Where in a texture each vertex lies, from (0, 0) at its top left to (1, 1).
---@field colours? vector[] They multiply the material's colour.
---@field material? string As for `Model.material`, which counts before it.

---What a material's alpha means.
---@alias AlphaMode
---| "opaque" # Nothing.
---| "mask" # There are holes where it is below the cutoff.
---| "blend" # It is the surface's opacity.

---What a texture shows beyond its edges.
---@alias Wrap
---| "repeat" # Itself again.
---| "mirror" # Itself again, mirrored each time.
---| "clamp" # The texels of its edge.

---How a surface looks. Each map is the path of a texture or a camera's target, like `camera:mirror`, and multiplies the
---number or colour that it goes with.
---@class MaterialDescription
---@field colour? vector|number[] The surface's own colour. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field opacity? number Its alpha. (at least 0 and at most 1) Default: `1`.
---@field colour_map? string Colour and alpha.
---@field metallic? number 1 for bare metal, and 0 for all else. (at least 0 and at most 1) Default: `0`.
---@field roughness? number 0 is a mirror, and 1 is chalk. (at least 0 and at most 1) Default: `0.8`.
---@field surface_map? string Roughness in green and metalness in blue.
---@field normal_map? string Tangent-space normals, with green up.
---@field normal_strength? number How far the normal map tilts the surface. (at least -100 and at most 100) Default: `1`.
---@field occlusion_map? string How much of the sky's light reaches the surface, in red.
---@field occlusion_strength? number How far the occlusion map counts. (at least 0 and at most 1) Default: `1`.
---@field emission? number How strongly it shines. This lights other things only through baked light. (at least 0 and at most 10000) Default: `0`.
---@field emission_colour? vector|number[] The colour that it shines in. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field emission_map? string Where it shines.
---@field alpha? AlphaMode What alpha means. Default: `"opaque"`.
---@field alpha_cutoff? number With `alpha = "mask"`, what has less is a hole. (at least 0 and at most 1) Default: `0.5`.
---@field two_sided? boolean Whether the backs of triangles are drawn. Default: `false`.
---@field unlit? boolean Shows its colour whatever the light. Default: `false`.
---@field uv_scale? vector|number[] How often the maps repeat, across and down. Default: `{ 1, 1, 0 }`.
---@field uv_offset? vector|number[] Shifts the maps, after scaling. Default: `{ 0, 0, 0 }`.
---@field wrap? Wrap What the maps show beyond their edges. Default: `"repeat"`.
---@field pixelated? boolean Shows texels as squares. Default: `false`.
---@field shader? string The path of a material type, like `shaders/water.glsl`.
---@field parameters? table<string, any> The values of that shader's uniforms by name: numbers, booleans, vectors or textures. Default: `{}`.
---@field displacement? number The farthest that the shader moves a vertex. With too little, the surface may be culled while it is in view. (in m; at least 0) Default: `0`.

---What a player plays with.
---@alias InputDevice
---| "keyboard" # With the mouse.
---| "gamepad" # Any of them.

---What a key does to a text that is being typed.
---@alias EditingKey
---| "backspace" # Deletes before the caret.
---| "delete" # Deletes after it.
---| "left" # Moves it.
---| "right" # Moves it.
---| "home" # Moves it to the start.
---| "end" # Moves it to the end.
---| "select_all" # Selects the whole text.
---| "copy" # Puts the selection on the clipboard.
---| "cut" # Does that, and deletes it.

---One step of typing: a text, or a key.
---@class Keystroke
---@field text? string What is typed or pasted.
---@field key? EditingKey The key.
---@field selects? boolean Whether a move selects, as with Shift. Default: `false`.
---@field by_word? boolean Whether it goes by words, as with Control. Default: `false`.

---Where an image is cut into nine. Its corners keep their shape, and the rest stretches.
---@class SliceOptions
---@field border? number How far in from each edge the cuts are. (in px; at least 0) Default: `0`.
---@field left? number In place of that, for one edge. (in px; at least 0)
---@field top? number Likewise. (in px; at least 0)
---@field right? number Likewise. (in px; at least 0)
---@field bottom? number Likewise. (in px; at least 0)
---@field scale? number The units that a texel of a corner is drawn as. Corners shrink further where they would not fit. (above 0) Default: `1`.
---@field colour? vector|number[] Multiplies the image. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field opacity? number Multiplies its alpha. Default: `1`.

---A part of an image, and how it is shown.
---@class Cut
---@field x? integer Its left edge. (in px; at most 16384) Default: `0`.
---@field y? integer Its top edge. (in px; at most 16384) Default: `0`.
---@field width? integer At 0 it reaches the right edge. (in px; at most 16384) Default: `0`.
---@field height? integer At 0 it reaches the bottom edge. (in px; at most 16384) Default: `0`.
---@field flip_x? boolean Mirrors it from left to right. Default: `false`.
---@field flip_y? boolean Mirrors it from top to bottom. Default: `false`.
---@field pixelated? boolean Shows its texels as sharp squares. Default: `false`.

---Where a line lies in its text's width.
---@alias Align
---| "start" # On the left, or on the right for a script that runs from there.
---| "left" # On the left.
---| "centre" # In the middle.
---| "right" # On the right.

---How a text is set.
---@class TextStyle
---@field font? string The path of a font, or one of the built-in `sans`, `bold` and `mono`. By default it is `sans`.
---@field size? number The font's size, in units. (at least 0.5 and at most 4096) Default: `20`.
---@field colour? vector|number[] Of its letters. (sRGB, from 0 to 1) Default: `{ 1, 1, 1 }`.
---@field opacity? number From 0 to 1. Default: `1`.
---@field width? number Lines wrap at this, and are aligned in it. (at least 0)
---@field align? Align Where each line lies. Default: `"start"`.
---@field pivot? vector|number[] Which point of the text is at x and y: from (0, 0) at its top left corner to (1, 1) at the bottom right. Default: `{ 0, 0, 0 }`.
---@field line_height? number From one line to the next, as a multiple of the size. (at least 0.1 and at most 10) Default: `1.3`.
---@field max_lines? integer Lines beyond so many are left out, and one that wraps there ends in an ellipsis. (at least 1)
---@field outline? number The thickness of a line round each letter, in units; at most half the size. (at least 0) Default: `0`.
---@field outline_colour? vector|number[] Of that line. (sRGB, from 0 to 1) Default: `{ 0, 0, 0 }`.

---A place between two letters.
---@class Caret
---@field bytes integer How many bytes of the text come before it.
---@field x number How far it is from the text's left edge.

---What a call has drawn.
---@alias DrawnKind
---| "rectangle" # A rectangle.
---| "line" # A line.
---| "sprite" # A sprite.
---| "nine_slice" # A nine-slice.
---| "text" # A text.

---One call's work, in units and before any turning or clipping.
---@class Drawn
---@field kind DrawnKind Which call it was.
---@field x number Its left edge.
---@field y number Its top edge.
---@field width number Its width.
---@field height number Its height.
---@field colour vector Its colour. (sRGB, from 0 to 1)
---@field opacity number Its opacity.
---@field text? string A text's.
---@field image? string A sprite's or a nine-slice's.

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

---A mod that has been found.
---@class ModInfo
---@field name string That of its folder.
---@field title string The `name` in its `scripts/conf.lua`, or else the same.
---@field version string Like `1.2.0`.
---@field description string From its `scripts/conf.lua`, or empty.
---@field depends string[] The names of the mods that it needs.
---@field is_enabled boolean Whether the player wants it.
---@field is_active boolean Whether its files lie over the game's.
---@field needs_trust boolean Whether it has shaders or editor scripts.
---@field is_trusted boolean Whether the player lets those load.
---@field problem? string Why it cannot be active, or has been stopped.

---How a shape of debugging is drawn.
---@class DrawOptions
---@field colour? vector|number[] Of its lines or letters. (sRGB, from 0 to 1) Default: `{ 1, 0.9, 0.2 }`.
---@field seconds? number How much of the game's time it stays for. At 0 it stays for its tick, or for its frame if a frame draws it. (in s; at least 0) Default: `0`.
---@field on_top? boolean Shows it in full even where the world hides it. Default: `false`.
---@field rotation? Quat Turns a box, a sphere or axes.

---How much a line of the log matters.
---@alias LogLevel
---| "info" # News.
---| "debug" # Detail, which the terminal does not show.
---| "warning" # Something that the game goes on without.
---| "error" # Something that has failed.

---Which lines of the log are wanted.
---@class LogFilter
---@field hidden_levels? LogLevel[] Those to leave out. Default: `{}`.
---@field hidden_sources? string[] Those to leave out. Default: `{}`.
---@field search? string Must be in an entry's text or place, in any case. Default: `""`.
---@field folds? boolean Has equal entries that follow one another count as one. Default: `false`.

---What the log holds.
---@class LogSummary
---@field count integer How many lines pass the filter.
---@field dropped number How many of those have been dropped as too old.
---@field by_level table<string, integer> How many entries there are of each level, whatever the filter.
---@field sources string[] All that have written: `engine`, `script`, `native` for libraries, and `mods/NAME`.

---A line of the log.
---@class LogLine
---@field level LogLevel Of its entry.
---@field source string Of its entry.
---@field place string The file and line that wrote it, if a script did; or empty.
---@field text string Without a line feed.
---@field seconds number When it was written, from the program's start.
---@field is_first boolean Whether it is the first of its entry.
---@field repeats integer How many entries it stands for.

---News to show for a moment.
---@class Notice
---@field text string Its first line is a heading.
---@field is_warning boolean Whether something is amiss.

---Whose time or memory something is.
---@alias CostKind
---| "host" # The host's.
---| "lua" # The scripts'.
---| "gpu" # The GPU's.

---What one part of a frame has taken, over the last 60.
---@class ProfileRow
---@field kind CostKind Whose it is.
---@field name string A scope of the host, a behaviour or a module, or a pass.
---@field depth integer How many of the rows before it it is a part of.
---@field mean number In a frame. (in s)
---@field longest number In the worst frame. (in s)
---@field calls number In a frame.

---Where the time goes.
---@class Profile
---@field rows ProfileRow[] Each followed by its parts.
---@field frames number[] How long each of the latest frames took, oldest first. (in s)

---The memory of one category.
---@class MemoryRow
---@field kind CostKind Whose it is.
---@field name string What it holds.
---@field bytes number In use now.

---What the editor wants of the program.
---@class EditorMode
---@field is_shown? boolean It fills the window. The game is seen, and gets input, only through a `Ui:viewport`. Default: `false`.
---@field holds_game? boolean The game gets no ticks. Default: `false`.
---@field stays_open? boolean The program outlives the game, and closing the window only asks the editor. Default: `false`.
---@field title? string The window's title while it is shown. Default: `""`.

---What has come to pass round the editor.
---@class SessionState
---@field starts_editing boolean Whether the command line has asked for the editor.
---@field has_project boolean Whether there is a folder to edit: a project's or a mod's.
---@field edited_mod? string The name of the mod that the editor's work goes into, if it does.
---@field is_for_player boolean Whether this is a packed game whose command line has not asked for the debugging panels.
---@field is_game_running boolean Whether a game has started, and has neither quit nor been stopped.
---@field is_drawn boolean Whether frames are drawn, so that `rendering.pick` gets answers.
---@field is_asked_to_close boolean Whether the user has tried to close the window since the last call.

---What an image's numbers are.
---@alias TexelKind
---| "grey" # From 0 for black to 65,535 for white.
---| "colour" # Red, green and blue from 0 to 255, as `red + green * 256 + blue * 65536`.

---An image, of at most 1,025 texels a side.
---@class ImageData
---@field kind? TexelKind What its numbers are. Default: `"grey"`.
---@field width? integer In texels. Default: `0`.
---@field height? integer In texels. Default: `0`.
---@field texels? integer[] Row by row, from the top. Default: `{}`.

---How a job is getting on.
---@class JobNews
---@field lines string[] What it has written since the last call.
---@field status? integer Its exit status, once it has ended.

---Where a ray has met something that is drawn.
---@class SurfaceHit
---@field entity? Entity What it has met.
---@field position vector In world space. (in m)
---@field normal vector The unit vector that points from the surface back to the ray's side.
---@field vertex vector The nearest corner of the triangle. (in m)

---Which entities `stage.find` is to find.
---@class ViewFilter
---@field aspect? number The picture's width over its height. (above 0) Default: `1`.
---@field from? vector|number[] The top left corner of a part of the picture, in shares of it. Default: `{ 0, 0, 0 }`.
---@field to? vector|number[] Its bottom right corner. Default: `{ 1, 1, 0 }`.
---@field tag? string Left out, any active entity counts.
---@field limit? integer Only so many of the nearest.

---What becomes of a text that is too long.
---@alias TextOverflow
---| "wrap" # It goes on in the next line.
---| "cut" # It ends in an ellipsis, and shows whole under the pointer.
---| "extend" # It takes the room that it needs.

---How text looks.
---@class TextOptions
---@field colour? vector Left out, it is the theme's.
---@field size? number Its height. (in points; at least 4 and at most 128)
---@field monospace? boolean Has all letters equally wide. Default: `false`.
---@field weak? boolean Makes it fainter. Default: `false`.
---@field strong? boolean Makes it brighter. Default: `false`.
---@field overflow? TextOverflow What becomes of a text that is too long. Left out, it wraps in a column and runs on in a row.

---How a button looks.
---@class ButtonOptions
---@field enabled? boolean Whether it can be clicked. Default: `true`.
---@field selected? boolean Shows it as switched on. Default: `false`.
---@field shortcut? string Shown at its right, as the keys of a menu's item are. Default: `""`.
---@field width? number The least that it takes. (in points; at least 0 and at most 10000) Default: `0`.
---@field icon? string The name of an icon, as for `icon`, to show before its label.
---@field hides_label? boolean Shows just the icon, with the label as its tooltip. Default: `false`.
---@field flat? boolean Leaves out its frame until the pointer is over it. Default: `false`.
---@field colour? vector Of its letters. Left out, it is the theme's.

---How a value is shown.
---@class FieldOptions
---@field width? number Of a list that drops down, or of a swatch. (in points; at least 10 and at most 10000)
---@field hides_label? boolean Leaves the label out of the picture. Specs still find the widget by it. Default: `false`.

---How a number is edited.
---@class NumberOptions
---@field min? number The least that the user can give it. For a slider it is by default 0. (at least -1000000000000000 and at most 1000000000000000)
---@field max? number The most that the user can give it. For a slider it is by default 1. (at least -1000000000000000 and at most 1000000000000000)
---@field step? number What it changes by; 1 keeps it whole. (above 0)
---@field logarithmic? boolean Gives small numbers more of a slider. Default: `false`.
---@field unit? string Shown after the number. Default: `""`.
---@field width? number A slider's length, or the width of each other number. (in points; at least 10 and at most 10000)
---@field hides_label? boolean Leaves the label out of the picture. Default: `false`.

---How a text is edited.
---@class InputOptions
---@field placeholder? string Shown while it is empty. Default: `""`.
---@field multiline? boolean Has Enter start a new line. Default: `false`.
---@field monospace? boolean Has all letters equally wide. Default: `false`.
---@field width? number Left out, it takes what there is. (in points; at least 10 and at most 10000)
---@field focus? boolean Gives it the keyboard, with the cursor at its end. Default: `false`.
---@field selects_all? boolean With `focus`, has all of it selected. Default: `false`.
---@field keeps_focus? boolean Keeps the keyboard through Enter and Tab, as a prompt does. Default: `false`.
---@field hides_label? boolean Leaves the label out of the picture. Default: `false`.

---How a row is laid out.
---@class RowOptions
---@field wraps? boolean Goes on in the next line when it is full. Default: `false`.
---@field from_right? boolean Fills it from the right end. Default: `false`.
---@field gap? number Between its widgets. (in points; at least 0 and at most 1000)

---What holds for the widgets in a scope.
---@class ScopeOptions
---@field id? string|number Tells them from others with the same labels.
---@field enabled? boolean Whether they can be used. Default: `true`.
---@field opacity? number How well they show. (at least 0 and at most 1) Default: `1`.
---@field width? number Left out, they take what they need of what there is. (in points; at least 1 and at most 10000)
---@field indent? number Before them. (in points; at least 0 and at most 10000) Default: `0`.

---How a group looks.
---@class GroupOptions
---@field title? string|number Its heading.
---@field fill? vector Left out, it has an outline instead.
---@field opacity? number Of the fill. (at least 0 and at most 1) Default: `1`.
---@field hides_empty? boolean Leaves it out when nothing is put in it. Default: `false`.

---How an area scrolls.
---@class ScrollOptions
---@field height? number The most that it takes. Left out, it takes all that there is. (in points; at least 1 and at most 10000)
---@field sideways? boolean Scrolls sideways too. Default: `false`.

---How a window behaves.
---@class WindowOptions
---@field id? string|number Tells it from others. Left out, its title does.
---@field position? vector Where its top left corner is at first.
---@field size? vector How large it is at first. (at least 0 and at most 10000)
---@field closable? boolean Gives it a button to close it. Default: `false`.
---@field resizable? boolean Lets the user change its size. Default: `true`.
---@field scrolls? boolean Has what does not fit scroll. Default: `false`.

---A side of a container.
---@alias Side
---| "top" # Above the rest.
---| "bottom" # Below the rest.
---| "left" # Left of the rest.
---| "right" # Right of the rest.

---How a strip along a side behaves.
---@class SideOptions
---@field side? Side Where it lies. Default: `"top"`.
---@field size? number How thick it is at first, after which the user can drag its edge. Left out, it is as thick as its contents. (in points; at least 1 and at most 10000)
---@field margin? number Round its contents. (in points; at least 0 and at most 100) Default: `4`.

---Where an overlay lies.
---@class OverlayOptions
---@field anchor? vector|number[] A point of the room that is left, from (0, 0) at its top left to (1, 1). The overlay's like point goes there. (at least 0 and at most 1) Default: `{ 0, 0, 0 }`.
---@field offset? vector|number[] Moves it from there. Default: `{ 0, 0, 0 }`.
---@field width? number The most that it takes. (in points; at least 1 and at most 10000) Default: `480`.
---@field in_front? boolean Puts it over windows, and not under them. Default: `false`.

---Tabs, or two parts beside or above each other.
---@class DockLayout
---@field tabs? string[] The titles of the tabs. Each stands once in the whole layout. Default: `{}`.
---@field active? string The one of them that is in front.
---@field parts? any[] In place of tabs, two layouts. Default: `{}`.
---@field stacked? boolean Puts the first part above the second, and not left of it. Default: `false`.
---@field share? number How much the first part gets. (at least 0 and at most 1) Default: `0.5`.
---@field windows? any[] In the outermost layout, those of the windows that the user has torn off. Default: `{}`.
---@field position? vector A window's top left corner.
---@field size? vector A window's size. (at least 0 and at most 100000)

---How a node of a tree behaves.
---@class TreeOptions
---@field id? string|number Tells it from its siblings. Left out, its label does.
---@field open? boolean Whether it is open at first. Default: `false`.
---@field selected? boolean Given, a click on its label selects it and only its arrow opens it.

---What a list holds.
---@class ListOptions
---@field count? integer How many rows it has. (at most 500000) Default: `0`.
---@field row_height? number The same for all rows. (in points; at least 4 and at most 1000) Default: `18`.
---@field height? number The most that it takes. Left out, it takes all that there is. (in points; at least 1 and at most 10000)
---@field follows_end? boolean Keeps the last row in view as rows come, while the user has not scrolled away from it. Default: `false`.
---@field dropped? number How many rows have left at the top so far, so that the others can stay where they are. (at least 0) Default: `0`.
---@field scroll_to? integer A row to bring into view.

---A column of a table.
---@class TableColumn
---@field title? string|number Its heading. Default: `""`.
---@field width? number At first. Those without one share what is left. (in points; at least 1 and at most 10000)
---@field from_right? boolean Fills its cells from the right, as suits numbers. Default: `false`.

---What a table holds.
---@class TableOptions
---@field columns? TableColumn[] From the left. Default: `{}`.
---@field count? integer How many rows it has. (at most 500000) Default: `0`.
---@field row_height? number The same for all rows. (in points; at least 4 and at most 1000) Default: `18`.
---@field height? number The most that it takes. Left out, it takes all that there is. (in points; at least 1 and at most 10000)

---One run of numbers in a plot.
---@class PlotSeries
---@field name? string|number Shown in the legend. Default: `""`.
---@field values? number[] The heights. Default: `{}`.
---@field positions? number[] Where each of those lies. Left out, they lie at 1, 2, 3 and so on. Default: `{}`.
---@field colour? vector Left out, each series gets another.
---@field bars? boolean Draws bars, and not a line. Default: `false`.

---What a plot shows.
---@class PlotOptions
---@field series? PlotSeries[] What is plotted. Default: `{}`.
---@field height? number It is as wide as there is room. (in points; at least 16 and at most 10000) Default: `120`.
---@field includes? number[] Heights that are always in view. Default: `{}`.
---@field movable? boolean Lets the user drag and zoom it. Default: `false`.
---@field shows_positions? boolean Shows numbers along the bottom. Default: `true`.

---How large something is. A side that is left out is as long as there is room.
---@class SizeOptions
---@field width? number From left to right. (in points; at least 1 and at most 100000)
---@field height? number From top to bottom. (in points; at least 1 and at most 100000)

---How a shape is painted. With neither a colour nor a fill, it has a line in the colour of text.
---@class PaintOptions
---@field colour? vector Of its line, or its letters.
---@field fill? vector Of its inside.
---@field width? number Of its line. (in points; at least 0 and at most 1000) Default: `1`.
---@field opacity? number How well it shows. (at least 0 and at most 1) Default: `1`.
---@field rounding? number Of a rectangle's corners. (in points; at least 0 and at most 255) Default: `0`.
---@field size? number Of text. (in points; at least 4 and at most 128) Default: `13`.
---@field anchor? vector|number[] Which point of a text goes to its position, from (0, 0) at its top left to (1, 1). (at least 0 and at most 1) Default: `{ 0, 0, 0 }`.

---What a viewport shows.
---@class ViewportOptions
---@field shows_game? boolean The game, and not the stage that is entered when the frame ends. Default: `false`.
---@field takes_input? boolean The game gets the keys, and the mouse while that is over it. Default: `false`.

---What the user is doing with a widget.
---@class WidgetResponse
---@field hovered boolean The pointer is over it.
---@field clicked boolean It has just been clicked.
---@field double_clicked boolean It has just been clicked twice.
---@field right_clicked boolean It has just been clicked with the right button.
---@field held boolean A button that went down on it is still down.
---@field drag_started boolean A drag of it has just begun.
---@field drag_stopped boolean A drag of it has just ended.
---@field drag vector How far it was dragged in this frame.
---@field wheel vector How far the wheel has turned over it in this frame, in points.
---@field pointer? vector Where the pointer is from its top left corner, while that is over it or holds it.
---@field focused boolean It has the keyboard.
---@field lost_focus boolean It has just lost the keyboard.
---@field size vector How large it is.

---What the user's hands are doing in this frame.
---@class HeldInput
---@field ctrl boolean Control is down.
---@field shift boolean Shift is down.
---@field alt boolean Alt is down.
---@field left boolean The mouse's left button is down.
---@field right boolean Its right one.
---@field middle boolean Its middle one.
---@field keys string[] The keys that are down, named as for `shortcut`.
---@field pressed string[] The keys that have just been pressed, each with its modifiers, as in `ctrl+shift+alt+s`.
---@field pasted? string What has just been pasted.
---@field wheel number How far the wheel has just turned up, wherever the pointer is. (in points)

---What a panel is filled through. It stands for the innermost container that is being filled, and can be used only
---while a panel is drawn. Sizes are in points, and a position is a vector whose `z` is 0. An options table before a
---function may be left out. Widgets with one label or id in one container need a `scope` each.
---@class Ui
local Ui = {}

---Adds text.
---@param text string|number
---@param options TextOptions?
function Ui:label(text, options) end

---Adds large text.
---@param text string|number
function Ui:heading(text) end

---Adds text that can be clicked, and returns whether it was.
---@param text string|number
---@param options TextOptions?
---@return boolean
function Ui:link(text, options) end

---Adds a button, which in a menu is an item, and returns whether it was clicked.
---@param label string|number
---@param options ButtonOptions?
---@return boolean
function Ui:button(label, options) end

---The letter that shows an icon in any text. Icons have the names of the Lucide set, like `folder-open`.
---@param name string
---@return string
function Ui:icon(name) end

---Adds an item that is lit while it is selected, and returns whether it was clicked.
---@param label string|number
---@param is_selected boolean
---@param options TextOptions?
---@return boolean
function Ui:selectable(label, is_selected, options) end

---Adds a bar that is filled to a fraction from 0 to 1.
---@param fraction number
---@param text string|number?
function Ui:progress(fraction, text) end

---Adds a box to tick. Like all that edit a value, it returns the value and whether the user has changed it.
---@param label string|number
---@param value boolean
---@param options FieldOptions?
---@return boolean
---@return boolean
function Ui:checkbox(label, value, options) end

---Adds a list that drops down, to choose one of some texts.
---@param label string|number
---@param value string
---@param choices string[]
---@param options FieldOptions?
---@return string
---@return boolean
function Ui:choice(label, value, choices, options) end

---Adds a number to drag or to type.
---@param label string|number
---@param value number
---@param options NumberOptions?
---@return number
---@return boolean
function Ui:number(label, value, options) end

---Adds a slider, with its number beside it.
---@param label string|number
---@param value number
---@param options NumberOptions?
---@return number
---@return boolean
function Ui:slider(label, value, options) end

---Adds the three numbers of a vector. Specs find them as `LABEL x`, `LABEL y` and `LABEL z`.
---@param label string|number
---@param value vector
---@param options NumberOptions?
---@return vector
---@return boolean
function Ui:vector(label, value, options) end

---Adds a swatch that opens a colour picker.
---@param label string|number
---@param value vector
---@param options FieldOptions?
---@return vector
---@return boolean
function Ui:colour(label, value, options) end

---Adds a text to edit. The third result is whether the user has just ended a single line with Enter.
---@param label string|number
---@param value string
---@param options InputOptions?
---@return string
---@return boolean
---@return boolean
function Ui:input(label, value, options) end

---Puts widgets side by side.
---@param options RowOptions?
---@param contents fun(ui: Ui)
---@overload fun(self: Ui, contents: fun(ui: Ui))
function Ui:row(options, contents) end

---Puts widgets one below another, with something that holds for them all.
---@param options ScopeOptions?
---@param contents fun(ui: Ui)
---@overload fun(self: Ui, contents: fun(ui: Ui))
function Ui:scope(options, contents) end

---Splits the width into equal columns, and has each filled.
---@param count integer
---@param contents fun(ui: Ui, index: integer)
function Ui:columns(count, contents) end

---Lines widgets up in rows and columns, each widget in a cell. `end_row` starts the next row.
---@param id string|number
---@param contents fun(ui: Ui)
function Ui:grid(id, contents) end

---Ends a row of a grid, or a line of a row that wraps.
function Ui:end_row() end

---Puts widgets in a box.
---@param options GroupOptions?
---@param contents fun(ui: Ui)
---@overload fun(self: Ui, contents: fun(ui: Ui))
function Ui:group(options, contents) end

---Puts widgets in an area that scrolls.
---@param id string|number
---@param options ScrollOptions?
---@param contents fun(ui: Ui)
---@overload fun(self: Ui, id: string|number, contents: fun(ui: Ui))
function Ui:scroll(id, options, contents) end

---Adds a line across a column, or down a row.
function Ui:separator() end

---Leaves some points empty, by default 8.
---@param points number?
function Ui:space(points) end

---The room that is left in the container.
---@return vector
function Ui:available_size() end

---Shows a window, and returns false when the user closes it. An error in its contents shows in it and no further.
---@param title string|number
---@param options WindowOptions?
---@param contents fun(ui: Ui)
---@return boolean
---@overload fun(self: Ui, title: string|number, contents: fun(ui: Ui)): boolean
function Ui:window(title, options, contents) end

---Shows a box that blocks all else, and returns false when the user dismisses it with Escape or a click outside.
---@param id string|number
---@param contents fun(ui: Ui)
---@return boolean
function Ui:modal(id, contents) end

---Takes a strip along one side of the container, and returns how thick it is. What is added later gets the rest.
---An error in its contents shows in it and no further.
---@param id string|number
---@param options SideOptions?
---@param contents fun(ui: Ui)
---@return number
---@overload fun(self: Ui, id: string|number, contents: fun(ui: Ui)): number
function Ui:side(id, options, contents) end

---Shows widgets with no frame over the room that is left. Unless one of them takes the pointer, the game gets it.
---An error in its contents shows in it and no further.
---@param id string|number
---@param options OverlayOptions?
---@param contents fun(ui: Ui)
---@overload fun(self: Ui, id: string|number, contents: fun(ui: Ui))
function Ui:overlay(id, options, contents) end

---Has an error in some contents show in their place, and go no further. The title names them in the log.
---@param title string|number
---@param contents fun(ui: Ui)
function Ui:contain(title, contents) end

---Adds a row for menus.
---@param contents fun(ui: Ui)
function Ui:menu_bar(contents) end

---Adds a button that opens a menu, or inside one a further menu. A click on an item closes it.
---@param label string|number
---@param contents fun(ui: Ui)
function Ui:menu(label, contents) end

---Gives the last widget a menu that the right button opens.
---@param contents fun(ui: Ui)
function Ui:context_menu(contents) end

---Fills the container with tabs that the user can move, split, tear off and close. Returns the layout to pass in
---the next frame, which is plain data, and whether the user has changed it. An error in a tab shows there and no further.
---@param id string|number
---@param layout DockLayout
---@param contents fun(ui: Ui, tab: string)
---@return DockLayout
---@return boolean
function Ui:dock(id, layout, contents) end

---Adds a node whose contents show while it is open, and returns whether its label was clicked.
---@param label string|number
---@param options TreeOptions?
---@param contents fun(ui: Ui)
---@return boolean
---@overload fun(self: Ui, label: string|number, contents: fun(ui: Ui)): boolean
function Ui:tree(label, options, contents) end

---Adds a list that scrolls, and has just the rows in view filled, each as by `row`. Returns whether its end is in view.
---@param id string|number
---@param options ListOptions
---@param contents fun(ui: Ui, index: integer)
---@return boolean
function Ui:list(id, options, contents) end

---Adds a table that scrolls, and has just the cells in view filled. Returns the column whose heading was clicked.
---@param id string|number
---@param options TableOptions
---@param contents fun(ui: Ui, row: integer, column: integer)
---@return integer?
function Ui:table(id, options, contents) end

---Adds a plot of lines and bars, with at most 100,000 values within ±1e15.
---@param label string|number
---@param options PlotOptions
function Ui:plot(label, options) end

---Adds an area to paint in. It is the last widget both at the start of its contents and after them.
---@param label string|number
---@param options SizeOptions?
---@param contents fun(ui: Ui, size: vector)
---@overload fun(self: Ui, label: string|number, contents: fun(ui: Ui, size: vector))
function Ui:canvas(label, options, contents) end

---Paints a line through points. Positions count from the top left corner of the canvas, or of another container.
---@param points vector[]
---@param options PaintOptions?
function Ui:paint_line(points, options) end

---Paints a cubic Bézier curve from the first of four points to the last.
---@param points vector[]
---@param options PaintOptions?
function Ui:paint_curve(points, options) end

---Paints a closed shape. Only a convex one is filled well.
---@param points vector[]
---@param options PaintOptions?
function Ui:paint_polygon(points, options) end

---Paints a rectangle.
---@param corner vector
---@param size vector
---@param options PaintOptions?
function Ui:paint_rectangle(corner, size, options) end

---Paints a circle.
---@param centre vector
---@param radius number
---@param options PaintOptions?
function Ui:paint_circle(centre, radius, options) end

---Paints text, and returns its size.
---@param position vector
---@param text string|number
---@param options PaintOptions?
---@return vector
function Ui:paint_text(position, text, options) end

---Adds a picture of one of this frame's render targets, as large as fits.
---@param target RenderTarget
---@param options SizeOptions?
function Ui:image(target, options) end

---For the editor, while its mode `is_shown`: a `canvas` that fills the container, with the frame's one picture of a
---world behind it.
---@param label string|number
---@param options ViewportOptions?
---@param contents fun(ui: Ui, size: vector)
---@overload fun(self: Ui, label: string|number, contents: fun(ui: Ui, size: vector))
function Ui:viewport(label, options, contents) end

---How many pixels a point is, as `rendering.pick` counts them.
---@return number
function Ui:pixels_per_point() end

---Paints what `stage.photograph` has taken under a name, and returns whether there is such a picture yet.
---@param name string
---@param corner vector
---@param size vector
---@return boolean
function Ui:paint_picture(name, corner, size) end

---What the user is doing with the last widget.
---@return WidgetResponse
function Ui:response() end

---Gives the last widget a text that shows while the pointer rests on it. An empty one shows nothing.
---@param text string|number
function Ui:tooltip(text) end

---Scrolls the last widget into view.
function Ui:reveal() end

---Lets the user drag the last widget, with a copy of some plain data, onto a drop target of the same kind. The
---text follows the pointer.
---@param kind string
---@param payload any
---@param text string|number?
function Ui:drag_source(kind, payload, text) end

---Has the last widget take what is dragged of one kind, and returns that in the frame in which it is dropped.
---Until then it has an outline, unless `is_marked` is false.
---@param kind string
---@param is_marked boolean?
---@return any
function Ui:drop_target(kind, is_marked) end

---What is being dragged of one kind, wherever it is.
---@param kind string
---@return any
function Ui:dragged(kind) end

---Real seconds since some moment, for what fades or blinks.
---@return number
function Ui:time() end

---Whether keys like `f1`, `up` or `ctrl+shift+s` were just pressed. No later widget then gets them.
---@param keys string
---@return boolean
function Ui:shortcut(keys) end

---What is held, and what has just been pressed or pasted.
---@return HeldInput
function Ui:held() end

---Whether a text field has the keyboard.
---@return boolean
function Ui:is_typing() end

---Puts a text on the clipboard.
---@param text string
function Ui:copy(text) end

---Has the clipboard's text pasted in the next frame, as Ctrl+V would.
function Ui:paste() end

---What scripts are being run for.
---@alias Phase
---| "simulating" # A tick, or anything else that may change the world.
---| "loading" # A file's body, which must be able to fail without a trace.
---| "drawing" # A frame, which a headless run does not have.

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

---When ticks run. It is the developer's and no part of the simulation, which cannot tell.
---@class Pace
---@field is_held boolean No tick runs but those of `steps`.
---@field steps integer Ticks that are to run at once.
---@field speed number Multiplies the game's own time scale. (at least 0.01 and at most 100)
