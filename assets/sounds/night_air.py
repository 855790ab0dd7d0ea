"""Crickets and a faint wind."""

import random
from typing import NamedTuple

from filters import band, muffled, reverberant, round_the_loop
from instruments import glide
from samples import Samples, Stereo, add_to_loop, faded, mix, noise, shaped, silence, sine

SECONDS = 12


class Cricket(NamedTuple):
    hertz: float
    # In one loop. No two counts share a factor, so the crickets never fall into step.
    chirps: int
    pulses: int
    gain: float
    pan: float


CRICKETS = (
    Cricket(4350, chirps=17, pulses=4, gain=1, pan=-0.6),
    Cricket(4750, chirps=23, pulses=3, gain=0.55, pan=0.7),
    Cricket(3900, chirps=13, pulses=5, gain=0.35, pan=0.2),
    Cricket(5150, chirps=29, pulses=3, gain=0.16, pan=-0.2),
    Cricket(2950, chirps=7, pulses=26, gain=0.13, pan=0.45),
)


def chirp(hertz: float, pulses: int) -> Samples:
    # Each pulse is one stroke of the wings, whose pitch sags as they slow.
    stroke = faded(glide(0.021, 1.03 * hertz, 0.97 * hertz, 0.012), 0.005, 0.012)
    seconds = 0.032 * pulses
    strokes = mix(seconds, *((0.032 * n, 1, stroke) for n in range(pulses)))
    return faded(strokes, 0.25 * seconds, 0.25 * seconds)


def wind(seed: int, lag: float) -> Samples:
    def gust(time: float) -> float:
        turn = (time - lag) / SECONDS
        return 0.6 + 0.22 * sine(turn) + 0.13 * sine(2 * turn + 0.3) + 0.05 * sine(5 * turn)

    def blow(sound: Samples) -> Samples:
        return shaped(muffled(band(sound, lambda time: 150 + 450 * gust(time), 1.3), 900), gust)

    return round_the_loop(noise(SECONDS, seed), 1, blow)


def at_a_distance(track: Samples, size: float) -> Samples:
    return round_the_loop(track, 2, lambda sound: reverberant(sound, ring=0.9, wet=0.7, size=size))


def night() -> Stereo:
    chance = random.Random(2)
    loop = silence(SECONDS), silence(SECONDS)
    for cricket in CRICKETS:
        offset = chance.random()
        for n in range(cricket.chirps):
            turn = (n + offset + chance.uniform(-0.07, 0.07)) / cricket.chirps
            gain = cricket.gain * chance.uniform(0.85, 1) * (0.75 + 0.25 * sine(turn + offset))
            sound = chirp(cricket.hertz * chance.uniform(0.995, 1.005), cricket.pulses)
            add_to_loop(loop, turn * SECONDS, gain, cricket.pan, sound)
    loop = at_a_distance(loop[0], 1), at_a_distance(loop[1], 1.07)
    # Gusts reach the right ear later, so they seem to cross the garden.
    add_to_loop(loop, 0, 0.55, -0.8, wind(seed=3, lag=0))
    add_to_loop(loop, 0, 0.55, 0.8, wind(seed=4, lag=0.8))
    return loop
