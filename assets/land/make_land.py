"""Writes the ground's pictures: `python3 -B make_land.py [FOLDER]`, by default into this folder."""

import math
import struct
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

import relief
from relief import BOTTOM, SIDE, TOP, noise, smooth

# For each count of channels, PNG's colour type and the bits of a channel.
FORMATS = {1: (0, 16), 3: (2, 8), 4: (6, 8)}
Paint = Callable[[float, float], tuple[float, ...]]


def write_picture(path: Path, side: int, paint: Paint) -> None:
    """`paint` takes a place from 0 to 1, and gives channels from 0 to 1."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    (colour_type, bits), rows = FORMATS[len(paint(0, 0))], bytearray()
    for y in range(side):
        values = (value for x in range(side) for value in paint(x / (side - 1), y / (side - 1)))
        rows += b"\0" + b"".join(round(value * (2**bits - 1)).to_bytes(bits // 8, "big") for value in values)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, bits, colour_type, 0, 0, 0))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))


def downs_height(across: float, down: float) -> tuple[float, ...]:
    return ((relief.downs((across - 0.5) * SIDE, (down - 0.5) * SIDE) - BOTTOM) / (TOP - BOTTOM),)


def downs_cover(across: float, down: float) -> tuple[float, ...]:
    """Where the terrain's later layers may lie: sunny grass, the path, and rock."""
    x, z = (across - 0.5) * SIDE, (down - 0.5) * SIDE
    sunny = smooth(0.4, 0.62, 0.75 * noise(x / 6, z / 6) + 0.25 * noise(x / 1.5, z / 1.5))
    path = smooth(-1.75, -1.35, -abs(x - relief.path_x(z)) + 0.8 * noise(x / 0.9, z / 0.9) - 0.5)
    return round(sunny * 16) / 16, path * smooth(-70, -68, -z), 1


def blot(across: float, down: float) -> tuple[float, ...]:
    reach = math.hypot(across - 0.5, down - 0.5) + 0.16 * noise(across * 4, down * 4)
    return 1, 1, 1, smooth(-0.5, -0.42, -reach)


def cracks(across: float, down: float) -> tuple[float, ...]:
    out, angle = math.hypot(across - 0.5, down - 0.5), math.atan2(down - 0.5, across - 0.5)
    rays = (angle / math.tau + 0.05 * noise(across * 14, down * 14)) * 9
    aside = abs(rays % 1 - 0.5) * out * math.tau / 9
    length = 0.3 + 0.19 * relief.lattice(math.floor(rays) % 9, 0)
    crack = smooth(-0.004, 0.004, 0.035 * (length - out) / length - aside) * (out < length)
    return 1, 1, 1, max(crack, 0.55 * smooth(-0.3, -0.05, -out))


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent
    write_picture(folder / "downs.png", 193, downs_height)
    write_picture(folder / "downs_cover.png", 512, downs_cover)
    write_picture(folder / "peaks.png", 129, lambda x, y: (relief.peaks(x, y),))
    write_picture(folder / "blot.png", 128, blot)
    write_picture(folder / "cracks.png", 256, cracks)


if __name__ == "__main__":
    main()
