"""Times dotbake beside the llvmpipe baker, whole process, and then feature by feature.

    DOTBAKE_CORPUS=FOLDER benchmark.py BUILD_FOLDER [peer|features]

Each time is the best of three. The output is Markdown.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

RUNS = 3
CHARACTERS = [
    "Knight.glb",
    "quaternius_mannequin/AnimationLibrary_Godot_Standard.gltf",
    "RobotExpressive.glb",
    "kenney_soldier/character-soldier.glb",
    "greenman/greenman.glb",
    "Fox.glb",
    "CesiumMan.glb",
]
FORMATS = "sheet hash preview frames gif apng aseprite godot godot3 libgdx gamemaker".split()
KNIGHT_FEATURES = [
    [],
    ["threads=1"],
    ["animation.steady=off"],
    ["camera.samples=1"],
    ["style=toon"],
    ["style=matcap"],
    ["style=unlit"],
    ["style.palette=pico-8"],
    ["style.dither=0.6"],
    ["style.outline.creases=on"],
    ["style.light.cast_shadows=on"],
    ["camera.perspective=40"],
    ["output.layout=packed"],
    ["output.layout=strips"],
    ["output.layers=1H_Sword"],
    ["output.sockets=hand*", "output.hit_boxes=*Sword"],
    *([f"output.maps={name}"] for name in "normal depth emission mask shadow".split()),
    *([f"output.formats={name}"] for name in FORMATS),
]
OTHER_JOBS = [
    ("characters/Knight.glb", []),
    ("characters/Knight.glb", ["clips=Idle"]),
    ("characters/Knight.glb", ["clips=T-Pose", "camera.size=2048", "camera.directions=1"]),
    ("props/tree_low_poly/scene.gltf", ["style.normals=sphere"]),
    ("props/GlassVaseFlowers.glb", []),
    ("conformance/Fox-meshopt.glb", []),
    ("conformance/MorphStressTest.glb", []),
]


@dataclass(order=True)
class Timing:
    seconds: float
    megabytes: float
    output: str


def time_once(command: list) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", *command], cwd=folder, check=True,
                              capture_output=True, text=True)
        seconds = time.perf_counter() - start
    return Timing(seconds, int(done.stderr.split()[-1]) / 1024, done.stdout)


def best_time(command: list) -> Timing:
    return min(time_once(command) for _ in range(RUNS))


def number_in(text: str, pattern: str) -> str:
    found = re.search(pattern, text)
    assert found, text
    return found[1]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def peer_command(build: Path, model: Path) -> list:
    return [build / "tests/bench/llvmpipe_baker", model, "peer.png", "64", "8", "12", "4"]


def same_framing(peer: Timing) -> list[str]:
    scale = number_in(peer.output, r"pixels_per_meter=(\S+)")
    return ["camera.size=64", f"camera.pixels_per_meter={scale}", "camera.crop=on"]


def dotbake_command(build: Path, model: Path, settings: list[str]) -> list:
    return [build / "dotbake", model, *(f"--set={setting}" for setting in settings)]


def compare_with_peer(build: Path, corpus: Path) -> None:
    row("Model", "Frames", "llvmpipe, s", "dotbake, s", "Times faster", "dotbake, MB")
    row(*["---"] * 6)
    for name in CHARACTERS:
        model = corpus / "characters" / name
        theirs, ours = [], []
        for _ in range(RUNS):  # In turns, so that both meet the same load on the machine.
            theirs.append(time_once(peer_command(build, model)))
            ours.append(time_once(dotbake_command(build, model, same_framing(theirs[0]))))
        peer, own = min(theirs), min(ours)
        row(model.stem, number_in(own.output, r"(\d+) frames? of"), f"{peer.seconds:.2f}",
            f"{own.seconds:.2f}", f"{peer.seconds / own.seconds:.1f}", f"{own.megabytes:.0f}")


def time_features(build: Path, corpus: Path) -> None:
    def time_job(title: str, model: Path, settings: list[str], shown: list[str]) -> None:
        program = best_time(dotbake_command(build, model, settings))
        library = float(time_once([build / "tests/bench/time_library", model, *settings]).output)
        row(title, " ".join(f"`{setting}`" for setting in shown), f"{program.seconds:.2f}",
            f"{library:.2f}", f"{program.megabytes:.0f}")

    row("Model", "Settings", "Program, s", "Library, s", "Program, MB")
    row(*["---"] * 5)
    knight = corpus / "characters/Knight.glb"
    framing = same_framing(time_once(peer_command(build, knight)))
    for settings in KNIGHT_FEATURES:
        time_job("Knight as above", knight, framing + settings, settings)
    for name, settings in OTHER_JOBS:
        time_job(name.split("/")[1].split(".")[0], corpus / name, settings, settings)


def main() -> None:
    if not os.environ.get("DOTBAKE_CORPUS"):
        sys.exit("Set DOTBAKE_CORPUS to the folder of test models.")
    build, corpus = Path(sys.argv[1]).resolve(), Path(os.environ["DOTBAKE_CORPUS"]).resolve()
    for part in sys.argv[2:] or ["peer", "features"]:
        {"peer": compare_with_peer, "features": time_features}[part](build, corpus)
        print()


if __name__ == "__main__":
    main()
