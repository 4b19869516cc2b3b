"""The manual's C++ compiles, and its Lua, levels, shaders and recordings run with no warning."""

import json
import os
import re
import shutil
import tempfile
import unittest
import wave
from pathlib import Path
from typing import Any

from manual import PAGES, Block, blocks, gloam, run

HERE = Path(__file__).parent

# A snippet with none of these is the body of a callback.
WHOLE_SCRIPT = re.compile(r"(?m)^(local )?function |^properties\b|require")
CALLBACK = """function start(self)
  local lamp, enemy, hit, seconds = scene.find("Lamp"), scene.find("Enemy"), {point = vec()}, 1 / 60
  %s
  print("it ran")
end"""


def as_cpp(number: int, block: Block) -> str:
    code = f'#line {block.line} "{block.page}"\n' + re.sub(r"(?m)^#include.*", "", block.text)
    return (
        f"namespace snippet_{number} {{\n{code}}}\n"
        if "int main(" in code
        else f"void snippet_{number}() {{\n{code}}}\n"
    )


def users_of(level: dict[str, Any]) -> list[dict[str, Any]]:
    """Entities that use all of its materials and grids, since only those in use are read."""
    users: list[dict[str, Any]] = [{"mesh": {"material": name}} for name in level["materials"]]
    for name, grid in level.get("grids", {}).items():
        users.append({"grass": {"density_map": name}} if grid["kind"] == "paint" else {"terrain": {"heights": name}})
    return users


class Cpp(unittest.TestCase):
    def test_it_compiles(self) -> None:
        # The architecture's snippets are of the engine's insides.
        snippets = [block for block in blocks("cpp") if block.page.name != "architecture.md"]
        self.assertGreater(len(snippets), 20)
        includes = {line for block in snippets for line in re.findall(r"(?m)^#include.*\n", block.text)}
        source = '#include "prelude.h"\n' + "".join(sorted(includes))
        source += "".join(as_cpp(number, block) for number, block in enumerate(snippets))
        run(
            os.environ["CXX"],
            "-std=c++20",
            "-fsyntax-only",
            "-pedantic-errors",
            "-Wno-return-type",
            "-xc++",
            "-",
            folder=HERE,
            text=source,
        )


class Projects(unittest.TestCase):
    """Each snippet joins the level of project/, which has all that the snippets refer to."""

    def setUp(self) -> None:
        self.project = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(HERE / "project", self.project, dirs_exist_ok=True)
        for name in ("music/theme.ogg", "sounds/engine.flac"):
            (self.project / name).parent.mkdir()
            with wave.open(str(self.project / name), "wb") as sound:
                sound.setparams((1, 2, 8000, 0, "NONE", ""))
                sound.writeframes(bytes(16000))

    def play(self, *options: str, entity: dict[str, Any] | None = None, **sections: object) -> str:
        level = json.loads((HERE / "project/main.gloam").read_text()) | sections
        level["entities"] += ([entity] if entity else []) + users_of(level)
        (self.project / "main.gloam").write_text(json.dumps(level))
        return gloam("play", ".", "--headless", "--strict", *options, folder=self.project)

    def test_scripts_run(self) -> None:
        self.assertGreater(len(blocks("lua")), 5)
        for block in blocks("lua"):
            with self.subTest(str(block)):
                is_whole = WHOLE_SCRIPT.search(block.text)
                (self.project / "snippet.lua").write_text(block.text if is_whole else CALLBACK % block.text)
                entity = {"model": "builtin:figure", "character": {}, "agent": {}} if "gloam.ai" in block.text else {}
                said = self.play("--replay", "keys.txt", entity=entity | {"point_light": {}, "script": "snippet.lua"})
                self.assertTrue(is_whole or "it ran" in said, said)

    def test_levels_and_their_parts_load(self) -> None:
        self.assertGreater(len(blocks("json")), 5)
        for block in blocks("json"):
            with self.subTest(str(block)):
                part = json.loads(block.text if block.text.startswith("{") else "{" + block.text + "}")
                # The scripts that it names follow it on its page.
                scripts = [lua for lua in PAGES[block.page].blocks if lua.language == "lua" and lua.line > block.line]
                for name, script in zip(re.findall(r"\w+\.lua", block.text), scripts, strict=False):
                    (self.project / name).write_text(script.text)
                if part.keys() & {"entities", "game", "grids", "materials", "settings"}:
                    self.play("--frames", "5", **part)
                else:
                    self.play("--frames", "5", entity=part)

    def test_shaders_compile(self) -> None:
        self.assertGreater(len(blocks("glsl")), 2)
        for block in blocks("glsl"):
            with self.subTest(str(block)):
                kind = "material" if "surface(" in block.text else "pass" if "pass(" in block.text else "gi"
                file = f"snippet.{kind}"
                (self.project / file).write_text(block.text)
                if kind == "material":
                    self.play("--frames", "1", materials={"own": {"shader": file}})
                else:
                    self.play("--frames", "1", entity={"extension": file})

    def test_recordings_replay(self) -> None:
        recordings = [block for block in blocks("") if block.text.startswith("gloam-recording")]
        self.assertTrue(recordings)
        for block in recordings:
            with self.subTest(str(block)):
                (self.project / "snippet.txt").write_text(block.text)
                self.play("--replay", "snippet.txt")
