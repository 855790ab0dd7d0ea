"""The sounds of seeds, shrines and menus. They are in D major, as the music is, since they play over it."""

from filters import band, reverberant
from instruments import bell, harp, pad, wood
from samples import Samples, faded, mix, noise, sampled, shaped, sine


def seed() -> Samples:
    notes = mix(0.9, (0, 0.6, bell("A5", 0.16)), (0.07, 1, bell("D6", 0.24)))
    return faded(reverberant(notes, ring=0.9, wet=0.4), 0.001, 0.35)


def harvest() -> Samples:
    run = [(0.095 * n, 0.5 + 0.05 * n, bell(note, 0.25)) for n, note in enumerate(("D5", "F#5", "A5", "D6", "E6"))]
    chord = [(0.52, gain, bell(note, 0.42)) for note, gain in (("D4", 0.4), ("A4", 0.3), ("F#6", 0.75))]
    return faded(reverberant(mix(1.8, *run, *chord), ring=1.3, wet=0.45), 0.001, 0.6)


def shimmer(notes: list[str], start: float, end: float) -> Samples:
    """A run of bells over a breath that slides from `start` to `end` hertz."""
    run = [(0.95 * n / len(notes), 0.5 + 0.4 * n / len(notes), bell(note, 0.16)) for n, note in enumerate(notes)]
    air = band(noise(1.3, seed=60), lambda time: start * (end / start) ** (time / 1.3), 7)
    air = faded(shaped(air, lambda time: 1 + 0.5 * sine(17 * time)), 0.6, 0.5)
    return faded(reverberant(mix(1.5, *run, (0, 1.1, air)), ring=1.2, wet=0.6), 0.02, 0.4)


def grow() -> Samples:
    return shimmer(["D4", "A4", "D5", "E5", "F#5", "A5", "B5", "D6", "E6", "F#6", "A6", "B6", "D7"], 900, 6000)


def wilt() -> Samples:
    # The same run downwards, and the only one of these in the minor.
    return shimmer(["D7", "Bb6", "A6", "F6", "E6", "D6", "Bb5", "A5", "F5", "E5", "D5", "A4", "D4"], 6000, 600)


def heal() -> Samples:
    run = [(0.085 * n, 0.7, harp(note)) for n, note in enumerate(("D5", "F#5", "A5"))]
    return faded(reverberant(mix(0.95, *run, (0.255, 0.5, bell("F#6", 0.24))), ring=1, wet=0.4), 0.001, 0.6)


def shrine() -> Samples:
    chord = ("D3", "A3", "D4", "F#4", "A4", "E5")
    strum = [(0.05 * n, 0.6, harp(note)) for n, note in enumerate(chord)]
    glow = [(0, 0.09, pad(note, 2.2, cents)) for note in chord[:5] for cents in (-4, 3)]
    layers = mix(2.6, *strum, *glow, (0.36, 0.3, bell("F#5", 0.42)))
    return faded(reverberant(layers, ring=1.8, wet=0.5), 0.001, 0.9)


def move() -> Samples:
    return wood("A5", 0.011)


def press() -> Samples:
    return mix(0.18, (0, 0.7, wood("D5", 0.016)), (0.055, 1, wood("A5", 0.021)))


def back() -> Samples:
    return mix(0.18, (0, 1, wood("D5", 0.016)), (0.055, 0.8, wood("A4", 0.021)))


def hum() -> Samples:
    # Hertz, gain and swells a second. All rates are multiples of a half, so each fits two seconds exactly.
    # Only A and E, which suit more of the music's chords than a triad would.
    partials = (
        (220, 0.4, 0.5),
        (440, 1, 0.5),
        (659.5, 0.45, 1),
        (880, 0.35, 1.5),
        (1319, 0.14, 2.5),
        (1760, 0.07, 3.5),
    )

    def level(time: float) -> float:
        return sum(
            gain * sine(hertz * time) * (1 + min(0.2 * swells + 0.1, 0.9) * sine(swells * time + 0.38 * n))
            for n, (hertz, gain, swells) in enumerate(partials)
        )

    return sampled(2, level)
