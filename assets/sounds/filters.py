"""Filters and reverberation."""

import math
from collections.abc import Callable

from samples import RATE, Curve, Samples, count


def band(sound: Samples, centre: Curve, sharpness: float) -> Samples:
    """Keeps what lies near `centre` hertz. A state-variable filter, as that stays stable while its centre moves."""
    result = []
    band_state = low_state = 0.0
    for index, sample in enumerate(sound):
        step = math.tan(math.pi * centre(index / RATE) / RATE)
        passed = (band_state + step * (sample - low_state)) / (1 + step * (step + 1 / sharpness))
        band_state = 2 * passed - band_state
        low_state += 2 * step * passed
        result.append(passed / sharpness)
    return result


def muffled(sound: Samples, hertz: float) -> Samples:
    follow = 1 - math.exp(-math.tau * hertz / RATE)
    level = 0.0
    return [level := level + follow * (sample - level) for sample in sound]


def echoes(sound: Samples, delay: float, ring: float) -> Samples:
    """Repeats, each duller than the last, that fall by 60 dB in `ring` seconds."""
    line = [0.0] * count(delay)
    feedback = 0.001 ** (delay / ring)
    dulled = 0.0
    for index, sample in enumerate(sound):
        dulled += 0.7 * (line[index] - dulled)
        line.append(sample + feedback * dulled)
    return line[: len(sound)]


def smeared(sound: Samples, delay: float) -> Samples:
    """An all-pass filter: it thickens echoes without colouring them."""
    line = [0.0] * count(delay)
    result = []
    for index, sample in enumerate(sound):
        line.append(sample + 0.6 * line[index])
        result.append(line[index] - 0.6 * line[-1])
    return result


def reverberant(sound: Samples, ring: float, wet: float, size: float = 1.0) -> Samples:
    """Give the two ears slightly different sizes, and the space sounds wide."""
    delays = (0.0431, 0.0523, 0.0613, 0.0719, 0.0827, 0.0971)
    tails = [echoes(sound, delay * size, ring) for delay in delays]
    tail = [sum(heard) / len(delays) for heard in zip(*tails, strict=True)]
    for delay in (0.0139, 0.0067, 0.0023):
        tail = smeared(tail, delay * size)
    return [dry + wet * late for dry, late in zip(sound, tail, strict=True)]


def round_the_loop(loop: Samples, run_up: float, process: Callable[[Samples], Samples]) -> Samples:
    """Plays a filter the loop's last seconds first, so that it starts in the state it will end in."""
    lead = count(run_up)
    return process(loop[-lead:] + loop)[lead:]
