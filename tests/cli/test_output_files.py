import subprocess

import pytest

from support import AMBIGUOUS, EASY, MEDIUM, SATDOKU, THIRD, cli, lines, wait_until


@pytest.fixture
def killed(planted, tmp_path):
    """Starts a run, kills it in the middle, and returns a function that runs it again."""

    def start(form="jsonl"):
        (tmp_path / "in.txt").write_text(
            lines(AMBIGUOUS, "123456789" * 8, *[EASY] * 9, THIRD, *[MEDIUM] * 9)
        )
        arguments = ["check", "in.txt", "-b", "faulty:hangs:hanging", "-j", "1", "--format", form]
        run = subprocess.Popen([*SATDOKU, *arguments, "-o", "out"], cwd=tmp_path, env=planted)
        journal = tmp_path / "out.resume"
        wait_until(
            lambda: (tmp_path / "hanging").exists() and "unique" in journal.read_text(),
            "some results",
        )
        run.kill()
        run.wait()
        return lambda *more: cli(*arguments, *more, cwd=tmp_path, plugins=planted)

    return start


@pytest.mark.parametrize("form", ["jsonl", "csv", "line"])
def test_a_killed_run_is_resumed_with_each_puzzle_once(killed, tmp_path, form):
    again = killed(form)
    with (tmp_path / "out").open("a") as stream:
        stream.write("half a rec")
    for _ in range(2):
        outcome = again("-o", "out", "--resume")
        assert "resuming after" in outcome.stderr
        assert outcome.returncode == 2
        assert (tmp_path / "out").read_text() == again().stdout


def test_an_existing_file_stays_whole_until_the_end(killed, tmp_path):
    (tmp_path / "out").write_text("earlier results")
    again = killed()
    assert (tmp_path / "out").read_text() == "earlier results"
    again("-o", "out", "--resume")
    assert (tmp_path / "out").read_text() == again().stdout
    assert not (tmp_path / "out.partial").exists()


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        ("in.txt", lambda text: text + lines(EASY), "input has changed"),
        ("out", lambda text: text.replace("multiple", "unique  "), "out has changed"),
        ("out.resume", lambda text: text[:20], "damaged"),
        ("out.resume", lambda text: text.replace('"jsonl"', '"csv"'), "options have changed"),
    ],
)
def test_resume_refuses_after_a_change(killed, tmp_path, name, change, reason):
    again = killed()
    (tmp_path / name).write_text(change((tmp_path / name).read_text()))
    before = (tmp_path / "out").read_text()
    outcome = again("-o", "out", "--resume")
    assert (outcome.returncode, (tmp_path / "out").read_text()) == (2, before)
    assert reason in outcome.stderr


@pytest.mark.parametrize("command", ["solve", "explain", "diagnose", "render", "encode", "compare"])
def test_a_failed_run_leaves_the_file_whole(tmp_path, command):
    (tmp_path / "out").write_text("earlier results")
    assert cli(command, "missing.txt", "-o", "out", cwd=tmp_path).returncode == 2
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("out", "earlier results")
    ]


def test_a_finished_run_leaves_only_its_file(tmp_path):
    assert cli("check", EASY, "-o", "out", cwd=tmp_path).stdout == ""
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["in.txt", "-o", "in.txt"],
        [".", "-o", "out.txt"],
        ["in.txt", "-o", "no/such/folder"],
        ["in.txt", "--resume"],
        ["-", "-o", "out", "--resume"],
    ],
)
def test_impossible_outputs_are_refused(tmp_path, arguments):
    (tmp_path / "in.txt").write_text(EASY)
    assert cli("solve", *arguments, cwd=tmp_path, stdin=EASY).returncode == 2
    assert (tmp_path / "in.txt").read_text() == EASY
