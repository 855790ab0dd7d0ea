"""The sounds of bodies: feet, cloth, shell and soil."""

import random

from filters import band, muffled
from instruments import glide, ringing
from samples import Samples, ease, faded, mix, noise, shaped, sine, struck


def rustle(seconds: float, hertz: float, decay: float, seed: int) -> Samples:
    return struck(muffled(band(noise(seconds, seed), lambda _: hertz, 0.9), 2 * hertz), 0.005, decay)


def thud(seconds: float, hertz: float, decay: float) -> Samples:
    return struck(glide(seconds, 2 * hertz, hertz, 0.015), 0.004, decay)


def debris(seconds: float, hertz: float, pieces: int, seed: int) -> Samples:
    """Pieces that fall ever more seldom and softly."""
    chance = random.Random(seed)
    layers = []
    for n in range(pieces):
        part = (n + chance.random()) / pieces
        piece = rustle(0.06, hertz * 2 ** chance.uniform(-1, 1), chance.uniform(0.004, 0.009), 100 * seed + n)
        layers.append(((seconds - 0.06) * part**1.7, chance.uniform(0.7, 2) * (1 - 0.85 * part), piece))
    return mix(seconds, *layers)


def step() -> Samples:
    # Heel, then toe. The noise carries it on speakers too small for the thud.
    return mix(
        0.12,
        (0, 0.45, thud(0.12, 105, 0.016)),
        (0, 1.8, rustle(0.12, 520, 0.018, seed=1)),
        (0.004, 0.22, rustle(0.12, 2600, 0.03, seed=2)),
        (0.038, 0.4, rustle(0.08, 1000, 0.018, seed=3)),
    )


def jump() -> Samples:
    air = band(noise(0.24, seed=4), lambda time: 600 + 6000 * time, 1.6)
    return mix(
        0.24,
        (0, 1.2, rustle(0.1, 700, 0.015, seed=5)),
        (0, 0.6, struck(glide(0.24, 196, 520, 0.11), 0.02, 0.065)),
        (0, 0.4, faded(muffled(air, 3000), 0.05, 0.18)),
    )


def land() -> Samples:
    return mix(
        0.26,
        (0, 0.8, thud(0.26, 72, 0.04)),
        (0, 2.4, rustle(0.26, 380, 0.03, seed=6)),
        (0.028, 1.0, rustle(0.2, 750, 0.025, seed=7)),
        (0.02, 0.2, rustle(0.24, 2300, 0.06, seed=8)),
    )


def dodge() -> Samples:
    def speed(time: float) -> float:
        return ease(time / 0.11) * ease((0.36 - time) / 0.26)

    air = muffled(band(noise(0.36, seed=9), lambda time: 380 + 1300 * speed(time), 1.5), 2600)
    # The flutter is what tells cloth from a blade.
    return shaped(air, lambda time: speed(time) * (1 + 0.35 * sine(38 * time - 25 * time * time)))


def knock() -> Samples:
    def shell(hertz: float) -> Samples:
        modes = ((1, 1, 0.028), (1.58, 0.55, 0.018), (2.41, 0.4, 0.011), (3.9, 0.2, 0.006))
        return faded(ringing(0.2, hertz, modes), 0.001, 0.05)

    # One hollow blow, then the shell bounces ever faster.
    return mix(
        0.42,
        (0, 0.6, thud(0.25, 110, 0.035)),
        (0, 0.9, rustle(0.1, 1800, 0.008, seed=10)),
        (0, 1.0, shell(410)),
        (0.13, 0.36, shell(480)),
        (0.22, 0.2, shell(445)),
        (0.285, 0.1, shell(520)),
    )


def plant() -> Samples:
    def pat(hertz: float, seed: int) -> Samples:
        soil = (0, 2.4, rustle(0.18, 4 * hertz, 0.025, seed)), (0.01, 0.3, debris(0.17, 2400, pieces=7, seed=seed))
        return mix(0.18, (0, 0.45, thud(0.18, hertz, 0.022)), *soil)

    return mix(0.5, (0, 0.8, pat(120, 11)), (0.16, 0.7, pat(135, 12)), (0.31, 1, pat(110, 13)))
