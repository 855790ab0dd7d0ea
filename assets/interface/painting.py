"""Paints shapes given by signed distance (in texels, negative inside), and writes them as PNG."""

import math
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

Point = tuple[float, float]
# Both are sRGB, from 0 to 1. A texel's alpha is straight, not premultiplied.
Colour = tuple[float, float, float]
Texel = tuple[Colour, float]


def clamp(value: float) -> float:
    return min(max(value, 0), 1)


def blend(start: Colour, end: Colour, part: float) -> Colour:
    red, green, blue = (a + (b - a) * clamp(part) for a, b in zip(start, end, strict=True))
    return red, green, blue


def coverage(distance: float) -> float:
    return clamp(0.5 - distance)


def over(below: Texel, colour: Colour, alpha: float) -> Texel:
    """A clear texel keeps the colour it had, so that filtering draws no dark fringe."""
    total = alpha + below[1] * (1 - alpha)
    return (blend(below[0], colour, alpha / total), total) if total > 0 else below


def disc(point: Point, centre: Point, radius: float) -> float:
    return math.dist(point, centre) - radius


def crescent(point: Point, centre: Point, radius: float, bite_centre: Point, bite_radius: float) -> float:
    """Exact beyond the horns too, where a plain difference of discs would give outlines and glows long spikes."""
    along, across = beside(point, centre, bite_centre)
    gap = math.dist(centre, bite_centre)
    horn_along = (radius**2 - bite_radius**2 + gap**2) / (2 * gap)
    horn_across = math.sqrt(radius**2 - horn_along**2)
    if along * horn_across - across * horn_along > gap * max(horn_across - across, 0):
        return math.dist((along, across), (horn_along, horn_across))
    return max(disc(point, centre, radius), -disc(point, bite_centre, bite_radius))


def leaf(point: Point, stem: Point, tip: Point, width: float) -> float:
    """Two arcs that meet at the stem and the tip."""
    along, across = beside(point, stem, tip)
    half = math.dist(stem, tip) / 2
    along = abs(along - half)
    setback = half**2 / width - width / 4
    if (along - half) * setback > across * half:
        return math.hypot(along - half, across)
    return disc((along, across), (0, -setback), setback + width / 2)


def beside(point: Point, start: Point, end: Point) -> Point:
    """How far the point is along the line from `start` to `end`, and how far from it."""
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = point[0] - start[0], point[1] - start[1]
    return x * dx + y * dy, abs(x * dy - y * dx)


def write_png(path: Path, size: int, paint: Callable[[Point], Texel]) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = bytearray()
    for y in range(size):
        rows.append(0)  # This row is not filtered.
        for x in range(size):
            colour, alpha = paint((x + 0.5, y + 0.5))
            rows.extend(round(255 * value) for value in (*colour, alpha))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", size, size, 8, 6, 0, 0, 0))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))
