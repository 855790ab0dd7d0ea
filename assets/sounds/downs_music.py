"""A walking tune in D major for flute and lute. It opens with the waltz's first four bars, put into four-time."""

import random

from foley import rustle
from instruments import bell, flute, harp, lute
from samples import Samples, Stereo, add_to_loop, count, faded, silence
from scoring import in_a_room, phrased

STEP = 60 / 104 / 2

# A bar a line: two bass notes and the lute's three, then the melody in half-beats.
SCORE = (
    ("D3  A2  A3  D4  F#4", "F#5 .   .   .   A5  .   G5  F#5"),
    ("C#3 A2  A3  C#4 E4", " E5  .   .   .   A4  .   .   -"),
    ("B2  F#2 B3  D4  F#4", "D5  .   F#5 .   A5  .   F#5 A5"),
    ("G2  D3  B3  D4  G4", " B5  .   .   .   .   -   A5  B5"),
    ("F#2 D3  A3  D4  F#4", "A5  .   .   F#5 D5  .   E5  F#5"),
    ("E2  B2  G3  B3  E4", " G5  .   .   F#5 E5  .   B4  ."),
    ("G2  B2  G3  B3  D4", " D5  .   B4  D5  G5  .   F#5 ."),
    ("A2  E3  A3  C#4 E4", " E5  .   .   .   .   -   D5  E5"),
    ("B2  F#2 B3  D4  F#4", "F#5 .   B5  .   D6  .   C#6 B5"),
    ("F#2 C#3 A3  C#4 F#4", "C#6 .   .   A5  F#5 .   .   -"),
    ("G2  D3  B3  D4  G4", " B5  .   D6  B5  G5  .   A5  B5"),
    ("D3  F#2 A3  D4  F#4", "A5  .   .   F#5 D5  .   .   -"),
    ("E2  B2  B3  E4  G4", " E5  F#5 G5  .   B5  .   A5  G5"),
    ("F#2 A2  A3  D4  F#4", "F#5 .   A5  .   D6  .   A5  ."),
    ("G2  A2  B3  D4  E4", " B5  .   A5  G5  E5  .   F#5 E5"),
    ("D3  A2  A3  D4  F#4", "D5  .   .   .   .   .   -   -"),
    ("G2  D3  B3  D4  G4", " -   -   -   -   -   -   -   -"),
    ("A2  C#3 A3  C#4 E4", " -   -   -   -   -   -   -   -"),
)
# While the flute draws breath in the last two bars, the garden's bell answers it.
ANSWER = ("D5 . G5 . B5 . D6 .", "C#6 . A5 . E5 . . .")
# Which of the lute's notes falls on each half-beat.
PICKING = ((1, 0), (2, 2), (3, 1), (5, 0), (6, 2), (7, 1))


def bass(note: str) -> Samples:
    # Damped before the next one, or the two would muddy each other.
    return faded(harp(note)[: count(4.5 * STEP)], 0.001, 0.5)


def downs() -> Stereo:
    chance = random.Random(3)
    loop = silence(len(SCORE) * 8 * STEP), silence(len(SCORE) * 8 * STEP)

    def play(step: int, gain: float, pan: float, sound: Samples) -> None:
        lilt = 0.1 * (step % 2)
        start = (step + lilt) * STEP + chance.uniform(0.03, 0.04)
        add_to_loop(loop, start, gain * chance.uniform(0.88, 1), pan, sound)

    shaker = rustle(0.15, 5200, 0.02, seed=71)
    for bar, (chord_text, _) in enumerate(SCORE):
        root, second, *chord = chord_text.split()
        play(8 * bar, 0.5, 0, bass(root))
        play(8 * bar + 4, 0.38, 0, bass(second))
        # The lute stops early in the last bar: the codec would tick at a loud seam.
        for step, voice in PICKING if bar < len(SCORE) - 1 else PICKING[:3]:
            play(8 * bar + step, 0.3 if step % 2 else 0.38, -0.25 - 0.2 * voice, lute(chord[voice]))
        if 4 <= bar < 16:
            for step, gain in ((2, 0.2), (3, 0.09), (6, 0.2)):
                play(8 * bar + step, gain, 0.6, shaker)
    for step, steps, note in phrased(melody for _, melody in SCORE):
        play(step, 0.27, 0.2, flute(note, steps * STEP + 0.03))
    for step, _, note in phrased(ANSWER):
        play(8 * 16 + step, 0.24, 0.45, bell(note, 0.4))
    return in_a_room(loop, ring=1.6, wet=0.45)
