"""Writes wasp.vox beside this file. MagicaVoxel's Z is up, and the wasp looks along its -Y."""

import struct
from pathlib import Path

SIZE = (9, 10, 5)
YELLOW, BLACK, WING, EYE = 1, 2, 3, 4
PALETTE = [(245, 190, 30), (35, 28, 24), (215, 235, 250), (190, 40, 30)]


def voxels() -> dict[tuple[int, int, int], int]:
    cells = {(x, y, z): BLACK if y % 2 else YELLOW for x in (3, 4, 5) for y in range(3, 9) for z in (0, 1, 2)}
    cells |= {(x, y, z): BLACK for x in (3, 4, 5) for y in (0, 1) for z in (1, 2)}
    cells |= {(4, 2, 1): BLACK, (4, 9, 0): BLACK, (3, 0, 2): EYE, (5, 0, 2): EYE}
    cells |= {(4 + side * out, y, 3 + out // 3): WING for side in (-1, 1) for out in range(1, 5) for y in (3, 4)}
    return cells


def chunk(name: bytes, content: bytes, children: bytes = b"") -> bytes:
    return name + struct.pack("<II", len(content), len(children)) + content + children


def main() -> None:
    cells = voxels()
    listed = struct.pack("<I", len(cells)) + b"".join(bytes([*place, colour]) for place, colour in cells.items())
    colours = b"".join(bytes([*colour, 255]) for colour in PALETTE).ljust(1024, b"\0")
    children = chunk(b"SIZE", struct.pack("<3I", *SIZE)) + chunk(b"XYZI", listed) + chunk(b"RGBA", colours)
    Path(__file__).with_name("wasp.vox").write_bytes(b"VOX " + struct.pack("<I", 150) + chunk(b"MAIN", b"", children))


if __name__ == "__main__":
    main()
