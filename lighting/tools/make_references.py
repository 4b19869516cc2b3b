"""Renders the references of a folder of scenes, and adds noise and baselines to its manifest."""

import argparse
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import manifest
from images import BLOCK, read_pfm, score, shrink, write_exr, write_preview


def render(scene: Path, mode: str, samples: int, sky: Sequence[float], seed: int = 0) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "image.pfm"
        command = [
            "blender",
            "-b",
            "--factory-startup",
            "--python-exit-code",
            1,
            "-P",
            Path(__file__).with_name("render_truth.py"),
            "--",
            scene,
            output,
            "--mode",
            mode,
            "--samples",
            samples,
            "--seed",
            seed,
            "--sky",
            *sky,
        ]
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
        return read_pfm(output)


def best_ambient(missing: np.ndarray, albedo: np.ndarray) -> np.ndarray:
    """The RGB that minimises sum|ambient * albedo - missing|: a weighted median per channel."""
    ambient = []
    for target, weight in zip(
        shrink(missing, BLOCK).reshape(-1, 3).T, shrink(albedo, BLOCK).reshape(-1, 3).T, strict=True
    ):
        ratio, weight = target[weight > 0] / weight[weight > 0], weight[weight > 0]
        order = ratio.argsort()
        ambient.append(ratio[order][np.searchsorted(weight[order].cumsum(), weight.sum() / 2)])
    return np.maximum(ambient, 0)


def make_reference(scene: Path, row: manifest.Row, lit_mean: float | None, previews: Path | None) -> manifest.Row:
    sky, mode = [float(channel) for channel in row["sky"].split(",")], row["mode"]
    first, second = (render(scene, mode, int(row["samples"]) // 2, sky, seed) for seed in (1, 2))
    reference = (first + second) / 2
    mask = (render(scene, "sources", 16, sky) == 0).astype(float)
    mean = float((reference * mask).sum() / mask.sum())
    write_exr(scene.with_suffix(".exr"), reference)
    scene.with_suffix(".mask.exr").unlink(missing_ok=True)
    if not mask.all():
        write_exr(scene.with_suffix(".mask.exr"), mask[..., :1])
    if previews:
        previews.mkdir(parents=True, exist_ok=True)
        write_preview(previews / f"{scene.stem}.png", reference, lit_mean or mean)

    # The mean of two independent renders is half as far from the truth as they are from each other.
    results = {
        "mean": mean,
        "pixels_scored": float(mask.mean()),
        "noise_floor": score(first, second, mask, lit_mean) / 2,
    }
    if mode == "full" and lit_mean is None:
        albedo = render(scene, "albedo", 16, sky)
        for baseline, samples in (("direct", 64), ("punctual", 16)):
            image = render(scene, baseline, samples, sky)
            ambient = best_ambient((reference - image) * mask, albedo * mask)
            results[f"error_{baseline}"] = score(reference, image, mask)
            results[f"error_{baseline}_ambient"] = score(reference, image + ambient * albedo, mask)
    return {key: f"{value:.5f}" for key, value in results.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="default: every scene")
    parser.add_argument("--previews", type=Path, help="a folder for a PNG of each reference")
    args = parser.parse_intermixed_args()
    scenes = manifest.read(args.folder)
    if unknown := set(args.names) - set(scenes):
        parser.error(f"not in the manifest: {', '.join(sorted(unknown))}")
    wanted = {scenes[name]["reference"] for name in args.names or scenes}
    for name, row in scenes.items():
        if name not in wanted:
            continue
        lit = scenes[row["relative_to"]] if "relative_to" in row else None
        if lit and "mean" not in lit:
            parser.error(f"{name} needs the reference of {lit['name']} first")
        row |= make_reference(args.folder / f"{name}.glb", row, float(lit["mean"]) if lit else None, args.previews)
        manifest.write(args.folder, scenes)
        print(*(f"{key}={word}" for key, word in row.items()), flush=True)


if __name__ == "__main__":
    main()
