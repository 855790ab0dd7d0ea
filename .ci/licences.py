"""Prints the licences of all that is in the executable: the crates, and the libraries and fonts inside those."""

import json
import re
import subprocess
import sys
from pathlib import Path

LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|^ofl|^ufl|-ofl|^hack-regular\.txt", re.IGNORECASE)
NOT_A_LICENCE = {".rs", ".py", ".sh", ".toml", ".json", ".yml", ".yaml", ".html", ".h", ".c", ".cpp", ".cmake"}
# What a crate carries without its licence's file.
INSIDE = {
    "lucide-icons": "the Lucide icons, ISC, copyright Lucide Contributors, with parts of Feather, MIT, by Cole Bemis",
    "luau0-src": "Luau, MIT, copyright Roblox Corporation, and Lua.org, PUC-Rio",
    "meshopt": "meshoptimizer, MIT, copyright Arseny Kapoulkine",
}
RUNTIMES = """Rust's standard library: MIT OR Apache-2.0
GCC's runtime libraries: GPL-3.0 WITH GCC-exception-3.1
On Windows, MinGW-w64's: ZPL-2.1 AND MIT"""


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE, text=True).stdout


def texts_in(folder: Path) -> list[str]:
    files = [it for it in sorted(folder.rglob("*")) if LICENCE_FILE.search(it.name) and it.is_file()]
    return [it.read_text(errors="replace").strip() for it in files if it.suffix not in NOT_A_LICENCE]


def main(target: str) -> None:
    # Luau's source comes by a build dependency.
    tree = cargo("tree", "--package", "moonseed", "--edges", "normal,build", "--prefix", "none", "--target", target)
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]
    users: dict[str, list[str]] = {}
    print("Moonseed, and each game that it packs, contains the following. Their licences' texts come after the list.\n")
    for package in sorted(packages, key=lambda it: (it["name"], it["version"])):
        name = f"{package['name']} v{package['version']}"
        if name not in used or not package["source"]:
            continue
        texts = texts_in(Path(package["manifest_path"]).parent)
        if not texts and not package["license"]:
            sys.exit(f"{name} does not say what its licence is")
        facts = [package["license"] or "see below", *package["authors"], package["repository"]]
        print(f"{name}: {'; '.join(fact for fact in facts if fact)}")
        if package["name"] in INSIDE:
            print(f"    It contains {INSIDE[package['name']]}.")
        for text in dict.fromkeys(texts):
            users.setdefault(text, []).append(name)
    print(RUNTIMES)
    for text, names in users.items():
        print(f"\n{'=' * 100}\n{', '.join(names)}\n{'=' * 100}\n\n{text}")


if __name__ == "__main__":
    main(sys.argv[1])
