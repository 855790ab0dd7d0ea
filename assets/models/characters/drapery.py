"""What hangs and sways: the gardener's cape, a banner, a tuft of grass and a reed."""

import math
from collections.abc import Callable

from maths import Vec, euler
from rig import Skeleton
from shapes import Material, Mesh, Part, Surface

CAPE = Material("cape", 0xFFFFFF, 0.85, two_sided=True)
LINEN = Material("linen", 0xE9B949, 0.9, two_sided=True)
GRASS = Material("grass", 0xFFFFFF, 0.8, two_sided=True)
STALK, VELVET = Material("stalk", 0x7FA34A), Material("velvet", 0x6B4226, 0.9)
# Linear.
WINE, GOLD = Vec(0.52, 0.035, 0.06), Vec(0.9, 0.55, 0.1)
ROOT_GREEN, TIP_GREEN = Vec(0.07, 0.2, 0.06), Vec(0.42, 0.62, 0.16)

# Takes shares across and down a sheet.
Field = Callable[[float, float], Vec]


def add_sheet(surface: Surface, columns: int, rows: int, place: Field, colour: Field | None = None) -> Surface:
    first = len(surface.positions)
    shares = [(column / columns, row / rows) for row in range(rows + 1) for column in range(columns + 1)]
    surface.positions += [place(*share) for share in shares]
    surface.colours += [colour(*share) for share in shares] if colour else []
    for row in range(rows):
        for column in range(columns):
            a = first + row * (columns + 1) + column
            b, c, d = a + columns + 1, a + columns + 2, a + 1
            # Diagonals that all went one way would have it hang askew.
            surface.triangles += [(a, b, c), (a, c, d)] if (row + column) % 2 else [(a, b, d), (b, c, d)]
    return surface


def cape_point(across: float, down: float, pleats: float = 0) -> Vec:
    """From the gardener's chest joint."""
    angle = (across - 0.5) * (2.3 - 0.4 * down)
    radius = 0.125 + 0.1 * min(down / 0.2, 1) ** 0.6 + 0.09 * down + pleats * down * math.cos(across * math.tau * 4)
    return Vec(radius * math.sin(angle), 0.14 - 0.68 * down, radius * math.cos(angle))


def cape() -> list[Part]:
    """The coarse part is simulated, and its red says how free it is. The fine one is drawn."""
    coarse = add_sheet(Surface(), 6, 8, cape_point, lambda _, down: Vec(min(down * 1.3, 1), 0, 0))
    fine = add_sheet(
        Surface(), 24, 24, lambda a, d: cape_point(a, d, 0.016), lambda _, down: GOLD if down > 0.9 else WINE
    )
    return [Part("coarse", CAPE, coarse), Part("fine", CAPE, fine)]


def banner() -> list[Part]:
    def point(across: float, down: float) -> Vec:
        return Vec(1.5 * across, -0.4 + (0.4 - 0.8 * down) * (1 - 0.55 * across), 0)

    return [Part("banner", LINEN, add_sheet(Surface(), 12, 6, point))]


def grass() -> list[Part]:
    surface = Surface()
    for blade in range(70):
        # By the golden angle, which spreads them evenly.
        turn, spread = euler(yaw=blade * 2.39996), math.sqrt((blade + 0.5) / 70)
        height, foot = 0.75 - 0.25 * spread - 0.12 * (blade * 0.618 % 1), turn.apply(Vec(0, 0, 0.55 * spread))

        def point(across: float, down: float, foot: Vec = foot, blade: int = blade, height: float = height) -> Vec:
            up = 1 - down
            own = Vec((across - 0.5) * 0.055 * (1 - 0.9 * up**2), height * up, 0.16 * up**2)
            return foot + euler(yaw=blade * 2.39996 + math.sin(blade * 7)).apply(own)

        add_sheet(surface, 1, 3, point, lambda _, down: ROOT_GREEN * down + TIP_GREEN * (1 - down))
    return [Part("grass", GRASS, surface)]


REED_FEET = (Vec(0, 0, 0), Vec(0.2, 0, 0.12), Vec(-0.16, 0, 0.18), Vec(0.05, 0, -0.2))
REED: Skeleton = {"root": (None, Vec())}
for stalk, foot in enumerate(REED_FEET):
    for level in range(3):
        above = f"stalk_{stalk}_{level - 1}" if level else "root"
        REED[f"stalk_{stalk}_{level}"] = (above, foot * (1 + 0.25 * level) + Vec(0, (0.4 - 0.03 * stalk) * level, 0))


def reed() -> Mesh:
    mesh = Mesh()
    for stalk in range(len(REED_FEET)):
        joints = [f"stalk_{stalk}_{level}" for level in range(3)]
        low, middle, high = (REED[joint][1] for joint in joints)
        rise = high - middle
        path = [
            (low, 0.016, {joints[0]: 1.0}),
            (middle, 0.014, {joints[0]: 0.5, joints[1]: 0.5}),
            (high, 0.011, {joints[1]: 0.5, joints[2]: 0.5}),
            (high + rise * 1.25, 0.005, {joints[2]: 1.0}),
        ]
        mesh.tube(STALK, path, 5)
        mesh.tube(VELVET, [(high + rise * share, 0.034, {joints[2]: 1.0}) for share in (0.5, 1)], 7)
    return mesh
