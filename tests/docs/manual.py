"""Reads the README and docs/ into prose and blocks of code, and runs the program that they describe."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Block:
    """Fenced code, or with no language an indented one."""

    page: Path
    line: int
    language: str
    text: str

    def __str__(self) -> str:
        return f"{self.page.relative_to(ROOT)}:{self.line}"


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.blocks: list[Block] = []
        text = path.read_text(encoding="utf-8")
        code = re.compile(r"^```(\w*)\n(.*?)^```$|(?<=\n\n)((?: {4}[^\n]*\n)+)", re.MULTILINE | re.DOTALL)
        for match in code.finditer(text):
            group = 2 if match[3] is None else 3
            body = match[2] if group == 2 else re.sub(r"(?m)^ {4}", "", match[3])
            self.blocks.append(Block(path, text.count("\n", 0, match.start(group)) + 1, match[1] or "", body))
        self.prose = code.sub("", text)
        self.spans: list[str] = re.findall(r"`([^`\n]*)`", self.prose)
        self.links: list[str] = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", self.prose))
        headings = re.findall(r"(?m)^#+ (.*)", self.prose)
        self.anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    def __str__(self) -> str:
        return str(self.path.relative_to(ROOT))


PAGES = {path: Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(language: str) -> list[Block]:
    return [block for page in PAGES.values() for block in page.blocks if block.language == language]


def run(*command: str | Path, folder: Path = ROOT, text: str = "") -> str:
    """Gives all that it printed, and fails with that unless it succeeds."""
    result = subprocess.run(command, cwd=folder, input=text, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise AssertionError(f"status {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout + result.stderr


def gloam(*arguments: str | Path, folder: Path = ROOT) -> str:
    return run(os.environ["GLOAM"], *arguments, folder=folder)
