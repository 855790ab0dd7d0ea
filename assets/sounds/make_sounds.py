"""Writes the sample game's sounds: `python3 -B make_sounds.py [--out FOLDER] [NAME...]`.

It needs `oggenc`, from the package vorbis-tools.
"""

import argparse
import shutil
import sys
from pathlib import Path

import chimes
import combat_sounds
import foley
import mechanisms
import voices
from downs_music import downs
from garden_music import garden
from night_air import night
from sound_files import one_shot, write_ogg, write_wav
from torch_fire import fire
from vault_music import vault
from warden_music import warden

ONE_SHOTS = {
    "step": foley.step,
    "jump": foley.jump,
    "land": foley.land,
    "dodge": foley.dodge,
    "knock": foley.knock,
    "plant": foley.plant,
    "swing": combat_sounds.swing,
    "smack": combat_sounds.smack,
    "clang": combat_sounds.clang,
    "crack": combat_sounds.crack,
    "alert": combat_sounds.alert,
    "slam": combat_sounds.slam,
    "hurt": voices.hurt,
    "fall": voices.fall,
    "roar": voices.roar,
    "lever": mechanisms.lever,
    "plate": mechanisms.plate,
    "grind": mechanisms.grind,
    "seed": chimes.seed,
    "harvest": chimes.harvest,
    "grow": chimes.grow,
    "wilt": chimes.wilt,
    "heal": chimes.heal,
    "shrine": chimes.shrine,
    "move": chimes.move,
    "press": chimes.press,
    "back": chimes.back,
}
MONO_LOOPS = {"hum": chimes.hum, "fire": fire}
# With their Vorbis quality. The codec errs differently at the two ends: too low a quality leaves a tick at the seam.
STEREO_LOOPS = {
    "garden": (garden, 7),
    "night": (night, 3),
    "downs": (downs, 3),
    "vault": (vault, 7),
    "warden": (warden, 3),
}
NAMES = [*ONE_SHOTS, *MONO_LOOPS, *STEREO_LOOPS]


def write(folder: Path, name: str) -> None:
    if name in ONE_SHOTS:
        write_wav(folder / f"{name}.wav", one_shot(ONE_SHOTS[name]()))
    elif name in MONO_LOOPS:
        write_wav(folder / f"{name}.wav", MONO_LOOPS[name]())
    else:
        make, quality = STEREO_LOOPS[name]
        write_ogg(folder / f"{name}.ogg", make(), quality)


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the sample game's sounds.")
    parser.add_argument("names", nargs="*", default=NAMES, metavar="NAME", help="by default all: " + ", ".join(NAMES))
    parser.add_argument("--out", type=Path, default=Path(__file__).resolve().parent, metavar="FOLDER")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in NAMES]:
        parser.error(f"no sound is named {', '.join(unknown)}; --help lists them")
    if any(name in STEREO_LOOPS for name in arguments.names) and shutil.which("oggenc") is None:
        sys.exit("make_sounds.py needs oggenc: install the package vorbis-tools.")
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name in arguments.names:
        write(arguments.out, name)


if __name__ == "__main__":
    main()
