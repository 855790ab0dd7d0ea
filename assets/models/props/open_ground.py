"""What stands out of doors."""

from functools import partial

from masonry import courses, divide, ivy, mossy
from maths import Vec
from palette import (
    BARK,
    CREAM,
    GOLD,
    GRASS,
    IRON,
    LEAF,
    MORTAR,
    MOSS,
    OCHRE,
    PALE,
    ROCK,
    SAND,
    TIMBER,
    WARM_STONES,
    WOOD,
    WOODS,
    Finish,
    mix,
)
from prop import Prop
from solids import box, crag, crescent, lathe, leaf, loft, lump, prism, ring, square, triangulated, tube


def pine(p: Prop) -> None:
    p.solid(crag(p, [(0.42, 0), (0.24, 0.4), (0.18, 2)], 6, 0.1), BARK)
    for tier in range(5):
        radius, y = 1.55 - tier * 0.24, 1.2 + tier * 1.02
        colour = mix(0x2C6648, 0x5C9C50, tier / 4)
        with p.at(p.wobble(0.05), y, yaw=p.wobble(180), roll=p.wobble(4)):
            hem = [
                it * (0.8 if at % 2 else p.between(0.95, 1.05)) + Vec(y=0.2 * (at % 2))
                for at, it in enumerate(ring(radius, 0, 14))
            ]
            boughs = loft([[Vec(y=0.45)], hem, ring(radius * 0.5, 0.8, 14), [Vec(y=1.75)]])
            p.solid(boughs, mossy(0x1F4A3C, colour, 0), vary=0.12)
    p.fit(Vec(-1.5, 0, -1.5), Vec(1.5, 7, 1.5))


def cliff(p: Prop) -> None:
    p.shade = (0, 4)

    def strata(centre: Vec, normal: Vec, turf: float) -> int:
        if centre.y > turf or normal.y > 0.72:
            return GRASS
        return (ROCK, 0x8E7D7E, 0xAD9788)[int(centre.y / 1.1) % 3]

    stacks = ((0, 0.3, 2.2, 6), (-2.1, 0.2, 1.6, 5.3), (2.1, 0, 1.6, 5.6), (-1, -1.5, 1.2, 2.8), (1.2, 1.6, 1.1, 3.7))
    for x, z, radius, height in stacks:
        with p.at(x, 0, z, yaw=p.wobble(180)):
            lean = Vec(p.wobble(0.06), 0, p.wobble(0.06))
            # Every ring has the same uneven plan, which gives tall faces and ledges where a bed steps back.
            plan = [it * p.between(0.86, 1.1) for it in ring(radius, 0, 6)]
            ledge = p.between(0.35, 0.6)
            beds = ((1.05, 0), (1.15, ledge * 0.7), (0.9, ledge), (0.98, 0.75), (0.84, 0.91), (0.92, 0.95), (0.7, 1))
            sag = [p.wobble(0.09) for _ in plan]
            rings = [
                [
                    it * (scale + p.wobble(0.11 if level < 0.8 else 0.03))
                    + lean * (height * level)
                    + Vec(y=height * (level + dip * (0 < level < 0.8)))
                    for it, dip in zip(plan, sag, strict=True)
                ]
                for scale, level in beds
            ]
            p.solid(triangulated(loft(rings)), partial(strata, turf=height * 0.9), vary=0.08)
    p.fit(Vec(-3.5, 0, -2.5), Vec(3.5, 6, 2.5))


def flowers(p: Prop) -> None:
    for at in p.around(6):
        head = Vec(0, p.between(0.22, 0.42), 0.45 if at % 2 else 0.24)
        root = Vec(0, 0, head.z * 0.6)
        p.solid(tube([(root, 0.03), (head, 0)], 3), GRASS)
        p.solid(leaf(root, Vec(0.25, 0.2, head.z + 0.1), 0.15), LEAF)
        with p.at(0, head.y, head.z, pitch=20):
            colour = (CREAM, 0xFF8F8A, 0xB9A2F2)[at % 3]
            p.solid(loft([[Vec(y=-0.06)], ring(0.135, 0.02, 5)]), colour)
            p.solid(lathe([(0.05, 0.021), (0, 0.06)], 4), GOLD)


def mushrooms(p: Prop) -> None:
    cap = Finish("cap", 0.5, emission=0x1F7088)
    for x, z, s in ((-0.08, 0.05, 1), (0.24, -0.05, 0.66), (-0.26, -0.16, 0.52), (0.05, -0.26, 0.38), (0.1, 0.28, 0.5)):
        with p.at(x, 0, z, roll=-x * 50, pitch=z * 50):
            p.solid(lathe([(0.07 * s, -0.01), (0.04 * s, 0.42 * s)], 5), PALE)
            profile = [(0.23 * s, 0.38 * s), (0.2 * s, 0.47 * s), (0.1 * s, 0.55 * s), (0, 0.57 * s)]
            p.solid(lathe(profile, 7), mossy(0x4E9CC8, 0x9EDCEB), cap)


def fence(p: Prop) -> None:
    p.shade = (0, 0.6)
    for x in (-1.39, 0, 1.39):
        with p.at(x, roll=p.wobble(2)):
            top = 1.1 if x else 1
            p.solid(square([(0.085, 0), (0.095, top - 0.09), (0.04, top)]), TIMBER)
    for y in (0.38, 0.78):
        for x in (-0.75, 0.75):
            with p.at(x, y, roll=p.wobble(3.5)):
                p.solid(box(Vec(), Vec(1.49, 0.17, 0.08), 0.02), p.pick(WOODS))


def ruin_wall(p: Prop) -> None:
    p.shade = (0, 1.8)
    p.solid(box(Vec(0, 1.6), Vec(3.96, 3.2, 1)), MORTAR)
    for _ in p.around(2):
        with p.at(z=-0.5):
            courses(p, (-2, 0, 2, 2.85), (3, 3, 3), WARM_STONES, 0.085, 0.9)
        ivy(p, Vec(p.wobble(1.4), 3.1, -0.6), 1.2, 4, size=0.42)
    for (left, right), top in zip(divide(p, -2, 2, 4), (3.65, 4, 3.25, 3.45), strict=True):
        edge = [(left, 2.85), (right, 2.85), (right, top - 0.03), (right - 0.2, top), (left, max(top - 0.2, 3.2))]
        p.solid(prism(edge, -0.57, 0.57), mossy(p.pick(WARM_STONES)))
    p.solid(lump(p, Vec(0.5, 3.25), Vec(0.55, 0.25, 0.56)), MOSS)


def terrace(p: Prop) -> None:
    p.shade = (0, 2.5)
    p.solid(square([(1.92, 0), (1.92, 3.6)]), MORTAR)
    p.solid(square([(1.92, 3.5), (2, 3.62), (2, 3.96)]), OCHRE)
    for _ in p.around(4):
        with p.at(z=-1.92):
            courses(p, (-1.96, 0, 1.96, 3.52), (2, 3, 2), WARM_STONES, damp=0.6)
    with p.at(y=3.96, pitch=90):
        courses(p, (-2, -2, 2, 2), (3, 3, 3), (SAND, PALE, 0xDFC3A0), 0.04)


def bridge(p: Prop) -> None:
    for near, far in divide(p, 0, 10, 18):
        size = Vec(p.between(2.85, 3), 0.12, far - near - 0.03)
        p.solid(box(Vec(0, -0.06, (near + far) / 2), size), p.pick(WOODS))
    p.solid(box(Vec(0, -0.12, 5), Vec(2.6, 0.08, 10)), 0x4A3020)
    for side in (-1, 1):
        p.solid(box(Vec(side, -0.21, 5), Vec(0.3, 0.18, 10)), TIMBER)
        p.solid(box(Vec(side * 1.36, 0.05, 5), Vec(0.18, 0.14, 10), 0.03), TIMBER)
        for z in (0.3, 3.4, 6.6, 9.7):
            p.solid(box(Vec(side * 1.37, -0.01, z), Vec(0.26, 0.28, 0.2)), IRON)


def sign(p: Prop) -> None:
    p.inlaid = True
    p.shade = (0, 0.7)
    p.solid(square([(0.07, 0), (0.065, 1.53), (0.02, 1.6)]), TIMBER)
    for y, roll, colour in ((1.33, 2, WOOD), (1.05, -2, WOODS[2])):
        with p.at(0, y, -0.09, roll=roll):
            p.solid(box(Vec(), Vec(0.99, 0.28, 0.07), 0.02), colour)
            for row, (left, right) in enumerate(((-0.38, 0.1), (-0.38, -0.05))):
                p.solid(box(Vec((left + right) / 2, 0.05 - row * 0.1, -0.035), Vec(right - left, 0.035, 0.01)), BARK)
    with p.at(0.3, 1.2, -0.13):
        p.solid(crescent(0.14, 0.015), CREAM)
    for _ in p.around(4, 20):
        p.solid(leaf(Vec(0, 0, 0.05), Vec(0, 0.25, 0.26), 0.12), LEAF)


PROPS = (pine, cliff, flowers, mushrooms, fence, ruin_wall, terrace, bridge, sign)
