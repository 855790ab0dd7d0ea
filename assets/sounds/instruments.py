"""Pitched voices. Notes have names such as "F#5" and "Bb3"."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate

from filters import band
from samples import RATE, Curve, Samples, ease, faded, mix, noise, sampled, shaped, sine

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


@cache
def lute(note: str) -> Samples:
    # Plucked nearer the bridge than the harp, and damped sooner.
    partials = [(n, math.sin(math.pi * n * 0.14) / n**1.3, 0.3 / n**0.6) for n in range(1, 11)]
    return faded(ringing(1.1, pitch(note), partials), 0.003, 0.4)


def held(note: str, seconds: float, harmonics: Sequence[float]) -> Samples:
    """A blown note: it scoops up to its pitch, and gains vibrato as it lasts."""
    hertz = pitch(note)

    def wavering(time: float) -> float:
        return hertz * (1 - 0.012 * math.exp(-time / 0.025) + 0.005 * ease(time / 0.6) * sine(5.2 * time))

    return shaped(swept(seconds, wavering, harmonics), lambda time: 0.7 + 0.3 * math.exp(-time / 0.5))


@cache
def flute(note: str, seconds: float) -> Samples:
    hertz = pitch(note)
    breath = band(noise(seconds, seed=70), lambda _: 2 * hertz, 6)
    return faded(mix(seconds, (0, 1, held(note, seconds, (1, 0.28, 0.11, 0.03))), (0, 0.25, breath)), 0.04, 0.09)


@cache
def horn(note: str, seconds: float) -> Samples:
    return faded(held(note, seconds, (0.8, 0.75, 0.55, 0.36, 0.22, 0.13, 0.07, 0.04)), 0.035, 0.08)


@cache
def bowed(note: str) -> Samples:
    # A short, hard stroke on a low string. Its many harmonics carry it on small speakers.
    partials = [(n, 1 / n**0.9, 0.24 / n**0.35) for n in range(1, 21)]
    return faded(ringing(0.26, pitch(note), partials), 0.008, 0.09)
