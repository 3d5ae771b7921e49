#!/usr/bin/python3
"""Compares the default look with plain rendering, on each corpus character's idle and walk.

    DOTBAKE_CORPUS=FOLDER check_steadiness.py PROGRAM
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from pixel_quality import measure, read_clips

PLAIN = "--style toon --samples 1 --posterize 8 --steady off --outline outer".split()
MOST = {"redrawn": 0.45, "orphans": 0.25}
SMALLEST_SHARE = 0.01  # The measure's own rounding. Zero would decide a geometric mean alone.

CHARACTERS = {
    "CesiumMan.glb": ["*"],
    "Fox.glb": ["Survey,Walk"],
    "Knight.glb": ["Idle,Walking_A"],
    "RobotExpressive.glb": ["Idle,Walking"],
    "greenman/greenman.glb": ["1_idle,2_move"],
    "kaykit_mannequin/manny_med_mod.gltf": [
        "*Unarmed_Idle,*Walking_A",
        "--animations=kaykit_mannequin/Med_CombatMelee.glb",
        "--animations=kaykit_mannequin/Med_MovementBasic.glb",
    ],
    "kenney_platformer/character.glb": ["idle,walk"],
    "kenney_soldier/character-soldier.glb": ["idle,walk"],
    "quaternius_mannequin/AnimationLibrary_Godot_Standard.gltf": ["Idle_Loop,Walk_Loop"],
}


def bake_and_measure(program: Path, folder: Path, flags: list[str], model: str) -> dict:
    with tempfile.TemporaryDirectory() as out:
        command = [program, model, "-o", out, "--root-motion", "keep", "--clips"]
        subprocess.run(command + CHARACTERS[model] + flags, cwd=folder, check=True,
                       capture_output=True)
        return measure([clip for page in Path(out).glob("*.json") for clip in read_clips(page)])


def main() -> int:
    if not os.environ.get("DOTBAKE_CORPUS"):
        print("DOTBAKE_CORPUS is not set\n0 passed, 0 failed, 3 skipped")
        return 0
    folder = Path(os.environ["DOTBAKE_CORPUS"]).resolve() / "characters"
    run = partial(bake_and_measure, Path(sys.argv[1]).resolve(), folder)
    with ProcessPoolExecutor() as pool:
        ours = list(pool.map(partial(run, []), CHARACTERS))
        plain = list(pool.map(partial(run, PLAIN), CHARACTERS))

    for model, a, b in zip(CHARACTERS, ours, plain):
        shares = "  ".join(f"{key} {a[key]:5.2f} against {b[key]:5.2f}" for key in MOST)
        print(f"{Path(model).stem[:20]:20}  {shares}  frozen {a['frozen']}")
    checks = [sum(result["frozen"] for result in ours) == 0]
    for key, most in MOST.items():
        ratio = geometric_mean(max(a[key], SMALLEST_SHARE) / b[key] for a, b in zip(ours, plain))
        print(f"{key}: {ratio:.3f} times plain, and at most {most} is allowed")
        checks.append(ratio <= most)
    print(f"{checks.count(True)} passed, {checks.count(False)} failed")
    return 0 if all(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
