"""A prompt or a label withholds a verdict only if it says more than the ordinary task."""

import json

import pytest

from formats.spellings import doubts, line, one, packed, sample, solved

CELLS = sample()
P = line(CELLS)


def places(sentence):
    prompt = f"{sentence}\n{packed(CELLS)}"
    return prompt, json.dumps({"question": prompt}), json.dumps({"puzzle": P, "prompt": prompt})


@pytest.mark.parametrize(
    "sentence",
    [
        "Each of the nine 3x3 sub-grids must contain all digits from 1 to 9 without repetition.",
        "No number may appear twice in the same row, column or block.",
        "Your answer must be a string of 81 digits, wrapped in <answer> tags.",
        "The pre-filled cells must remain unchanged.",
    ],
)
def test_the_ordinary_task_is_understood(sentence):
    assert not any(doubts(one(text)) for text in places(sentence))


@pytest.mark.parametrize(
    "sentence",
    [
        "Digits may repeat in a box.",
        "Digits cannot repeat in a row, but may repeat in a box.",
        "Each row must have the same digit in column 1.",
        "The digit in row 1 must be 9.",
        "The top-left cell is a 4.",
        "The first row is in increasing order.",
        "The centres of the nine boxes are all different.",
        "The 3x3 box rule does not apply.",
        "There are no boxes in this one.",
        "One of the givens is wrong.",
    ],
)
def test_any_other_demand_is_unread(sentence):
    assert all(one(text).reading.unread for text in places(sentence))


@pytest.mark.parametrize(
    "text",
    [
        f"puzzle,difficulty_label,tier,n_constraints\n{P},Killer,killer,324",
        json.dumps({"puzzle": P, "symmetry_type": "anti-diagonal", "level": "killer"}),
        f"# Difficulty: Killer\n{P}",
        f"# needs an X-Wing and a Skyscraper\n{P}",
    ],
)
def test_a_rating_or_a_technique_names_no_rule(text):
    reading = one(text).reading
    assert (reading.unread, reading.names) == ((), ())


@pytest.mark.parametrize("answer", ["I give up", "12345"])
def test_a_grid_in_the_working_does_not_stand_in_for_a_tagged_answer(answer):
    reply = f"<think>{line(solved())}</think><answer>{answer}</answer>"
    assert one(json.dumps({"puzzle": P, "answer": reply})).claim.is_malformed
