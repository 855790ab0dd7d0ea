"""Sound as lists of samples: making, shaping and mixing them."""

import math
import random
from collections.abc import Callable

# Nothing here needs tones above 10 kHz, and this rate halves the files.
RATE = 22050

Samples = list[float]
Stereo = tuple[Samples, Samples]
Curve = Callable[[float], float]


def count(seconds: float) -> int:
    return round(seconds * RATE)


def silence(seconds: float) -> Samples:
    return [0.0] * count(seconds)


def sampled(seconds: float, curve: Curve) -> Samples:
    return [curve(index / RATE) for index in range(count(seconds))]


def noise(seconds: float, seed: int) -> Samples:
    chance = random.Random(seed)
    return sampled(seconds, lambda _: chance.uniform(-1, 1))


def sine(turns: float) -> float:
    return math.sin(math.tau * turns)


def ease(part: float) -> float:
    """Rises smoothly from 0 at 0 to 1 at 1, and stays there."""
    return 1.0 if part >= 1 else 0.5 - 0.5 * math.cos(math.pi * max(part, 0))


def shaped(sound: Samples, gain: Curve) -> Samples:
    return [sample * gain(index / RATE) for index, sample in enumerate(sound)]


def faded(sound: Samples, rise: float, fall: float) -> Samples:
    """Starts and ends at zero, so that neither end clicks."""
    end = (len(sound) - 1) / RATE
    return shaped(sound, lambda time: ease(time / rise) * ease((end - time) / fall))


def struck(sound: Samples, rise: float, decay: float) -> Samples:
    return shaped(sound, lambda time: ease(time / rise) * math.exp(-time / decay))


def saturated(sound: Samples, drive: float) -> Samples:
    """Rounds off the peaks, to a height of at most 1."""
    gain = drive / max(map(abs, sound))
    return [math.tanh(gain * sample) for sample in sound]


def mix(seconds: float, *layers: tuple[float, float, Samples]) -> Samples:
    """Sums layers of (start, gain, sound), and cuts off what runs past the end."""
    track = silence(seconds)
    for start, gain, sound in layers:
        for index, sample in zip(range(count(start), len(track)), sound, strict=False):
            track[index] += gain * sample
    return track


def add_to_loop(loop: Stereo, start: float, gain: float, pan: float, sound: Samples) -> None:
    """What runs past the end comes in at the start, so the loop has no seam. `pan` goes from -1, left, to 1."""
    angle = (pan + 1) * math.pi / 4
    for track, share in zip(loop, (math.cos(angle), math.sin(angle)), strict=True):
        for index, sample in enumerate(sound, count(start)):
            track[index % len(track)] += gain * share * sample
