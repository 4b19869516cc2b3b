"""A folder's manifest.txt: a heading, then a row of words for each scene, with `-` for no value."""

from pathlib import Path

Row = dict[str, str]

# score.sh reads the first four by position.
SETTINGS = ("name", "reference", "sky", "relative_to", "mode", "samples")
RESULTS = (
    "mean",
    "pixels_scored",
    "noise_floor",
    "error_direct",
    "error_direct_ambient",
    "error_punctual",
    "error_punctual_ambient",
)
COLUMNS = SETTINGS + RESULTS


def read(folder: Path) -> dict[str, Row]:
    heading, *rows = (line.split() for line in (folder / "manifest.txt").read_text().splitlines())
    return {row[0]: {key: word for key, word in zip(heading, row, strict=True) if word != "-"} for row in rows}


def write(folder: Path, scenes: dict[str, Row]) -> None:
    table = [list(COLUMNS), *([row.get(key, "-") for key in COLUMNS] for row in scenes.values())]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ("  ".join(map(str.ljust, words, widths)).rstrip() + "\n" for words in table)
    (folder / "manifest.txt").write_text("".join(lines))
