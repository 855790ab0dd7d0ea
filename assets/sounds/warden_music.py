"""The waltz's melody in D minor as a battle march: horns over drums and a low ostinato."""

import random

from foley import rustle, thud
from instruments import bell, bowed, horn
from samples import Samples, Stereo, add_to_loop, faded, mix, silence
from scoring import in_a_room, phrased

STEP = 60 / 144 / 2

# The ostinato's bar on each chord. It is stressed three, three, two.
OSTINATO = {
    "Dm": "D2  D2  D2  D3  D2  D2  A2  F2",
    "Eb": "Eb2 Eb2 Eb2 Eb3 Eb2 Eb2 Bb2 G2",
    "F": " F2  F2  F2  F3  F2  F2  C3  A2",
    "Gm": "G2  G2  G2  G3  G2  G2  D3  Bb2",
    "A": " A2  A2  A2  E3  A2  A2  E2  C#2",
    "Bb": "Bb2 Bb2 Bb2 F3  Bb2 Bb2 F2  D2",
}
STRESSES = (0, 3, 6)

# A bar a line: its chord, then its melody in half-beats. Bells double the horns in the last eight bars.
SCORE = (
    ("Dm", "-   -   -   -   -   -   -   -"),
    ("Dm", "-   -   -   -   -   -   -   -"),
    ("Eb", "-   -   -   -   -   -   -   -"),
    ("Dm", "-   -   -   -   -   A3  D4  E4"),
    ("Dm", "F4  .   .   .   .   .   A4  ."),
    ("A", " E4  .   .   .   .   .   A3  ."),
    ("Dm", "D4  .   .   F4  .   .   A4  ."),
    ("Gm", "Bb4 .   .   .   .   .   .   -"),
    ("Dm", "A4  .   .   F4  .   .   D4  ."),
    ("Gm", "G4  .   .   F4  .   .   E4  ."),
    ("Bb", "D4  .   .   Bb3 .   .   D4  ."),
    ("A", " E4  .   .   .   .   .   -   -"),
    ("Dm", "D4  -   -   D4  -   -   F4  -"),
    ("Eb", "Eb4 -   -   Eb4 -   -   G4  -"),
    ("Dm", "F4  -   -   F4  -   -   A4  -"),
    ("A", " A4  .   .   G4  .   .   E4  ."),
    ("Bb", "F4  .   .   Bb4 .   .   D5  ."),
    ("F", " C5  .   .   .   .   .   A4  ."),
    ("Gm", "Bb4 .   .   A4  .   .   G4  ."),
    ("Dm", "A4  .   .   .   .   .   F4  ."),
    ("Eb", "Eb4 .   .   G4  .   .   Bb4 ."),
    ("Gm", "D5  .   .   Bb4 .   .   G4  ."),
    ("A", " A4  .   .   E4  .   .   A4  ."),
    ("A", " C#5 .   .   .   .   .   -   -"),
)


def drum(hertz: float, decay: float, seed: int) -> Samples:
    skin = (0, 1, thud(5 * decay, hertz, decay)), (0, 0.35, thud(5 * decay, 1.6 * hertz, decay / 2))
    return faded(mix(5 * decay, *skin, (0, 1.6, rustle(0.15, 9 * hertz, 0.018, seed))), 0.001, decay)


def transposed(note: str, octaves: int) -> str:
    return f"{note[:-1]}{int(note[-1]) + octaves}"


def warden() -> Stereo:
    chance = random.Random(5)
    loop = silence(len(SCORE) * 8 * STEP), silence(len(SCORE) * 8 * STEP)

    def play(step: float, gain: float, pan: float, sound: Samples) -> None:
        add_to_loop(loop, step * STEP + chance.uniform(0.06, 0.066), gain * chance.uniform(0.9, 1), pan, sound)

    great, low, high = drum(55, 0.11, 80), drum(98, 0.06, 81), drum(147, 0.045, 82)
    rim = rustle(0.15, 2600, 0.022, seed=83)
    for bar, (chord, _) in enumerate(SCORE):
        for step, note in enumerate(OSTINATO[chord].split()):
            play(8 * bar + step, 0.27 if step in STRESSES else 0.19, -0.2, bowed(note))
        for step in STRESSES:
            play(8 * bar + step, 0.45 if step else 0.6, 0, great)
        for step in (2, 4, 7):
            play(8 * bar + step, 0.7 if step == 4 else 0.3, 0.35, rim)
        # A roll down the drums ends each four-bar phrase.
        roll = (4, 4.5, 5, 5.5, 6.5, 7) if bar % 4 == 3 else (2, 5)
        for n, moment in enumerate(roll):
            sound, pan = (high, 0.5) if n < len(roll) / 2 else (low, -0.5)
            play(8 * bar + moment, 0.3, pan, sound)
    for step, steps, note in phrased(melody for _, melody in SCORE):
        play(step, 0.24, 0.25, horn(note, steps * STEP + 0.02))
        if step >= 8 * 12:
            play(step, 0.12, -0.4, horn(transposed(note, -1), steps * STEP + 0.02))
        if step >= 8 * 16:
            play(step, 0.16, 0.5, bell(transposed(note, 1), 0.4))
    return in_a_room(loop, ring=1.5, wet=0.4, size=1.2)
