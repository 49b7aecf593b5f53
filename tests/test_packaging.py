"""What is built is whole."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.kit import ROOT

SHIPPED = {
    "voicedealer": "voicedealer",
    "decks": "voicedealer/_decks",
    "models": "voicedealer/_models",
}


# A fresh checkout has no cipher library, and fetching it needs the network.
@pytest.mark.parametrize("fresh", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_wheel_built_from_the_sdist_holds_every_file(tmp_path, fresh):
    expected = set()
    for folder, shipped_as in SHIPPED.items():
        copy = tmp_path / folder
        shutil.copytree(ROOT / folder, copy, ignore=shutil.ignore_patterns("__pycache__"))
        expected |= {f"{shipped_as}/{p.relative_to(copy)}" for p in copy.rglob("*") if p.is_file()}
    built = [*tmp_path.glob("voicedealer/desktop/web/static/cipher.*")]
    assert sorted(path.name for path in built) == ["cipher.js", "cipher.txt"]
    for path in built if fresh else ():
        path.unlink()
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    build = [sys.executable, "-m", "build", "--no-isolation"]  # isolation needs the network
    subprocess.run(build, cwd=tmp_path, check=True, stdout=subprocess.DEVNULL)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert expected - set(wheel.namelist()) == set()
