"""The colours and materials that the props share. Colours are sRGB."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finish:
    """A white material, which the vertices colour."""

    name: str
    roughness: float = 0.88
    metallic: float = 0.0
    emission: int = 0


PLAIN = Finish("plain")
# Only part metal, or it would turn black where there is little to reflect.
METAL = Finish("metal", 0.42, 0.55)
GLOW = Finish("glow", 0.5, emission=0x30D4F8)
EMBER = Finish("ember", emission=0xFF6A1C)

SAND, PALE, OCHRE, MORTAR = 0xD9B88F, 0xE8D5B5, 0xC4935F, 0x77604E
WARM_STONES = (SAND, SAND, PALE, 0xCFA97E, OCHRE)
SLATE, LIGHT_SLATE, DARK_SLATE, GROUT = 0x7F8CA3, 0xA0ABBD, 0x5C6880, 0x363D50
COOL_STONES = (SLATE, SLATE, 0x8C97AB, 0x727F99, 0x7A8E9A)
MARBLE, INDIGO, NIGHT = 0xD8D6E2, 0x3E4290, 0x272A5C
MARBLES = (MARBLE, 0xC9C8DB, 0xBDBED6, 0xDDD6D6)
ROCK, TERRACOTTA, SOIL = 0x9C8A85, 0xBE6540, 0x3E2A22
BRASS, GOLD, VERDIGRIS, IRON = 0xDDA94E, 0xF5C557, 0x3F8C88, 0x4C5062
# Behind a glow, which is lost on pale stone.
ENAMEL = 0x24485C
WOOD, TIMBER, BARK = 0xB97F48, 0x7E4F30, 0x70452E
WOODS = (WOOD, 0xAC7240, 0xC48C52)
MOSS, LEAF, GRASS, TEAL = 0x6B8F45, 0x64A345, 0x4F8A48, 0x35947E
CYAN, CRIMSON, CREAM = 0x2A7C98, 0xA82238, 0xFFF2D9


def mix(first: int, second: int, share: float) -> int:
    share = min(max(share, 0), 1)
    return sum(round((first >> at & 255) * (1 - share) + (second >> at & 255) * share) << at for at in (16, 8, 0))


def linear(colour: int) -> list[float]:
    return [((colour >> at & 255) / 255) ** 2.2 for at in (16, 8, 0)]
