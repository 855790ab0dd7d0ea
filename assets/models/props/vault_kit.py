"""The buried vault's floors, walls and ceilings, on a grid of 4 m."""

from masonry import courses
from maths import Vec
from palette import COOL_STONES, DARK_SLATE, GROUT, LIGHT_SLATE, MOSS, SLATE, TERRACOTTA, mix
from prop import Prop
from solids import box, crescent, diamond, lathe, moulding, prism, rectangle, relief, square

FACE = 0.38
BRICKS = (*COOL_STONES, *COOL_STONES, 0x8E8890)


def plinth(p: Prop, left: float, right: float) -> None:
    p.solid(moulding([(0.5, 0), (0.5, 0.42), (FACE, 0.58)], left, right), DARK_SLATE)


def cornice(p: Prop) -> None:
    p.solid(moulding([(0.43, 4.3), (0.43, 4.56)], -2, 2), mix(TERRACOTTA, SLATE, 0.2))
    p.solid(moulding([(0.42, 4.56), (0.5, 4.72), (0.5, 5)], -2, 2), LIGHT_SLATE)


def facing(p: Prop) -> None:
    with p.at(z=-FACE):
        courses(p, (-2, 0.55, 2, 4.3), (3,) * 5, BRICKS, damp=0.7)


def vault_floor(p: Prop) -> None:
    p.solid(square([(2, -0.4), (2, -0.035)]), mix(GROUT, MOSS, 0.15))
    with p.at(y=-0.035, pitch=90):
        courses(p, (-2, -2, 2, 2), (3, 4, 3, 4), BRICKS, 0.035, 0.2)


def vault_wall(p: Prop) -> None:
    p.solid(moulding([(FACE, 0.4), (FACE, 4.3)], -2, 2), GROUT)
    plinth(p, -2, 2)
    cornice(p)
    for _ in p.around(2):
        facing(p)


def vault_niche(p: Prop) -> None:
    p.solid(box(Vec(0, 2.35, 0.22), Vec(4, 3.9, 0.32)), GROUT)
    plinth(p, -2, 2)
    cornice(p)
    with p.at(yaw=180):
        facing(p)
    p.solid(box(Vec(0, 0.72, -0.2), Vec(2.2, 0.36, 0.56)), LIGHT_SLATE)
    p.solid(prism(rectangle(-0.9, 0.9, 0.9, 3.9), 0.04, 0.07), mix(TERRACOTTA, GROUT, 0.45))
    for side in (-1, 1):
        p.solid(box(Vec(side * 1.45, 2.35, -0.16), Vec(1.1, 3.9, 0.44)), GROUT)
        with p.at(side * 1.55, z=-FACE):
            courses(p, (-0.45, 0.55, 0.45, 4.3), (1,) * 5, BRICKS, damp=0.7)
        for outline, front, colour in (
            ([(0, 4.3), (0, 3.9), (0.9, 2.9), (1.1, 2.9), (1.1, 4.3)], -0.41, SLATE),
            (rectangle(0.8, 0.9, 1.1, 2.7), -0.48, LIGHT_SLATE),
            ([(0.8, 2.72), (1.1, 2.72), (0.82, 3.5), (0.58, 3.3)], -0.49, LIGHT_SLATE),
            ([(0.57, 3.32), (0.81, 3.52), (0, 4.15), (0, 3.78)], -0.48, LIGHT_SLATE),
        ):
            p.solid(prism([(side * x, y) for x, y in outline], front, 0.06), colour)
    with p.at(0, 2.5, 0.03, roll=90):
        p.solid(crescent(0.42, 0.07, 7), LIGHT_SLATE)


def vault_door(p: Prop) -> None:
    cornice(p)
    p.solid(moulding([(FACE, 3.62), (FACE, 4.3)], -2, 2), GROUT)
    for side in (-1, 1):
        plinth(p, side * 1.4, side * 2)
        p.solid(moulding([(FACE, 0.4), (FACE, 3.62)], side * 1.45, side * 2), GROUT)
        for row in range(4):
            stone = box(Vec(side * 1.7, 0.885 + row * 0.775), Vec(0.6, 0.775, 0.96 - row % 2 * 0.06), 0.05)
            p.solid(stone, SLATE if row % 2 else LIGHT_SLATE)
        for outline in (
            [(0.3, 3.6), (1.05, 3.6), (1.25, 4.29), (0.45, 4.29)],
            [(1.09, 3.6), (1.995, 3.6), (1.995, 4.29), (1.29, 4.29)],
        ):
            p.solid(prism([(side * x, y) for x, y in outline], -0.46, 0.46), p.pick(COOL_STONES))
    p.solid(prism([(-0.27, 3.6), (0.27, 3.6), (0.46, 4.5), (-0.46, 4.5)], -0.48, 0.48), LIGHT_SLATE)
    for _ in p.around(2):
        with p.at(0, 4.05, -0.48):
            p.solid(relief(diamond(0, 0, 0.17, 0.27), 0.02, 0.02), TERRACOTTA)


def vault_ceiling(p: Prop) -> None:
    p.solid(square([(2, 0.3), (2, 0.5)]), DARK_SLATE)
    for at in p.around(4):
        # Crossing beams differ in depth, so that no two undersides share a plane.
        low = at % 2 * 0.03
        with p.at(yaw=90):
            p.solid(prism([(1.8, low), (2, low), (2, 0.3), (1.7, 0.3)], -1.999, 1.999), SLATE)
        if at < 2:
            p.solid(moulding([(0.1, 0.1 + low), (0.17, 0.3)], -1.8, 1.8), SLATE)
        with p.at(y=0.3, pitch=-90):
            p.solid(relief(rectangle(0.35, 0.35, 1.55, 1.55), 0.06, 0.1), p.pick(COOL_STONES))
    p.solid(lathe([(0.2, 0.02), (0.4, 0.12), (0.4, 0.3)]), TERRACOTTA)


def column(p: Prop) -> None:
    p.shade = (0, 1.5)
    p.solid(square([(0.55, 0), (0.55, 0.35), (0.49, 0.42)]), DARK_SLATE)
    p.solid(lathe([(0.52, 0.4), (0.52, 0.55), (0.42, 0.68)]), LIGHT_SLATE)
    for drum in range(3):
        low, radius = 0.66 + drum * 1.18, 0.44 - drum * 0.015
        profile = [(radius - 0.04, low), (radius, low + 0.05), (radius - 0.01, low + 1.13), (radius - 0.05, low + 1.18)]
        p.solid(lathe(profile), p.pick(COOL_STONES), vary=0.1)
    p.solid(lathe([(0.44, 4.16), (0.44, 4.36)]), TERRACOTTA)
    p.solid(lathe([(0.39, 4.35), (0.56, 4.7)]), LIGHT_SLATE)
    p.solid(square([(0.5, 4.68), (0.55, 4.75), (0.55, 5)]), SLATE)


PROPS = (vault_floor, vault_wall, vault_niche, vault_door, vault_ceiling, column)
