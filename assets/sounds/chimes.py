"""The sounds of seeds and menus. They are in D major, as the music is, since they play over it."""

from filters import reverberant
from instruments import bell, wood
from samples import Samples, faded, mix, sampled, sine


def seed() -> Samples:
    notes = mix(0.9, (0, 0.6, bell("A5", 0.16)), (0.07, 1, bell("D6", 0.24)))
    return faded(reverberant(notes, ring=0.9, wet=0.4), 0.001, 0.35)


def harvest() -> Samples:
    run = [(0.095 * n, 0.5 + 0.05 * n, bell(note, 0.25)) for n, note in enumerate(("D5", "F#5", "A5", "D6", "E6"))]
    chord = [(0.52, gain, bell(note, 0.42)) for note, gain in (("D4", 0.4), ("A4", 0.3), ("F#6", 0.75))]
    return faded(reverberant(mix(1.8, *run, *chord), ring=1.3, wet=0.45), 0.001, 0.6)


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
