"""Writes the sample game's models: `python3 -B make.py [FOLDER]`, by default into the folder above this one."""

import sys
from pathlib import Path

import beetle
import drapery
import export
import gardener
import gardener_clips
import hoe
import moves
import thornling
import warden


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    export.write(folder / "gardener.glb", gardener.SKELETON, gardener.build(), gardener_clips.CLIPS, "blink")
    export.write(folder / "beetle.glb", beetle.SKELETON, beetle.build(), beetle.CLIPS)
    export.write(folder / "moves.glb", gardener.SKELETON, moves.stand_in(), moves.CLIPS)
    export.write(folder / "thornling.glb", gardener.SKELETON, thornling.build(), [])
    export.write(folder / "warden.glb", gardener.SKELETON, warden.build(), [])
    export.write_parts(folder / "hoe.glb", hoe.build())
    export.write(folder / "reed.glb", drapery.REED, drapery.reed(), [])
    for name, parts in (("cape", drapery.cape()), ("banner", drapery.banner()), ("grass", drapery.grass())):
        export.write_parts(folder / f"{name}.glb", parts)


if __name__ == "__main__":
    main()
