"""An account as text, as JSON and as a page."""

import json
from dataclasses import asdict
from html import escape

from voicedealer.records.history import Account, Round

JSON_FORMAT = 1

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: 1.05rem/1.5 system-ui, sans-serif; }}
main {{ max-width: 44rem; margin: auto; padding: 0 1rem 2rem; overflow-wrap: anywhere; }}
h1 {{ font-size: 1.5rem; }}
h2 {{ font-size: 1.2rem; margin-top: 2rem; border-bottom: 1px solid; }}
p {{ margin: 0.4rem 0; }}
th, td {{ padding-right: 1.5rem; text-align: left; }}
</style>
</head>
<body>
<main>
<h1>{title}</h1>
<table>
<caption>Scores</caption>
<tr><th scope="col">Name</th><th scope="col">Points</th></tr>
{scores}
</table>
{rounds}
</main>
</body>
</html>
"""


def round_text(round: Round) -> str:
    return "\n".join([f"{round.heading}.", *(f"  {line}" for line in round.lines)])


def text(account: Account) -> str:
    scores = ", ".join(f"{s.name} {s.points}{s.remark}" for s in account.summary.scores)
    rounds = map(round_text, account.rounds)
    return "\n\n".join([f"{account.summary.heading}.", *rounds, f"Scores: {scores}."])


def as_json(account: Account) -> str:
    summary = account.summary
    whole = {
        "format": JSON_FORMAT,
        "id": summary.id,
        "game": summary.game,
        "started": summary.started and summary.started.isoformat(),
        "status": summary.status,
        "scores": [asdict(standing) for standing in account.summary.scores],
        "rounds": [
            {"number": r.number, "revealed": r.revealed, **r.facts, "audit": r.lines}
            for r in account.rounds
        ],
    }
    return json.dumps(whole, indent=2) + "\n"


def page(account: Account) -> str:
    scores = (
        f'<tr><th scope="row">{escape(s.name)}</th><td>{s.points}{s.remark}</td></tr>'
        for s in account.summary.scores
    )
    rounds = (
        f"<h2>{escape(round.heading)}</h2>\n"
        + "\n".join(f"<p>{escape(line)}</p>" for line in round.lines)
        for round in account.rounds
    )
    title = escape(account.summary.heading)
    return _PAGE.format(title=title, scores="\n".join(scores), rounds="\n".join(rounds))
