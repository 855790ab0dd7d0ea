"""The arena above the clouds: pale stone, indigo and gold."""

import math
from collections.abc import Iterator
from functools import partial

from maths import Vec
from palette import CYAN, GLOW, GOLD, INDIGO, MARBLE, MARBLES, METAL, NIGHT, Finish, mix
from prop import Prop
from solids import box, circle, crag, crescent, diamond, lathe, loft, moulding, relief, sector, square


def phase(p: Prop, step: int) -> None:
    """One of eight, from new through full."""
    p.solid(relief(circle(0.92, 12), 0.012), INDIGO)
    if step:
        side, edge = (1 if step <= 4 else -1), math.cos(math.pi * step / 4)
        rings = []
        for row in range(1, 6):
            x, y = side * 0.78 * math.sin(math.pi * row / 6), 0.78 * math.cos(math.pi * row / 6)
            rings.append([Vec(x, y, -0.02), Vec(x * edge, y, -0.02), Vec(x * (1 + edge) / 2, y, 0)])
        p.solid(loft([[Vec(0, 0.78, -0.02)], *rings, [Vec(0, -0.78, -0.02)]]), GOLD, METAL, 0)


def arena_floor(p: Prop) -> None:
    p.inlaid = True
    p.solid(lathe([(15.5, -1), (16.05, -0.7), (16.05, -0.03)], 36), NIGHT, vary=0)
    underside = [(15.2, -0.9), (14.2, -2.8), (10.5, -4.8), (7.5, -7.3), (3, -9), (0, -10)]
    p.solid(crag(p, underside, 16, 0.05, 0.6), lambda at, _: mix(0x8C88A8, NIGHT, -at.y / 11), vary=0.15)
    bands = ((4.3, 6.1, 24), (6.1, 7.9, 24), (10.6, 12.6, 36), (12.6, 14.7, 36), (14.7, 16.05, 36))
    with p.at(y=-0.03, pitch=90):
        for inner, outer, count in bands:
            for at in range(count):
                start, end = (math.tau * (at + it) / count for it in (0.5, 1.5))
                colour = mix(INDIGO, MARBLE, 0.1 + at % 2 * 0.15) if outer > 16 else p.pick(MARBLES)
                outline = sector(inner + 0.025, outer - 0.025, start + 0.025 / inner, end - 0.025 / inner)
                p.solid(relief(outline, 0.03, 0.04), colour)
        p.solid(relief(circle(4.15, 24), 0.02), GOLD, METAL)
        p.solid(relief(circle(3.95, 24), 0.026), INDIGO)
        with p.at(z=-0.028, roll=30):
            p.solid(crescent(3.1, 0.004, 16), GOLD, METAL, 0.02)
        for step in range(8):
            with p.at(roll=45 * step), p.at(y=9.2):
                phase(p, step)
            with p.at(roll=45 * step + 22.5):
                p.solid(loft([[Vec(x, y) for x, y in diamond(0, 9.2, 0.25, 0.55)], [Vec(0, 9.2, -0.03)]]), GOLD, METAL)


def parapet(p: Prop) -> None:
    p.shade = (0, 0.7)
    p.solid(moulding([(0.4, 0), (0.4, 0.2), (0.3, 0.28)], -1.8, 1.8), MARBLES[2])
    p.solid(moulding([(0.28, 0.82), (0.37, 0.9), (0.37, 1), (0.28, 1.06)], -1.8, 1.8), MARBLE)
    p.solid(box(Vec(0, 0.55), Vec(3.4, 0.6, 0.44)), INDIGO)
    for _ in p.around(2):
        p.solid(box(Vec(1.82, 0.55), Vec(0.5, 1.1, 0.82), 0.05), MARBLES[1])
        p.solid(box(Vec(1.82, 1.19), Vec(0.56, 0.22, 0.9), 0.07), MARBLE)
        with p.at(0, 0.55, -0.22, roll=90):
            p.solid(crescent(0.22, 0.04, 6), GOLD, METAL)
        for x in (-1, 1):
            p.solid(box(Vec(x * 0.55, 0.55, -0.24), Vec(0.2, 0.6, 0.1)), MARBLES[1])
            with p.at(x * 1.1, 0.55, -0.22):
                p.solid(relief(diamond(0, 0, 0.1, 0.15), 0.03, 0.03), GOLD, METAL)


def obelisk(p: Prop) -> None:
    p.inlaid = True
    p.shade = (0, 2)
    p.solid(square([(0.8, 0), (0.8, 0.3), (0.7, 0.38), (0.7, 0.8), (0.62, 0.9)]), MARBLES[2])
    p.solid(square([(0.62, 0.88), (0.62, 1.04)]), GOLD, METAL)
    p.solid(square([(0.57, 1), (0.39, 6.1)]), MARBLE)
    p.solid(square([(0.44, 6.05), (0.44, 6.2), (0, 7)]), GOLD, METAL)
    runes = (
        ((0, 0, 0, 0.5), (0.07, 0.1, 50, 0.24)),
        ((-0.07, 0, -20, 0.45), (0.07, 0, 20, 0.45)),
        ((0, 0, 35, 0.45), (0, 0, -35, 0.45)),
        ((0, -0.03, 0, 0.42), (0, 0.16, 90, 0.3)),
    )
    for side in p.around(4):
        with p.at(0, 1, -0.57, pitch=2.02):
            p.solid(relief([(-0.36, 0.3), (0.36, 0.3), (0.24, 4.8), (-0.24, 4.8)], 0.02), NIGHT)
            for row in range(4):
                for x, y, roll, length in runes[(row + side) % 4]:
                    with p.at(x, 0.85 + row * 0.85 + y, -0.02, roll=roll):
                        p.solid(relief(diamond(0, 0, 0.05, length * 0.6), 0.02), CYAN, GLOW)
            with p.at(0, 4.3, -0.025, roll=90):
                p.solid(crescent(0.19, 0.02, 6), CYAN, GLOW)


def in_turn(colours: Iterator[int], _centre: Vec, _normal: Vec) -> int:
    return next(colours)


def moon(p: Prop) -> None:
    p.inlaid = True
    light = Finish("glow", 1, emission=0x8490AC)
    faces = crag(p, [(0, -1), (0.894, -0.447), (0.894, 0.447), (0, 1)], 5, 0)
    for _ in range(2):
        split = []
        for a, b, c in faces:
            ab, bc, ca = (a + b).unit(), (b + c).unit(), (c + a).unit()
            split += [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        faces = split

    def seas(centre: Vec, _: Vec) -> int:
        return mix(0xE6E8F0, 0x8C96BC, math.sin(centre.x * 4 + 1) * math.sin(centre.y * 3 + centre.z * 4) * 1.4)

    p.solid([[it * 0.965 for it in face] for face in faces], seas, light)
    for at in range(11):
        radius = (0.29, 0.14, 0.22, 0.17)[at % 4]
        with p.at(yaw=at * 137.5, pitch=math.degrees(math.acos(1 - (2 * at + 1) / 11))):
            # Radii, and distances from the moon's centre.
            profile = ((radius * 1.35, 0.94), (radius, 1), (radius * 0.78, 0.972), (0, 0.975))
            crater = lathe([(it, math.sqrt(far**2 - it**2)) for it, far in profile], 9)
            # The base and outer slope, the inner slope, then the floor.
            colours = iter([0xF4F6FF] * 10 + [0x4A5480] * 9 + [0x7882AC] * 9)
            p.solid(crater, partial(in_turn, colours), light)


PROPS = (arena_floor, parapet, obelisk, moon)
