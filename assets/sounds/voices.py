"""The cries of the robot and of the stone giant."""

import math

from filters import band, muffled, reverberant
from foley import debris, rustle, thud
from instruments import pitch, swept
from samples import Curve, Samples, ease, faded, mix, noise, saturated, shaped, sine


def beep(seconds: float, hertz: Curve) -> Samples:
    return swept(seconds, hertz, (1, 0.15, 0.3, 0, 0.12))


def hurt() -> Samples:
    chirp = beep(0.24, lambda time: (380 + 900 * math.exp(-time / 0.09)) * (1 + 0.05 * sine(42 * time)))
    return mix(0.24, (0, 1, faded(chirp, 0.004, 0.14)), (0, 1.4, rustle(0.08, 1800, 0.01, seed=30)))


def fall() -> Samples:
    def sigh(note: str) -> Samples:
        return faded(beep(0.19, lambda time: pitch(note) * (1 - 0.15 * time)), 0.01, 0.07)

    # Down a minor triad, and then the motor stutters ever more slowly to a stop.
    motor = beep(1.05, lambda time: pitch("D5") * 2 ** (-2.6 * time**1.5))
    motor = shaped(motor, lambda time: 0.7 + 0.3 * sine(16 * time - 5.5 * time * time))
    layers = (0, 0.8, sigh("A5")), (0.2, 0.8, sigh("F5")), (0.4, 1, faded(motor, 0.01, 0.6))
    return faded(reverberant(mix(1.7, *layers, (1.36, 0.45, thud(0.3, 90, 0.04))), ring=0.8, wet=0.25), 0.001, 0.15)


def roar() -> Samples:
    def effort(time: float) -> float:
        return ease(time / 0.25) * ease((1.45 - time) / 0.85)

    tremor = muffled(noise(1.3, seed=31), 25)
    folds = swept(1.3, lambda time: 48 + 34 * effort(time) + 2 * sine(9 * time), [1 / n**0.7 for n in range(1, 40)])
    breath = noise(1.3, seed=32)
    throat = [tone * (1 + 14 * shake) + 1.2 * air for tone, shake, air in zip(folds, tremor, breath, strict=True)]
    # The formants open from "oh" to "ah" and close again.
    mouth = mix(
        1.3,
        (0, 0.8, muffled(throat, 160)),
        (0, 1.5, band(throat, lambda time: 280 + 300 * effort(time), 4)),
        (0, 1.1, band(throat, lambda time: 620 + 380 * effort(time), 5)),
        (0, 0.4, band(throat, lambda _: 1900, 6)),
    )
    voice = shaped(muffled(saturated(mouth, 3), 2800), effort)
    gravel = (0.2, 0.5, debris(1, 1300, pieces=30, seed=33))
    return faded(reverberant(mix(1.3, (0, 1, voice), gravel), ring=1, wet=0.35), 0.001, 0.2)
