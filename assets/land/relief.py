"""Noise, and the shapes of the ground. Places are in metres, as the levels have them."""

import math
from functools import cache
from itertools import pairwise
from random import Random

# The Downs are a ridge in the clouds. Their terrain is this wide and long, and lies between these heights.
SIDE, BOTTOM, TOP = 168, -34, 10
# Its half width at each Z. The necks are where gates stand.
WIDTHS = (
    (78, -8), (71, 6), (62, 14), (52, 20), (43, 13), (36, 11), (31, 6), (26, 13), (18, 17), (10, 10), (6, 8),
    (2, 11), (-5, 17), (-12, 11), (-24, 9), (-36, 18), (-45, 12), (-50, 6), (-56, 9), (-64, 9), (-74, -8),
)  # fmt: skip
# X, Z, radius and height.
KNOLLS = ((-14, 54, 9, 2.8), (15, 50, 7, 1.8), (-13, 18, 6, 1.6), (13, -4, 6, 1.3), (-15, -36, 6, 1.5), (15, -37, 6, 2))
STEP_Z, STEP_HEIGHT = 6, 4
RAVINE_Z, RAVINE_HALF_WIDTH = -18, 3.8


def smooth(low: float, high: float, value: float) -> float:
    share = min(max((value - low) / (high - low), 0), 1)
    return share * share * (3 - 2 * share)


@cache
def lattice(x: int, y: int) -> float:
    return Random(x * 7919 + y * 104729).random()


def noise(x: float, y: float) -> float:
    """From 0 to 1, with features about 1 across."""
    left, top = math.floor(x), math.floor(y)
    across, down = smooth(0, 1, x - left), smooth(0, 1, y - top)
    near, far = (lattice(left, row) * (1 - across) + lattice(left + 1, row) * across for row in (top, top + 1))
    return near * (1 - down) + far * down


def half_width(z: float) -> float:
    for (near, wide), (far, next_wide) in pairwise(WIDTHS):
        if z >= far:
            return wide + (next_wide - wide) * smooth(-near, -far, -z)
    return WIDTHS[-1][1]


def path_x(z: float) -> float:
    """The path winds through the first meadow, and then runs straight from gate to gate."""
    return 3 * math.sin((z - 44) / 3.5) * smooth(43, 48, z) * smooth(-67, -62, -z)


def downs(x: float, z: float) -> float:
    level = STEP_HEIGHT * smooth(-STEP_Z - 1, -STEP_Z + 1, -z)
    for knoll_x, knoll_z, radius, height in KNOLLS:
        level += height * smooth(-radius, 0, -math.hypot(x - knoll_x, z - knoll_z))
    beyond = abs(x) - half_width(z) - 1.5 * noise(z / 3, 9 + math.copysign(5, x))
    cliff = max(beyond, 0) * (2.4 + 1.6 * noise(x / 4, z / 4)) * smooth(0, 1.5, beyond)
    ravine = 9 * max(RAVINE_HALF_WIDTH - abs(z - RAVINE_Z), 0)
    return max(level - cliff - ravine, BOTTOM)


def peaks(x: float, y: float) -> float:
    """From 0 to 1 over a square of 1: a ring of mountains, with room for a level in the middle."""
    ridges: float = (
        sum((1 - abs(2 * noise(x * 9 * 2**it + 31, y * 9 * 2**it) - 1)) ** 2 / 2**it for it in range(3)) / 1.75
    )
    out = math.hypot(x - 0.5, y - 0.5)
    return (0.15 + 0.85 * ridges) * smooth(0.17, 0.34, out) * smooth(-0.56, -0.44, -out)
