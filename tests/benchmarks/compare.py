"""Runs every benchmark, by turns with the peers that are installed, and says how each stands to its target."""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Figures = dict[str, Any]

GODOT_PROJECT = Path(__file__).parent / "godot"
LEVELS = [f"prefabs/{name}.prefab" for name in ("garden", "downs", "vault", "summit")]
SOFTWARE_DRIVER = "llvmpipe"


@dataclass
class Bench:
    """What all the comparisons share."""

    moonseed: str
    corpus: Path
    turns: int
    misses: int = 0

    def ours(self, *arguments: object) -> list[str]:
        return [self.moonseed, "bench", *map(str, arguments), "--corpus", str(self.corpus)]

    def bevy(self, scene: str, count: int) -> list[str] | None:
        is_there = shutil.which("bevy-peer") and self.corpus.is_dir()
        return ["bevy-peer", scene, str(self.corpus), str(count)] if is_there else None

    def by_turns(self, *commands: list[str] | None) -> list[Figures]:
        """Each command's median figures; none for a peer that is missing."""
        runs = [[run(command) if command else {} for command in commands] for _ in range(self.turns)]
        return [medians([turn[place] for turn in runs if turn[place]]) for place in range(len(commands))]

    def judge(self, what: str, figure: float, least: float = -float("inf"), most: float = float("inf")) -> None:
        is_met = least <= figure <= most
        self.misses += not is_met
        target = f"at most {most:g}" if most < float("inf") else f"at least {least:g}"
        print(f"{'ok  ' if is_met else 'MISS'} {what}: {figure:.3g} ({target})", flush=True)

    def judge_speed(self, ours: Figures, peer_name: str, peer: Figures, least: float) -> None:
        what = f"{ours['scene']} of {ours['count']:g}, times as fast as {peer_name}"
        if peer:
            self.judge(what, peer["median_ms"] / ours["median_ms"], least=least)
            # Far from the medians' ratio, it shows that other work has slowed some of the turns.
            print(f"     by the fastest turn of each: {peer['fastest_ms'] / ours['fastest_ms']:.3g}", flush=True)
        else:
            print(f"skip {what}: it is not installed, or gave no figures", flush=True)

    def judge_growth(self, small: Figures, large: Figures, time: str = "median_ms") -> None:
        for what, key in (("time", time), ("memory", "peak_resident_mb")):
            self.judge(f"{small['scene']} at ten times its count, times the {what}", large[key] / small[key], most=12)


def run(command: list[str]) -> Figures:
    """A peer that fails has no figures. If Moonseed does, so does this."""
    outcome = subprocess.run(command, capture_output=True, text=True, check=False)
    lines = [line for line in outcome.stdout.splitlines() if line.startswith("{")]
    if command[1] == "bench" and outcome.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{outcome.stderr}")
    print(Path(command[0]).name, *lines[-1:], file=sys.stderr, flush=True)
    return dict(json.loads(lines[-1])) if lines else {}


def medians(runs: list[Figures]) -> Figures:
    def of(key: str) -> Any:  # noqa: ANN401
        values = [each[key] for each in runs]
        return statistics.median(values) if isinstance(values[0], int | float) else values[0]

    if not runs:
        return {}
    return {key: of(key) for key in runs[0]} | {"fastest_ms": min(each["median_ms"] for each in runs)}


def movers(bench: Bench) -> None:
    godot = ["godot3-server", "--path", str(GODOT_PROJECT), "--fixed-fps", "60", "-s", "movers.gd"]
    ours = [bench.ours(scene, "--count", count) for scene in ("movers", "movers-bulk") for count in (10_000, 100_000)]
    peer, each, each_large, bulk, bulk_large = bench.by_turns(godot if shutil.which(godot[0]) else None, *ours)
    bench.judge_speed(each, "Godot", peer, 3)
    bench.judge_speed(bulk, "Godot", peer, 6)
    bench.judge_growth(each, each_large)
    bench.judge_growth(bulk, bulk_large)
    bench.judge("bytes of an entity with a behaviour", each["bytes_per_entity"], most=1000)


def crowd(bench: Bench) -> None:
    peer, small, large = bench.by_turns(
        bench.bevy("crowd", 1000), *(bench.ours("crowd", "--count", count) for count in (1000, 10_000))
    )
    bench.judge_speed(small, "Bevy", peer, 18)
    bench.judge_growth(small, large)


def stack(bench: Bench) -> None:
    small, large = bench.by_turns(*(bench.ours("stack", "--count", count) for count in (4000, 40_000)))
    bench.judge("stack, times the bare solver's time", small["median_ms"] / small["baseline_median_ms"], most=1.15)
    bench.judge_growth(small, large)


def has_real_gpu(bench: Bench) -> bool:
    return SOFTWARE_DRIVER not in run(bench.ours("sprites", "--count", 1, "--frames", 1, "--size", "8x8"))["gpu"]


def city(bench: Bench) -> None:
    if not has_real_gpu(bench):
        run(bench.ours("city", "--frames", 5))
        print("skip city's targets: they are for a real GPU", flush=True)
        return
    counts = (11_375, 113_750)
    small, large, peer, large_peer = bench.by_turns(
        *(bench.ours("city", "--count", count) for count in counts), *(bench.bevy("city", count) for count in counts)
    )
    bench.judge_speed(small, "Bevy", peer, 4)
    bench.judge_speed(large, "Bevy", large_peer, 8)
    bench.judge("city, milliseconds of CPU time", small["cpu_median_ms"], most=0.5)
    bench.judge_growth(small, large)


def soak(bench: Bench) -> None:
    size = "1920x1080" if has_real_gpu(bench) else "160x90"
    figures = run(bench.ours("soak", "--size", size, "--level", LEVELS[0], "--through", *LEVELS[1:]))
    for part in ("host", "lua", "gpu_memory"):
        bench.judge(f"soak, percent of change in {part}", abs(figures[part]["growth_percent"]), most=5)
    bench.judge("the sample game, most milliseconds of a tick on garbage", figures["collecting_longest_ms"], most=1)
    bench.judge("the sample game, most megabytes of the heap's pages", figures["peak_heap_pages_mb"], most=300)


def other_commands(bench: Bench) -> Iterator[list[str]]:
    yield from (bench.ours(scene) for scene in ("cloth", "reload", "console", "editor", "mods"))
    yield from (bench.ours(scene, "--level", LEVELS[0]) for scene in ("replay", "level"))
    is_real = has_real_gpu(bench)
    yield bench.ours("sprites", "--size", "1920x1080" if is_real else "640x360")
    size, frames = ("1920x1080", 1200) if is_real else ("1280x720", 100)
    yield from (bench.ours("play", "--size", size, "--frames", frames, "--level", level) for level in LEVELS)
    if bench.corpus.is_dir():
        yield bench.ours("assets", "--size", "1920x1080" if is_real else "320x180")


def others(bench: Bench) -> None:
    for command in other_commands(bench):
        run(command)


GROUPS: dict[str, Callable[[Bench], None]] = {it.__name__: it for it in (movers, crowd, stack, city, others, soak)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("moonseed", help="a release build")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"some of {', '.join(GROUPS)}; by default all")
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus"), help="the folder of real models")
    parser.add_argument("--turns", type=int, default=5, help="how often each comparison runs")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.groups) - GROUPS.keys():
        parser.error(f"there is no group {', '.join(unknown)}")
    bench = Bench(arguments.moonseed, arguments.corpus.resolve(), arguments.turns)
    for name in arguments.groups or GROUPS:
        GROUPS[name](bench)
    return 1 if bench.misses else 0


if __name__ == "__main__":
    sys.exit(main())
