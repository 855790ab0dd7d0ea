"""The sounds of a fight: blows, and what they land on."""

from filters import band, muffled, reverberant
from foley import debris, rustle, thud
from instruments import ringing
from samples import Samples, ease, faded, mix, noise, saturated, shaped


def clack(hertz: float, decay: float) -> Samples:
    modes = ((1, 1, decay), (1.73, 0.7, 0.7 * decay), (2.76, 0.5, 0.45 * decay), (4.2, 0.3, 0.25 * decay))
    return faded(ringing(6 * decay, hertz, modes), 0.0007, decay)


def swing() -> Samples:
    def speed(time: float) -> float:
        return ease(time / 0.075) * ease((0.22 - time) / 0.15)

    air = band(noise(0.22, seed=20), lambda time: 700 + 2100 * speed(time), 3.5)
    return shaped(muffled(air, 4200), lambda time: speed(time) ** 1.5)


def smack() -> Samples:
    layers = (0, 0.9, thud(0.22, 125, 0.035)), (0, 0.8, clack(560, 0.022)), (0, 2.6, rustle(0.1, 2100, 0.011, seed=21))
    return saturated(mix(0.22, *layers), 1.8)


def clang() -> Samples:
    # A plate's modes are inharmonic, and come in close pairs that beat.
    ratios = (1, 1.013, 1.59, 2.14, 2.31, 2.92, 2.95, 3.6, 4.23, 5.4, 6.9)
    plate = ringing(0.65, 740, [(ratio, ratio**-0.5, 0.16 / ratio**0.6) for ratio in ratios])
    layers = (0, 0.3, plate), (0, 0.5, thud(0.15, 170, 0.02)), (0, 2.2, rustle(0.08, 3800, 0.008, seed=22))
    return faded(saturated(mix(0.65, *layers), 2.2), 0.001, 0.25)


def crack() -> Samples:
    snaps = [
        (start, gain, clack(hertz, 0.009))
        for start, gain, hertz in ((0, 0.8, 1250), (0.022, 0.6, 870), (0.05, 0.7, 1600))
    ]
    burst = (0, 3.2, rustle(0.25, 2400, 0.035, seed=23))
    pieces = (0.07, 1.5, debris(0.5, 1900, pieces=22, seed=24))
    return saturated(mix(0.6, *snaps, burst, pieces, (0, 0.9, thud(0.3, 95, 0.05))), 1.5)


def alert() -> Samples:
    clicks = [(0.043 * n - 0.0011 * n * n, 0.45 + 0.06 * n, clack(1050 + 65 * n, 0.005)) for n in range(10)]
    hiss = faded(band(noise(0.32, seed=25), lambda time: 3200 + 4000 * time, 2), 0.22, 0.06)
    return mix(0.35, *clicks, (0, 0.3, hiss))


def slam() -> Samples:
    blow = mix(
        1.3,
        (0, 1.0, thud(1.3, 46, 0.2)),
        (0, 0.6, thud(0.6, 88, 0.09)),
        (0, 6.0, rustle(1.3, 170, 0.22, seed=26)),
        (0, 2.4, rustle(0.3, 1100, 0.035, seed=27)),
    )
    # Saturation adds the overtones by which small speakers suggest the depth.
    fallen = mix(1.3, (0, 1, saturated(blow, 2.5)), (0.14, 0.9, debris(1.05, 1000, pieces=42, seed=28)))
    return faded(reverberant(fallen, ring=0.9, wet=0.3), 0.001, 0.35)
