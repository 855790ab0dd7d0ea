"""The sounds of levers, pressure plates and gates."""

from combat_sounds import clack
from filters import band, muffled
from foley import rustle, thud
from samples import Samples, faded, mix, noise, sampled, shaped, sine


def lever() -> Samples:
    # A ratchet's teeth, then the stop.
    teeth = [(0.048 * n, 0.3 + 0.03 * n, clack(1150 + 70 * n, 0.005)) for n in range(4)]
    scrape = faded(band(noise(0.22, seed=40), lambda time: 700 + 2500 * time, 5), 0.05, 0.05)
    stop = (0.22, 0.7, clack(330, 0.03)), (0.22, 0.7, thud(0.23, 100, 0.035))
    return mix(0.45, *teeth, *stop, (0, 0.4, scrape), (0.22, 1.3, rustle(0.1, 2200, 0.01, seed=41)))


def plate() -> Samples:
    return mix(
        0.24,
        (0, 0.5, clack(1350, 0.004)),
        (0, 0.8, rustle(0.1, 1500, 0.02, seed=42)),
        (0.055, 0.8, clack(720, 0.008)),
        (0.055, 0.7, thud(0.18, 115, 0.028)),
        (0.055, 1.8, rustle(0.15, 600, 0.018, seed=43)),
    )


def grind() -> Samples:
    def judder(time: float) -> float:
        # Stone sticks and slips, at a rate that wanders.
        return (0.5 + 0.5 * sine(23 * time + 0.6 * sine(3.1 * time) + 0.3 * sine(7.3 * time))) ** 2

    rumble = muffled(band(noise(1.2, seed=44), lambda _: 95, 1.5), 200)
    scrape = muffled(band(noise(1.2, seed=45), lambda time: 430 + 70 * sine(1.7 * time), 2.5), 1200)
    grit = muffled(band(noise(1.2, seed=46), lambda _: 1900, 1.2), 3000)
    layers = (
        (0, 4.5, rumble),
        (0, 3.6, shaped(scrape, lambda time: 0.3 + judder(time))),
        (0, 0.6, shaped(grit, judder)),
        (0, 0.15, sampled(1.2, lambda time: sine(58 * time) * judder(time))),
    )
    return faded(mix(1.2, *layers), 0.08, 0.25)
