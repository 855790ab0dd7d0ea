"""Writes the sample game's HUD pictures: `python3 -B make_interface.py [FOLDER]`, by default into this folder."""

import sys
from pathlib import Path

import heart_icon
import panel_frame
import seed_icon
from painting import write_png


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent
    write_png(folder / "seed.png", seed_icon.SIZE, seed_icon.paint)
    write_png(folder / "frame.png", panel_frame.SIZE, panel_frame.paint)
    write_png(folder / "heart.png", heart_icon.SIZE, heart_icon.paint)


if __name__ == "__main__":
    main()
