-- Sound as scripts see it. What is heard is measured by the integration tests.

local audio = require("engine.audio")
local saves = require("engine.saves")
local snapshots = require("engine.snapshots")
local world = require("engine.world")

local STEP, HUM, MUSIC = "assets/sounds/step.wav", "assets/sounds/hum.wav", "assets/sounds/garden.ogg"

it("tells what was played, also once it is over", function()
    local sound = audio.play(STEP, { volume = 0.5, position = { 1, 2, 3 } })
    assert.is_true(audio.is_playing(sound))
    world.step(60)
    local played = audio.played(STEP)
    assert.same(
        { false, 1, 0.5, vector.create(1, 2, 3) },
        { audio.is_playing(sound), #played, played[1].volume, played[1].position }
    )
    audio.forget_played()
    assert.same({}, audio.played())
end)

it("a one-shot follows its entity, and outlives it", function()
    local entity = world.spawn()
    audio.play(HUM, { entity = entity })
    entity.position = vector.create(5, 0, 0)
    world.step()
    entity:destroy()
    world.step()
    assert.equal(vector.create(5, 0, 0), audio.playing()[1].position)
end)

it("a source says when it has ended, and a loop ends with its entity", function()
    local once = world.spawn({ components = { AudioSource = { source = STEP } } })
    local loop = world.spawn({ components = { AudioSource = { source = HUM, looping = true } } })
    local ended = spy.new(function() end)
    once:on("sound_ended", ended)
    world.step(600)
    assert.spy(ended).was_called(1)
    assert.same({ false, 1 }, { once:get("AudioSource").playing, #audio.playing() })
    loop.enabled = false
    world.step(2)
    assert.same({}, audio.playing())
end)

it("a snapshot takes back what has started since", function()
    audio.play_music(MUSIC)
    world.step(60)
    local kept, seconds = snapshots.take(), audio.music().seconds
    audio.play(HUM)
    world.step(10)
    snapshots.restore(kept)
    assert.same({ 1, seconds }, { #audio.playing(), audio.music().seconds })
end)

it("a saved game has the music and the buses, and leaves the player's volumes alone", function()
    audio.play_music(MUSIC)
    audio.set_bus("effects", { reverb = 0.5 })
    world.step(121)
    saves.write("slot")
    audio.stop_music(0)
    audio.set_bus("effects", { reverb = 0 })
    audio.set_player_volume("music", 0.25)
    saves.load("slot")
    assert.near(2, audio.music().seconds, 0.02)
    assert.same({ 0.5, 0.25 }, { audio.bus("effects").reverb, audio.player_volume("music") })
end)

it("names a wrong bus or option", function()
    for message, options in pairs({
        ["effects"] = { bus = "efects" },
        ["pitch"] = { pitch = 0 },
        ["volume"] = { volum = 1 },
    }) do
        assert.error_matches(function()
            audio.play(STEP, options)
        end, message)
    end
end)
