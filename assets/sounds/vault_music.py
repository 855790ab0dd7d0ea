"""The waltz's melody in D minor, slowed down, on distant bells over a drone and dripping water."""

import random

from filters import muffled
from instruments import bell, glide, pad, pitch
from samples import Samples, Stereo, add_to_loop, faded, mix, silence, struck
from scoring import in_a_room, phrased

STEP = 1
BAR = 6 * STEP

# A bar a line: the notes that swell above the drone, then the melody.
SCORE = (
    ("A3  F3", " F5  .   .   .   A5  ."),
    ("A3  E3", " E5  .   .   .   A4  ."),
    ("A3  F3", " D5  .   F5  .   A5  ."),
    ("Bb3 G3", " Bb5 .   .   .   .   ."),
    ("A3  F3", " A5  .   .   F5  D5  ."),
    ("Bb3 G3", " G5  .   .   F5  Eb5 ."),
    ("Bb3 F3", " D5  .   Bb4 .   .   ."),
    ("A3  E3", " C#5 .   .   .   .   ."),
)
DRIPS = ("D6", "F6", "G6", "A6", "C6")


def far_bell(note: str) -> Samples:
    return muffled(bell(note, 1.1), 1400)


def drip(note: str) -> Samples:
    # A bubble's pitch rises as it nears the surface.
    drop = faded(struck(glide(0.12, 0.6 * pitch(note), pitch(note), 0.012), 0.002, 0.02), 0.001, 0.03)
    return mix(0.9, (0, 1, drop), (0.37, 0.25, drop), (0.74, 0.07, drop))


def vault() -> Stereo:
    chance = random.Random(4)
    seconds = len(SCORE) * BAR
    loop = silence(seconds), silence(seconds)
    for bar, (chord_text, _) in enumerate(SCORE):
        for note, pan in zip(chord_text.split(), (-0.6, 0.6), strict=True):
            add_to_loop(loop, bar * BAR - 0.5, 0.05, pan, faded(pad(note, BAR + 1.5, 0), 2.5, 3))
        if bar % 2 == 0:
            # Two voices a few cents apart beat slowly. Each breath of the drone overlaps the next.
            for note, gain, cents, pan in (("D2", 0.09, 0, 0), ("D3", 0.04, 3, -0.7), ("D3", 0.04, -3, 0.7)):
                add_to_loop(loop, bar * BAR - 2, gain, pan, faded(pad(note, 2 * BAR + 4, cents), 4, 4))
        if bar % 4 == 0:
            add_to_loop(loop, bar * BAR + 0.3, 0.16, -0.3, bell("D3", 1.6))
    for step, _, note in phrased(melody for _, melody in SCORE):
        start = step * STEP + chance.uniform(0.3, 0.4)
        add_to_loop(loop, start, chance.uniform(0.2, 0.27), chance.uniform(-0.2, 0.5), far_bell(note))
    for n in range(15):
        start = (n + chance.uniform(0.1, 0.8)) * seconds / 15
        add_to_loop(loop, start, chance.uniform(0.07, 0.18), chance.uniform(-0.9, 0.9), drip(chance.choice(DRIPS)))
    return in_a_room(loop, ring=4.5, wet=1.1, size=1.6)
