"""All that the manual points at exists: pages, headings, pictures, files, names, settings and options."""

import functools
import re
import shlex
import unittest
from pathlib import Path

from manual import PAGES, ROOT, blocks, gloam

SOURCE_FOLDERS = (
    "apps",
    "bench",
    "cmake",
    "demo",
    "examples",
    "include",
    "lighting",
    "sample",
    "src",
    "tests",
    "tools",
)

# Names that the source has no cause to spell out.
FOREIGN_NAMES = {
    "emissive_strength",
    "gtest_random_seed",
    "has_x",
    "is_x",
    "libgcc_s",
    "nvidia_icd",
    "out_0001",
    "set_x",
}


def local_links(page: Path) -> list[tuple[Path, str]]:
    links = [link.partition("#") for link in PAGES[page].links if "://" not in link]
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in links]


def source_words() -> set[str]:
    files = [file for folder in SOURCE_FOLDERS for file in (ROOT / folder).rglob("*") if file.is_file()]
    files += [file for file in ROOT.iterdir() if file.is_file() and file.suffix != ".md"]
    files = [file for file in files if file.suffix not in (".exr", ".glb", ".png")]
    return {word for file in files for word in re.findall(r"\w+", file.name + " " + file.read_text("latin-1"))}


def commands() -> list[tuple[str, list[str]]]:
    """Each line of a block that runs the program: its place, and its arguments."""
    found = []
    for block in blocks(""):
        for line in block.text.replace("\\\n", " ").splitlines():
            if match := re.match(r"(?:\./run )?gloam ([a-z].*)", line):
                found.append((str(block), shlex.split(re.sub(r"[\[\]]", "", match[1]), comments=True)))
    return found


@functools.cache
def options_of(command: str) -> set[str]:
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", gloam("help", command)))


class References(unittest.TestCase):
    def expect_none(self, faults: list[str]) -> None:
        if faults:
            self.fail("\n" + "\n".join(faults))

    def test_links_lead_to_a_file_and_a_heading(self) -> None:
        self.expect_none(
            [
                f"{page}: {target.name}#{anchor}".rstrip("#")
                for path, page in PAGES.items()
                for target, anchor in local_links(path)
                if not target.exists() or (anchor and anchor not in PAGES[target].anchors)
            ]
        )

    def test_the_readme_lists_every_page(self) -> None:
        listed = {target for target, _ in local_links(ROOT / "README.md")}
        self.expect_none([path.name for path in ROOT.glob("docs/*.md") if path not in listed])

    def test_every_picture_is_shown_and_can_be_redrawn(self) -> None:
        shown = {target for path in PAGES for target, _ in local_links(path)}
        scripts = "".join(path.read_text() for path in [ROOT / "tools/pictures.sh", *ROOT.glob("tools/pictures/*.sh")])
        drawn = set(re.findall(r"(?m)^ +(?:picture|tile|replay) ([\w-]+)", scripts))
        pictures = [path for path in (ROOT / "docs").iterdir() if path.suffix != ".md"]
        self.expect_none([path.name for path in pictures if path not in shown or path.stem not in drawn])

    def test_paths_exist(self) -> None:
        folders = "|".join(folder for folder in SOURCE_FOLDERS if folder != "demo")
        self.expect_none(
            [
                f"{page}: {span}"
                for page in PAGES.values()
                for span in page.spans
                if re.fullmatch(rf"(gloam/\w+\.h|({folders}|docs)/[\w./-]+)", span)
                and not any((ROOT / start / span).exists() for start in (".", "include", "lighting"))
            ]
        )

    def test_names_are_in_the_source(self) -> None:
        known = source_words() | FOREIGN_NAMES
        self.expect_none(
            [
                f"{page}: {word}"
                for page in PAGES.values()
                for span in page.spans
                for word in re.findall(r"\b(?:[a-z]+_\w+|[A-Z][a-z]+[A-Z]\w+)\b|(?<=::)\w+|\w+(?=::)", span)
                if word not in known
            ]
        )

    def test_settings_and_their_choices_exist(self) -> None:
        values = dict(re.findall(r"(?m)^\| `([\w.]+)` \| [^|]* \| ([^|]*) \|", gloam("settings")))
        groups = "|".join({key.partition(".")[0] for key in values})
        uses = [(str(page), span) for page in PAGES.values() for span in page.spans]
        uses += [(place, argument) for place, arguments in commands() for argument in arguments]
        faults = []
        for place, use in uses:
            if match := re.fullmatch(rf"(?:--set )?((?:{groups})(?:\.[\w.]+)?)=(\S+)", use):
                key, value = match.groups()
                is_choice = key in values and re.fullmatch(r"`\w+`(, `\w+`)+", values[key])
                if key not in values or (is_choice and f"`{value}`" not in values[key]):
                    faults.append(f"{place}: {use}")
        self.expect_none(faults)

    def test_commands_take_their_options(self) -> None:
        self.assertGreater(len(commands()), 20)
        self.expect_none(
            [
                f"{place}: {argument}"
                for place, (command, *arguments) in commands()
                for argument in arguments
                if re.fullmatch(r"--?[a-z][a-z-]*", argument) and argument not in options_of(command)
            ]
        )
