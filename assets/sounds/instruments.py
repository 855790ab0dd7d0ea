"""Pitched voices. Notes have names such as "F#5" and "Bb3"."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate

from samples import RATE, Curve, Samples, faded, sampled, sine

SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def pitch(note: str) -> float:
    semitones = SEMITONES_FROM_A[note[0]] + note.count("#") - note.count("b")
    return 440 * math.pow(2, int(note[-1]) - 4 + semitones / 12)


def ringing(seconds: float, hertz: float, partials: Iterable[tuple[float, float, float]]) -> Samples:
    """Sums partials of (ratio to `hertz`, gain, decay time), without those that would alias."""
    heard = [(hertz * ratio, gain, decay) for ratio, gain, decay in partials if hertz * ratio < 0.42 * RATE]
    return sampled(
        seconds, lambda time: sum(gain * math.exp(-time / decay) * sine(time * f) for f, gain, decay in heard)
    )


@cache
def bell(note: str, decay: float) -> Samples:
    # The near-unison partial makes it shimmer, and the brief inharmonic one is the strike.
    partials = (
        (1, 1, decay),
        (1.002, 0.2, decay),
        (2, 0.25, decay * 0.55),
        (3, 0.08, decay * 0.3),
        (4.01, 0.09, decay * 0.2),
        (5.43, 0.06, decay * 0.06),
    )
    return faded(ringing(5 * decay, pitch(note), partials), 0.003, decay)


@cache
def harp(note: str) -> Samples:
    # A string plucked a fifth of the way along, whose higher harmonics die first.
    partials = [(n, math.sin(math.pi * n * 0.22) / n**1.7, 0.75 / n**0.7) for n in range(1, 9)]
    return faded(ringing(2.6, pitch(note), partials), 0.005, 0.9)


@cache
def pad(note: str, seconds: float, cents: float) -> Samples:
    partials = ((1, 1, math.inf), (2, 0.35, math.inf), (3, 0.14, math.inf), (4, 0.05, math.inf))
    return faded(ringing(seconds, pitch(note) * math.pow(2, cents / 1200), partials), 0.9, 1.1)


def wood(note: str, decay: float) -> Samples:
    # A marimba's bar is carved to ring at four times its pitch.
    return faded(ringing(6 * decay, pitch(note), ((1, 1, decay), (4, 0.15, decay * 0.25))), 0.002, decay)


def glide(seconds: float, start: float, end: float, lag: float) -> Samples:
    """A sine that slides from `start` towards `end` hertz, two thirds of the way in `lag` seconds."""
    return sampled(seconds, lambda time: sine(end * time + (start - end) * lag * (1 - math.exp(-time / lag))))


def swept(seconds: float, hertz: Curve, harmonics: Sequence[float]) -> Samples:
    """A tone whose pitch follows a curve. `harmonics` are gains, from the fundamental up."""
    phases = accumulate(sampled(seconds, lambda time: hertz(time) / RATE))
    return [sum(gain * sine(n * turns) for n, gain in enumerate(harmonics, 1)) for turns in phases]
