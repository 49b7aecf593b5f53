"""What is built is whole, and the rules stand alone."""

import ast
import shutil
import subprocess
import sys
import zipfile

from tests.kit import ROOT

SHIPPED = {
    "voicedealer": "voicedealer",
    "decks": "voicedealer/_decks",
    "models": "voicedealer/_models",
}


def test_a_wheel_built_from_the_sdist_holds_every_file(tmp_path):
    expected = set()
    for folder, shipped_as in SHIPPED.items():
        copy = tmp_path / folder
        shutil.copytree(ROOT / folder, copy, ignore=shutil.ignore_patterns("__pycache__"))
        expected |= {f"{shipped_as}/{p.relative_to(copy)}" for p in copy.rglob("*") if p.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    build = [sys.executable, "-m", "build", "--no-isolation"]  # isolation needs the network
    subprocess.run(build, cwd=tmp_path, check=True, stdout=subprocess.DEVNULL)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert expected - set(wheel.namelist()) == set()


def test_the_rules_import_only_themselves_and_the_pure_standard_library():
    pure = {"collections", "dataclasses", "enum", "functools", "itertools", "math", "random", "re"}
    pure |= {"typing", "unicodedata"}
    rules = ("engine", "games", "errors", "printable", "language.words")
    own = tuple(f"voicedealer.{name}." for name in rules)
    modules = {
        path: ".".join(path.relative_to(ROOT).parts) for path in ROOT.glob("voicedealer/**/*.py")
    }
    assert all(any(module.startswith(part) for module in modules.values()) for part in own)
    for path in (path for path, module in modules.items() if module.startswith(own)):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            for name in [node.module] if isinstance(node, ast.ImportFrom) else names:
                assert f"{name}.".startswith(own) or name.split(".")[0] in pure, path
