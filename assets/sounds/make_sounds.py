"""Writes the sample game's sounds: `python3 -B make_sounds.py [FOLDER]`, by default into this folder.

It needs `oggenc`, from the package vorbis-tools.
"""

import shutil
import sys
from pathlib import Path

import chimes
import foley
from garden_music import garden
from night_air import night
from sound_files import one_shot, write_ogg, write_wav

ONE_SHOTS = {
    "step": foley.step,
    "jump": foley.jump,
    "land": foley.land,
    "dodge": foley.dodge,
    "knock": foley.knock,
    "seed": chimes.seed,
    "harvest": chimes.harvest,
    "move": chimes.move,
    "press": chimes.press,
    "back": chimes.back,
}


def main() -> None:
    if shutil.which("oggenc") is None:
        sys.exit("make_sounds.py needs oggenc: install the package vorbis-tools.")
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent
    for name, make in ONE_SHOTS.items():
        write_wav(folder / f"{name}.wav", one_shot(make()))
    write_wav(folder / "hum.wav", chimes.hum())
    # The codec errs differently at the two ends. At lower qualities that leaves a faint tick at the seam.
    write_ogg(folder / "garden.ogg", garden(), quality=7)
    write_ogg(folder / "night.ogg", night(), quality=3)


if __name__ == "__main__":
    main()
