"""Writes the props' .glb files into assets/models/: those named on the command line, or all."""

import sys
from importlib import import_module
from pathlib import Path

MODELS = Path(__file__).resolve().parent.parent
KITS = ("puzzle_pieces", "open_ground", "vault_kit", "vault_dressing", "summit", "garden_stonework", "garden_things")


def main() -> None:
    # The vectors and the .glb writer are the characters', so the imports wait for the path.
    sys.path.append(str(MODELS / "characters"))
    from prop import Prop

    builders = {build.__name__: build for kit in KITS for build in import_module(kit).PROPS}
    for name in sys.argv[1:] or builders:
        if name not in builders:
            sys.exit(f"no prop is named {name}; there are: {', '.join(builders)}")
        prop = Prop(name)
        builders[name](prop)
        prop.write(MODELS)
        print(f"{name}: {prop.triangles()} triangles")


if __name__ == "__main__":
    main()
