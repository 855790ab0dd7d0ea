"""The moonseed as its model shows it: a gold crescent round a green sprout, in the blue light of its prefab."""

import math

from painting import Point, Texel, blend, clamp, coverage, crescent, disc, leaf, over

SIZE = 128

LIGHT = (0.6, 0.85, 1.0)
CREAM = (1.0, 0.98, 0.86)
GOLD = (1.0, 0.79, 0.36)
MINT = (0.8, 1.0, 0.9)
GREEN = (0.24, 0.8, 0.6)
OUTLINE = (0.1, 0.2, 0.36)


def moon(point: Point) -> float:
    return crescent(point, (64, 64), 47, (80, 53), 38) - 0.8


def sprout(point: Point) -> float:
    # Plumper than the model's, or it would vanish at 32 px.
    x, y = point[0] - 78, point[1]
    bulb = disc((x, y), (0, 67), 12.5)
    neck = leaf((x, y), (0, 78), (0, 47), 17)
    leaves = min(leaf((x, y), (0, 49), (-16, 37), 8), leaf((x, y), (0, 49), (20, 33), 10))
    # Rounding the join makes a drop of the bulb and its neck.
    drop = min(bulb, neck) - 1.2 * clamp(1 - abs(bulb - neck) / 5) ** 2
    return min(drop, leaves) - 0.6


def sparkle(point: Point, centre: Point, radius: float) -> float:
    x, y = abs(point[0] - centre[0]), abs(point[1] - centre[1])
    return max(-disc((x, y), (radius, radius), radius + 0.4), max(x, y) - radius)


def paint(point: Point) -> Texel:
    to_moon, to_sprout = moon(point), sprout(point)
    # The glow must be gone by the picture's edge, or the icon would show its square.
    reach = clamp((63 - math.dist(point, (64, 64))) / 10)
    glow = 1 - (1 - 0.85 * clamp(1 - to_moon / 18) ** 2) * (1 - 0.6 * clamp(1 - to_sprout / 18) ** 2)
    texel = LIGHT, glow * reach
    # A dark edge holds the shape against a bright sky.
    texel = over(texel, OUTLINE, 0.6 * coverage((min(to_moon, to_sprout) - 1.6) / 1.5))
    face = blend(CREAM, GOLD, (point[1] - 30) / 85)
    texel = over(texel, blend(face, CREAM, 0.7 * clamp(1 + to_moon / 4) ** 2), coverage(to_moon))
    texel = over(texel, blend(MINT, GREEN, math.dist(point, (73, 61)) / 24), coverage(to_sprout))
    return over(texel, (0.92, 0.97, 1.0), coverage(sparkle(point, (106, 55), 10)))
