"""What the pieces of music share: reading a melody, and the room it is played in."""

from collections.abc import Iterable

from filters import reverberant, round_the_loop
from samples import Samples, Stereo


def phrased(bars: Iterable[str]) -> list[tuple[int, int, str]]:
    """Reads notes as (first step, steps, name). A dot holds the last note, and a dash is a rest."""
    words = " ".join(bars).split()
    starts = [step for step, word in enumerate(words) if word != "."]
    spans = zip(starts, [*starts[1:], len(words)], strict=True)
    return [(start, end - start, words[start]) for start, end in spans if words[start] != "-"]


def in_a_room(loop: Stereo, ring: float, wet: float, size: float = 1.0) -> Stereo:
    def heard(track: Samples, ear: float) -> Samples:
        return round_the_loop(track, 2 * ring, lambda sound: reverberant(sound, ring, wet, size * ear))

    return heard(loop[0], 1), heard(loop[1], 1.07)
