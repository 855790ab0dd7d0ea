"""A burning torch."""

import random

from filters import band, muffled, round_the_loop
from samples import Samples, mix, noise, shaped, sine, struck

SECONDS = 2


def crackle(hertz: float, decay: float, seed: int) -> Samples:
    return band(struck(noise(0.03, seed), 0.0002, decay), lambda _: hertz, 1.5)


def fire() -> Samples:
    def flicker(time: float) -> float:
        return 1 + 0.2 * sine(1.5 * time) + 0.2 * sine(4 * time + 0.3) + 0.15 * sine(9.5 * time)

    flame = round_the_loop(noise(SECONDS, 50), 1, lambda sound: muffled(band(sound, lambda _: 190, 0.7), 500))
    hiss = round_the_loop(noise(SECONDS, 51), 1, lambda sound: band(sound, lambda _: 3000, 0.6))
    # Many crackles and none much louder than the rest, since one that stood out would betray so short a loop.
    chance = random.Random(52)
    crackles = []
    for seed in range(100, 160):
        sound = crackle(chance.uniform(1200, 5500), chance.uniform(0.0008, 0.003), seed)
        crackles.append((chance.uniform(0, SECONDS - 0.03), 0.2 + 1.1 * chance.random() ** 2, sound))
    return mix(SECONDS, (0, 1, shaped(flame, flicker)), (0, 0.025, shaped(hiss, flicker)), *crackles)
