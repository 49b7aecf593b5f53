"""Fetching models, from a server on this machine that can be made to misbehave."""

import hashlib
import io
import shutil
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

from tests import kit
from voicedealer.desktop.cli.models import app
from voicedealer.desktop.models import fetch, find_ears, pace, path_of
from voicedealer.desktop.models.catalogue import File, catalogue
from voicedealer.desktop.models.store import store
from voicedealer.errors import Problem


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(self.server.size))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Serves a small stand-in for Vosk's zip to an empty home."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("vosk-model/README", "a model" * 500)
    server = HTTPServer(("127.0.0.1", 0), Site)
    server.body = server.whole = packed.getvalue()
    server.size, server.status, server.requests = len(server.body), 200, 0
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    file = File("model.zip", server.size, "sha256:" + hashlib.sha256(server.body).hexdigest())
    source = f"http://127.0.0.1:{server.server_port}/"
    monkeypatch.setitem(
        catalogue(), "vosk", replace(catalogue()["vosk"], source=source, files=(file,))
    )
    monkeypatch.setenv("VOICEDEALER_HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("VOICEDEALER_VOSK_MODEL")
    yield server
    server.shutdown()
    server.server_close()


def folders():
    return [path.name for path in store().iterdir() if path.is_dir()]


def test_a_model_is_fetched_once_and_then_needs_no_network(site):
    assert path_of("vosk") is None
    ears = find_ears(whisper="none")
    assert (ears.vosk / "README").is_file()
    assert (find_ears(whisper="none"), ears.missing, site.requests) == (ears, (), 1)


@pytest.mark.parametrize("fault", ["cut off", "corrupt", "not found"])
def test_a_bad_download_leaves_nothing_and_can_be_tried_again(site, fault):
    site.body = {"cut off": site.whole[:100], "corrupt": site.whole[::-1]}.get(fault, site.whole)
    site.status = 404 if fault == "not found" else 200
    with pytest.raises(Problem, match="voicedealer models fetch vosk"):
        fetch("vosk")
    assert folders() == []
    site.body, site.status = site.whole, 200
    assert (fetch("vosk") / "README").is_file()


def test_what_a_killed_download_left_is_cleared_away(site):
    (store() / ".partial" / "files").mkdir(parents=True)
    (store() / ".partial" / "files" / "model.zip").write_bytes(site.whole[:100])
    fetch("vosk")
    assert folders() == ["vosk"]


def test_a_model_that_could_not_be_had_is_tried_again_only_on_request(site):
    site.status = 503
    (notice,) = find_ears(whisper="none").missing
    assert "voicedealer models fetch" in notice
    site.status = 200
    assert (find_ears(whisper="none").vosk, site.requests) == (None, 1)
    assert CliRunner().invoke(app, ["fetch", "vosk"]).exit_code == 0
    assert find_ears(whisper="none").vosk == path_of("vosk")


def test_models_are_listed_and_removed(site):
    fetch("vosk")
    assert "vosk: fetched" in CliRunner().invoke(app, []).output
    assert "Removed vosk" in CliRunner().invoke(app, ["remove", "vosk"]).output
    assert "vosk: not fetched" in CliRunner().invoke(app, ["list"]).output
    assert folders() == []


def test_a_home_that_cannot_be_written_is_named(site, tmp_path):
    (tmp_path / "models").write_text("a file in the folder's place")
    with pytest.raises(Problem, match="VOICEDEALER_HOME"):
        fetch("vosk")


def test_an_unknown_name_is_refused_with_the_choices():
    with pytest.raises(Problem, match="whisper-small"):
        fetch("../elsewhere")
    with pytest.raises(Problem, match="whisper-small"):
        find_ears(whisper="enormous")


def test_a_broken_folder_of_the_users_own_is_refused(ears, tmp_path):
    with pytest.raises(Problem, match="is not a folder"):
        find_ears(tmp_path / "absent")
    with pytest.raises(Problem, match=r"lacks am/final\.mdl"):
        find_ears(tmp_path)
    for source, weights in ((kit.VOSK, "am/final.mdl"), (ears.quick_whisper, "model.bin")):
        copy = shutil.copytree(source, tmp_path / source.name)
        named = {"vosk": copy} if source == kit.VOSK else {"whisper": str(copy)}
        with (copy / weights).open("r+b") as file:
            file.truncate(5000)
        with pytest.raises(Problem, match="is damaged"):
            find_ears(**named)


@pytest.mark.parametrize(
    ("seconds", "best"), [(0.5, ["whisper-large-v3-turbo"]), (2, ["whisper-small"]), (9, [])]
)
def test_a_slower_machine_gets_a_smaller_model(site, tmp_path, seconds, best):
    store().mkdir()
    (store() / "pace.txt").write_text(str(seconds))
    assert pace.keeping_up(tmp_path)[:1] == best


def test_the_machine_is_timed_only_once(ears, site, tmp_path):
    store().mkdir()
    first = pace.pace(ears.quick_whisper)
    assert pace.pace(tmp_path / "no model here") == pytest.approx(first, abs=0.001)
