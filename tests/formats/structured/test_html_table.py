"""Pages with more than one plain table."""

import pytest

from formats.exports import html
from formats.spellings import one, outcomes, refusal, sample, solved

CELLS, OTHER = sample(), sample(9, 1)


def test_several_tables_and_a_solution():
    assert outcomes(html(CELLS) + html(OTHER)) == [CELLS, OTHER]
    assert list(one(f"{html(CELLS)}<h2>Solution</h2>{html(solved())}").claim.solution) == solved()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (html(CELLS).replace("<td></td>", "", 1), ":2: row 1 has 8 cells"),
        (html(CELLS).replace("<td></td>", "<td>?!</td>", 1), "'?!' at r1c1"),
        (html(CELLS).replace("<td></td>", "<td><img src=5.png></td>", 1), "'<img>' at r1c1"),
        (html(CELLS).replace("<td>", "<td colspan=2>", 1), "merged cells"),
        ("<table><tr><td>" * 50, "nested"),
        ("<html><p>Nothing</p></html>", "no puzzle found"),
    ],
)
def test_refusal(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    "text",
    [html(CELLS).replace("<td>", '<td class="cage-top">', 1), f"<h1>Killer</h1>{html(CELLS)}"],
)
def test_signs_of_rules_are_warned_of(text):
    assert one(text).reading.warnings or one(text).unread
