"""Stonework and growth that several kits use."""

import math
from collections.abc import Sequence
from itertools import pairwise

from maths import Vec
from palette import LEAF, MOSS, PLAIN, Finish, mix
from prop import Paint, Prop
from solids import leaf, rectangle, relief


def mossy(colour: int, moss: int = MOSS, level: float = 0.75) -> Paint:
    return lambda _, normal: moss if normal.y > level else colour


def divide(prop: Prop, start: float, end: float, count: int, shift: float = 0) -> list[tuple[float, float]]:
    step = (end - start) / count
    joints = [start + step * (at + shift + prop.wobble(0.1)) for at in range(1, count)]
    return list(pairwise([start, *joints, end]))


def courses(
    prop: Prop,
    area: tuple[float, float, float, float],
    counts: Sequence[int],
    colours: Sequence[int],
    depth: float = 0.07,
    damp: float = 0,
) -> None:
    """Faces an area (left, bottom, right, top) with so many stones a row. Damp greens the lowest."""
    left, bottom, right, top = area
    for row, (low, high) in enumerate(divide(prop, bottom, top, len(counts))):
        shift = (0.2 if row % 2 else -0.2) * (len(set(counts)) == 1)
        for start, end in divide(prop, left, right, counts[row], shift):
            colour = mix(prop.pick(colours), MOSS, prop.between(0.1, 0.6) * damp / (1 + row))
            outline = rectangle(start + 0.015, low + 0.015, end - 0.015, high - 0.015)
            stone = relief(outline, depth, 0.05)
            # Chipping the face's corners, and not its depth, keeps a floor level.
            chips = {it: it + Vec(prop.wobble(0.028), prop.wobble(0.028)) for it in stone[1]}
            prop.solid([[chips.get(it, it) for it in face] for face in stone], colour, vary=0.04)


def ivy(prop: Prop, start: Vec, length: float, count: int, finish: Finish = PLAIN, size: float = 0.3) -> None:
    """Hangs down a wall that faces -Z."""
    for at in range(count):
        root = start + Vec(0.3 * size * math.sin(at * 1.1), -length * at / count)
        tip = root + Vec((-1) ** at * prop.between(0.5, 0.9), -0.7, 0) * size
        with prop.at(root.x, root.y, root.z, pitch=-90):
            blade = leaf(Vec(), Vec(tip.x - root.x, 0.02, tip.y - root.y), size * 0.75)
            prop.solid(blade, mix(LEAF, 0x3C7A40, prop.between(0, 1)), finish)
