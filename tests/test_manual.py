"""The manual stays true to the program. Run this module to rewrite its table of commands."""

import re

from tests.kit import ROOT
from voicedealer.desktop.terminal.terminal import key_name
from voicedealer.language.commands import COMMANDS

PAGE = ROOT / "docs" / "commands.md"
HEADER = "| Say | Key | What it does |\n|---|---|---|\n"


def table():
    rows = (f"| {c.help} | {key_name(c.key or '')} | {c.does} |\n" for c in COMMANDS.values())
    return HEADER + "".join(rows)


def test_the_table_of_commands_is_up_to_date():
    assert PAGE.read_text("utf-8").endswith(table())


def test_no_two_commands_share_a_key():
    keys = [command.key for command in COMMANDS.values() if command.key]
    assert len(keys) == len(set(keys))


def test_every_link_leads_to_a_file():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text("utf-8").split(HEADER)[0] + table(), "utf-8")
