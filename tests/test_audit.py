"""`voicedealer audit`, as a user runs it."""

import json
import os
import subprocess

import pytest
import soundfile

from tests import kit
from tests.room import PROGRAM
from voicedealer.audio import EAR_RATE
from voicedealer.games.bhasadd.keyword_rule import rule_met

SCENES = kit.SHARED / "scenes"


def audit(*arguments, **env):
    command = [PROGRAM, "audit", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | env)


@pytest.fixture(scope="module")
def wav(speak, tmp_path_factory):
    path = tmp_path_factory.mktemp("audit") / "scene.wav"
    text = "Hold the ladder while I pick a mango. That mango is for the tigers."
    soundfile.write(path, speak(text), EAR_RATE)
    return path


def test_the_json_lists_near_misses_apart_from_uses(wav):
    done = audit(wav, "--keywords", "Mango, ladder ,tiger", "--json")
    result = json.loads(done.stdout)
    assert result["counts"] == {"Mango": 2, "ladder": 1, "tiger": 0}
    assert (done.returncode, result["rule_met"], type(result["sure"])) == (0, False, bool)
    assert {"keyword", "start", "end", "heard", "certainty"} <= set(result["uses"][0])
    assert [use["keyword"] for use in result["near"]] == ["tiger"]


def test_the_plain_account_gives_counts_times_and_the_ruling(wav):
    done = audit(wav, "--keywords", "mango,ladder,tigers", "--whisper-model", "none")
    assert "mango: twice.\n  at 0:01" in done.stdout
    assert "kept" in done.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--keywords", "mango,ladder"], "three keywords, not 2"),
        (["--keywords", "a,b,c,d"], "three keywords, not 4"),
        (["--keywords", "mango,Mango,visa"], "given twice"),
        (["--keywords", "mango,?!,visa"], "not a word"),
        ([], "--keywords"),
        (["--keywords", "a,b,c", "--vosk-model", "."], "lacks"),
        (["--keywords", "a,b,c", "--whisper-model", "huge"], "no Whisper model"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_exit(wav, arguments, cause):
    done = audit(wav, *arguments)
    (line,) = done.stderr.splitlines()
    assert cause in line
    assert (done.returncode != 0, done.stdout) == (True, "")


@pytest.mark.slow
@pytest.mark.alone
@pytest.mark.timeout(1200)  # the first run fetches the largest model
@pytest.mark.skipif(not SCENES.is_dir(), reason="the recordings are not part of the project")
@pytest.mark.parametrize(
    ("file", "hand", "model"),
    [
        ("indian-table-1.ogg", 0, ""),  # no setting: the model that this machine plays with
        ("acted-close-1.ogg", 1, kit.WHISPER),
        ("read-close-1.ogg", 2, "whisper-large-v3-turbo"),
    ],
)
def test_real_speech_is_ruled_rightly(ears, file, hand, model):
    scenes = map(json.loads, (SCENES / "scenes.jsonl").read_text("utf-8").splitlines())
    truth = next(scene for scene in scenes if scene["file"] == file)["hands"][hand]
    words = ",".join(truth)
    done = audit(SCENES / file, "--keywords", words, "--json", VOICEDEALER_WHISPER_MODEL=model)
    result = json.loads(done.stdout)
    assert {word: min(2, count) for word, count in result["counts"].items()} == {
        word: min(2, count) for word, count in truth.items()
    }
    assert result["rule_met"] == rule_met(truth.values())
