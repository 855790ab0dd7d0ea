"""A slow waltz in D major: a bell's melody over a harp and a pad. Sixteen bars, the last leading to the first."""

import random

from filters import reverberant, round_the_loop
from instruments import bell, harp, pad
from samples import Samples, Stereo, add_to_loop, silence

BEAT = 60 / 72
BAR = 3 * BEAT

# A bar a line: its chord from the bass up, then its melody in half-beats, where a dot lets the last note ring.
SCORE = (
    ("D3  A3  D4  F#4", "F#5 .   .   .   A5  ."),
    ("C#3 A3  C#4 E4", " E5  .   .   .   A4  ."),
    ("B2  F#3 D4  F#4", "D5  .   F#5 .   A5  ."),
    ("G2  G3  D4  F#4", "B5  .   .   .   .   ."),
    ("F#2 A3  D4  F#4", "A5  .   .   F#5 D5  ."),
    ("E2  G3  B3  E4", " G5  .   .   F#5 E5  ."),
    ("G2  G3  B3  D4", " D5  .   B4  .   D5  ."),
    ("A2  A3  C#4 E4", " E5  .   .   .   .   ."),
    ("B2  B3  D4  F#4", "F#5 .   B5  .   D6  ."),
    ("F#2 A3  C#4 F#4", "C#6 .   .   .   A5  ."),
    ("G2  B3  D4  G4", " B5  .   .   A5  G5  ."),
    ("F#2 A3  D4  F#4", "A5  .   .   .   F#5 ."),
    ("E2  B3  D4  G4", " E5  .   G5  .   B5  ."),
    ("G2  Bb3 D4  E4", " Bb5 .   .   A5  G5  ."),
    ("A2  A3  D4  F#4", "F#5 .   .   .   D5  ."),
    ("A2  G3  C#4 E4", " E5  .   .   .   .   ."),
)

# Which note of the chord the harp plays on each half-beat. It rests at the end of each four-bar phrase.
FLOWING = (0, 1, 2, 3, 2, 1)
RESTING = (0, 1, 2, 3)


def add_pad(loop: Stereo, start: float, chord: list[str]) -> None:
    # It comes in early and leaves late, so that one chord melts into the next.
    early, seconds = start - 0.4, BAR + 0.9
    add_to_loop(loop, early, 0.1, 0, pad(chord[0], seconds, 0))
    for note in chord[1:]:
        for side in (-1, 1):
            add_to_loop(loop, early, 0.045, 0.8 * side, pad(note, seconds, 4 * side))


def in_the_garden(track: Samples, size: float) -> Samples:
    return round_the_loop(track, 5, lambda sound: reverberant(sound, ring=2.6, wet=0.6, size=size))


def garden() -> Stereo:
    chance = random.Random(1)
    loop = silence(len(SCORE) * BAR), silence(len(SCORE) * BAR)

    def play(bar: int, half_beat: int, gain: float, pan: float, sound: Samples) -> None:
        # A little unevenness keeps it from sounding like a machine. Always late, so no attack lies on the seam.
        start = bar * BAR + half_beat * BEAT / 2 + chance.uniform(0.05, 0.068)
        stress = 1 if half_beat == 0 else 0.8
        add_to_loop(loop, start, gain * stress * chance.uniform(0.88, 1), pan, sound)

    for bar, (chord_text, melody_text) in enumerate(SCORE):
        chord = chord_text.split()
        add_pad(loop, bar * BAR, chord)
        for half_beat, voice in enumerate(RESTING if bar % 4 == 3 else FLOWING):
            play(bar, half_beat, 0.36, -0.15 * voice, harp(chord[voice]))
        for half_beat, note in enumerate(melody_text.split()):
            if note != ".":
                play(bar, half_beat, 0.42, 0.25, bell(note, 0.8))
    return in_the_garden(loop[0], 1), in_the_garden(loop[1], 1.07)
