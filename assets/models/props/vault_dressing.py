"""What furnishes the vault."""

import math

from masonry import mossy
from maths import Vec
from palette import (
    BARK,
    BRASS,
    COOL_STONES,
    CREAM,
    CRIMSON,
    CYAN,
    DARK_SLATE,
    EMBER,
    GLOW,
    GOLD,
    GROUT,
    IRON,
    LIGHT_SLATE,
    METAL,
    MOSS,
    SLATE,
    TERRACOTTA,
    TIMBER,
    Finish,
    mix,
)
from prop import Prop
from solids import box, circle, crag, crescent, diamond, lathe, leaf, loft, lump, prism, relief, ring, square, tube


def torch(p: Prop) -> None:
    p.solid(relief(diamond(0, 0, 0.17, 0.32), 0.05, 0.025), IRON, METAL)
    p.solid(
        tube([(Vec(0, -0.14, -0.02), 0.035), (Vec(0, -0.1, -0.22), 0.03), (Vec(0, 0.08, -0.38), 0.03)]), IRON, METAL
    )
    p.solid(tube([(Vec(0, 0.12, -0.02), 0.025), (Vec(0, 0.12, -0.38), 0.025)], 4), IRON, METAL)
    with p.at(z=-0.4):
        p.solid(lathe([(0.03, -0.28), (0.055, 0.24)], 6), TIMBER)
        p.solid(lathe([(0.07, 0.07), (0.07, 0.2), (0.14, 0.29), (0.15, 0.37)], 6), BRASS, METAL)
        p.solid(lump(p, Vec(y=0.38), Vec(0.12, 0.07, 0.12)), 0x803010, EMBER)


def brazier(p: Prop) -> None:
    p.shade = (0, 0.6)
    p.solid(lathe([(0.48, 0), (0.48, 0.12), (0.3, 0.22), (0.2, 0.55), (0.28, 0.66)]), SLATE)
    p.solid(lathe([(0.2, 0.64), (0.45, 0.8), (0.52, 0.98)], 12), IRON, METAL)
    p.solid(lathe([(0.56, 0.95), (0.56, 1.04), (0.46, 1.04), (0.46, 0.95)], 12, loop=True), BRASS, METAL)
    p.solid(lathe([(0.46, 0.98), (0, 1.08)]), 0x803010, EMBER)
    for at in p.around(6):
        p.solid(lump(p, Vec(0, 1.06, 0.18 + at % 2 * 0.13), Vec(0.12, 0.1, 0.11), 4), 0x35201C)
    for _ in p.around(4):
        p.solid(tube([(Vec(0, 0.5, 0.2), 0.04), (Vec(0, 0.75, 0.47), 0.05), (Vec(0, 1.15, 0.54), 0)], 4), BRASS, METAL)


def urn(p: Prop) -> None:
    p.shade = (0, 0.5)

    def glaze(centre: Vec, _: Vec) -> int:
        if centre.y > 0.9 and math.hypot(centre.x, centre.z) < 0.17 and centre.y < 1.03:
            return 0x40261F if math.hypot(centre.x, centre.z) < 0.155 else TERRACOTTA
        return mix(CREAM, TERRACOTTA, 0.25) if 0.56 < centre.y < 0.66 else TERRACOTTA

    body = [(0.2, 0), (0.17, 0.07), (0.31, 0.35), (0.35, 0.56), (0.35, 0.66), (0.28, 0.82), (0.17, 0.92)]
    p.solid(lathe([*body, (0.18, 1), (0.25, 1.06), (0.22, 1.1), (0.16, 1.08), (0.12, 0.92)], 10), glaze)
    for _ in p.around(2):
        p.solid(tube([(Vec(0.17, 0.99), 0.03), (Vec(0.32, 0.97), 0.035), (Vec(0.3, 0.74), 0.03)], 4), TERRACOTTA)


def rubble(p: Prop) -> None:
    p.shade = (0, 0.3)
    p.solid(crag(p, [(0.95, 0), (0.5, 0.16), (0, 0.28)], 8, 0.15, 0.04), mix(DARK_SLATE, MOSS, 0.2), vary=0.15)
    for at in p.around(5):
        with p.at(0, 0.26 - at * 0.03, 0.15 + at * 0.12, p.wobble(90), p.wobble(20), p.wobble(15)):
            p.solid(box(Vec(), Vec(0.55, 0.25, 0.36), 0.04), TERRACOTTA if at == 3 else p.pick(COOL_STONES))
    for _ in p.around(7):
        p.solid(lump(p, Vec(0, 0.08, p.between(0.65, 0.9)), Vec(0.17, 0.12, 0.14), 4), p.pick(COOL_STONES))
    p.fit(Vec(-1, -0.02, -1), Vec(1, 0.5, 1))


def roots(p: Prop) -> None:
    for at, length in enumerate((1.2, 2, 1.5, 2.5, 1.1, 2.1, 1.4)):
        x, z, phase = (at - 3) * 0.2, p.wobble(0.18), p.wobble(3)
        path = [
            (
                Vec(x + 0.1 * math.sin(phase + row * 1.5), -length * row / 5, z + p.wobble(0.06)),
                (0.03 + length * 0.035) * (1 - row / 5),
            )
            for row in range(6)
        ]
        p.solid(tube(path, 4), mix(BARK, 0xA07850, p.between(0, 1)))
        fork = path[2][0]
        p.solid(
            tube([(fork, 0.035), (fork + Vec(0.16 * (-1) ** at, -0.2), 0.025), (fork + Vec(0.1, -0.6), 0)], 3), BARK
        )
        p.solid(leaf(path[1][0], path[1][0] + Vec(p.wobble(0.2), -0.2, 0.22 * (-1) ** at), 0.16), MOSS)


def crystals(p: Prop) -> None:
    # Dimmer than the puzzles' glow, so that the facets show.
    glass = Finish("glow", 0.2, emission=0x249CBE)
    p.solid(crag(p, [(0.56, 0), (0.42, 0.16), (0, 0.25)], 7, 0.1), DARK_SLATE)
    for at in p.around(7):
        length = p.between(0.5, 0.95) if at else 1.46
        radius = 0.06 + length * 0.09
        with p.at(0, 0.05, 0.22 * (at > 0), pitch=p.between(16, 32) if at else 4):
            shard = lathe([(radius * 0.7, 0), (radius, length * 0.76), (0, length)], 5)
            p.solid(shard, mossy(0x48A8D8, 0xC8F6FF, 0.25), glass, 0.35)


def statue(p: Prop) -> None:
    p.shade = (0, 1.6)
    p.solid(square([(0.9, 0), (0.9, 0.2), (0.76, 0.3), (0.76, 0.68), (0.84, 0.75), (0.84, 0.86)]), SLATE)
    for _ in p.around(4):
        with p.at(0, 0.49, -0.76):
            p.solid(relief(diamond(0, 0, 0.3, 0.14), 0.03, 0.02), TERRACOTTA)
    robe = [
        [Vec(it.x * (1 - fold * (at % 2)), y, it.z * 0.8 * (1 - fold * (at % 2))) for at, it in enumerate(points)]
        for radius, y, fold in ((0.74, 0.85, 0.2), (0.56, 1.35, 0.18), (0.38, 2.1, 0.08), (0.44, 2.6, 0))
        for points in [ring(radius, y, 16)]
    ]
    p.solid(loft(robe), LIGHT_SLATE)
    p.solid(lathe([(0.41, 2.02), (0.4, 2.14)], 10), TERRACOTTA)
    p.solid(lathe([(0.55, 2.42), (0.48, 2.68), (0.2, 2.86)], 10), SLATE)
    cowl = [(0, 0.42), (0.26, 0.17), (0.31, -0.12), (0.14, -0.3), (-0.14, -0.3), (-0.31, -0.12), (-0.26, 0.17)]
    layers = ((0.6, 0.3), (1.05, 0), (1, -0.32), (0.78, -0.33), (0.6, -0.12))
    with p.at(y=3, pitch=8):
        hood = [[Vec(x * scale, y * scale, z) for x, y in cowl] for scale, z in layers]
        p.solid(loft([[Vec(0, -0.1, 0.52)], *hood]), LIGHT_SLATE)
        p.solid(prism([(x * 0.72, y * 0.72) for x, y in cowl], -0.22, -0.1), mix(GROUT, 0, 0.5))
        for side in (-1, 1):
            p.solid(prism(circle(0.035, 6, side * 0.085), -0.23, -0.2), CYAN, GLOW)
    for side in (-1, 1):
        hand = Vec(side * 0.33, 3.5, -0.32)
        sleeve = [(Vec(side * 0.34, 2.55), 0.17), (Vec(side * 0.66, 2.85, -0.2), 0.17)]
        p.solid(tube([*sleeve, (Vec(side * 0.53, 3.25, -0.3), 0.19)], 6), LIGHT_SLATE)
        p.solid(
            tube([(Vec(side * 0.54, 3.2, -0.3), 0.07), (hand, 0.08), (hand + Vec(-side * 0.08, 0.08), 0.04)]), SLATE
        )
    with p.at(0, 3.87, -0.32, roll=90):
        p.solid(crescent(0.445, 0.1, 10), CYAN, GLOW)


def tapestry(p: Prop) -> None:
    p.inlaid = True
    p.solid(tube([(Vec(-0.8, -0.04), 0.04), (Vec(0.8, -0.04), 0.04)], 6), BRASS, METAL)
    xs = (-0.72, -0.64, -0.57, -0.3, 0, 0.3, 0.57, 0.64, 0.72)
    folds = (0.015, 0, -0.01, 0.025, -0.01, 0.025, -0.01, 0, 0.015)
    rings = []
    for y, point in ((-0.05, 0), (-0.3, 0), (-0.38, 0), (-2.95, 0.6), (-3.04, 0.6), (-3.2, 0.6)):
        row = [Vec(x, y + abs(x) * point, z) for x, z in zip(xs, folds, strict=True)]
        rings.append([*row, *(it + Vec(z=0.015) for it in reversed(row))])

    def weave(centre: Vec, _: Vec) -> int:
        banded = -0.38 < centre.y < -0.3 or -3.04 < centre.y - abs(centre.x) * 0.6 < -2.95
        return GOLD if banded or 0.57 < abs(centre.x) < 0.64 else CRIMSON

    # The ends are too folded for one polygon each, so they are closed strip by strip.
    faces = loft(rings)
    ends = [[cap[at], cap[at + 1], cap[-at - 2], cap[-at - 1]] for cap in faces[:2] for at in range(len(xs) - 1)]
    p.solid(ends + faces[2:], weave)
    with p.at(0, -1.25, -0.02, roll=35):
        p.solid(crescent(0.43, 0.02, 10), GOLD)
    for y, size in ((-2, 0.11), (-2.4, 0.07)):
        p.solid(prism(diamond(0, y, size, size * 1.5), -0.025, 0.02), GOLD)


PROPS = (torch, brazier, urn, rubble, roots, crystals, statue, tapestry)
