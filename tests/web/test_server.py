"""The real program: its guards, its caps, and its processes."""

import json
import os
import signal
import socket
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

import satdoku
from satdoku.web import limits
from support import EASY, ROOT, all_gone, cli, posix_only, wait_until
from web.serving import address, serving

# At the peak of hardness: no verdict comes soon.
ENDLESS = address(satdoku.generate(size=49, fill=0.5, seed=1)[0])


@pytest.fixture(scope="module")
def server():
    with serving(ROOT / "instances" / "examples.txt") as started:
        yield started


def test_it_listens_on_loopback_alone_and_offers_its_input(server):
    listening = [
        each.laddr
        for each in psutil.Process(server.process.pid).net_connections()
        if each.status == "LISTEN"
    ]
    assert listening == [("127.0.0.1", server.port)]
    assert len(json.load(server.request("GET", "/api/start"))["choices"]) == 3
    policy = server.request("GET", "/").getheader("content-security-policy")
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
    ],
)
def test_a_foreign_request_is_refused(server, headers):
    assert server.request("POST", "/api/menus", "{}", **headers).status == 403
    assert server.request("POST", "/api/menus", "{}", Origin=server.url[:-1]).status == 200


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/api/edit", "{", 400),
        ("/api/edit", "[" * 100_000, 400),
        ("/api/edit", "[" * 900 + "]" * 900, 400),
        ("/api/edit", '{"address": 3}', 400),
        ("/api/read", " " * (limits.MAX_BODY_BYTES + 1), 413),
        ("/api/other", "{}", 404),
    ],
    ids=range(6),
)
def test_a_bad_request_gets_a_message(server, path, body, status):
    response = server.request("POST", path, body)
    assert (response.status, "error" in json.loads(response.readline())) == (status, True)


def test_a_request_names_no_file_and_no_program(server, tmp_path):
    (file := tmp_path / "p.txt").write_text(EASY)
    (plugin := tmp_path / "e.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert "error" in server.ask("read", text=str(file))[0]
    for encoding, backend in [
        (f"{plugin}:E", "cpsat"),
        ("log", f"exec:touch {tmp_path}/ran"),
        (f"log,{plugin}:E", "cpsat"),
        ("log", "exec"),
    ]:
        asked = server.ask(
            "compare", address=address(EASY), encodings=[encoding], backends=[backend]
        )
        assert "is no name" in asked[0]["error"]
    assert not (tmp_path / "ran").exists()
    assert server.request("GET", "/../app.py").status == 404


def started(server, task="verdict", **fields):
    connection = socket.create_connection(("127.0.0.1", server.port))
    body = json.dumps({"address": ENDLESS, **fields})
    connection.sendall(
        f"POST /api/{task} HTTP/1.0\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    return connection


def solver_at_work(server):
    """A worker's own worker, once it has worked for longer than any takes to start."""
    found = []

    def is_there():
        for each in server.descendants():
            with suppress(psutil.Error):
                if each.ppid() != server.process.pid and each.cpu_times().user > 0.7:
                    found.append(each)
        return found

    wait_until(is_there, "a solver at work")
    return found[0]


def test_hanging_up_stops_the_solver_and_an_edit_never_waits_for_it(server):
    with started(server):
        solver = solver_at_work(server)
        assert "board" in server.ask("edit", address=address(EASY))[0]
        assert not all_gone([solver])
    wait_until(lambda: all_gone([solver]), "the end of the solver")


@posix_only
@pytest.mark.parametrize(("task", "least"), [("verdict", -20), ("details", 10)])
def test_only_the_slower_work_has_a_lower_priority(task, least):
    with serving() as own, started(own, task, status="unique"):
        solver = solver_at_work(own)
        assert solver.nice() == max(os.nice(0), least)
        session = Path(f"/proc/{solver.pid}/autogroup")
        if session.exists() and os.geteuid() == 0:
            assert session.read_text().split()[-1] == str(max(solver.nice(), 0))


def test_a_crashed_worker_is_one_message(server):
    with started(server) as connection:
        solver_at_work(server).parent().kill()
        events = connection.makefile().read().partition("\n\n")[2].splitlines()
    assert "process died" in events[0] and events[1:] == ['{"end": true}']
    assert server.ask("verdict", address=address(EASY))[0]["verdict"]["status"] == "unique"


@posix_only
def test_jobs_are_capped_and_ctrl_c_leaves_no_process():
    with serving() as own, ExitStack() as stack:
        for _ in range(limits.MAX_SOLVING_JOBS):
            stack.enter_context(started(own))
        solver_at_work(own)
        assert "busy" in own.ask("verdict", address=address(EASY))[0]["error"]
        assert "board" in own.ask("edit", address=address(EASY))[0]
        everything = own.descendants()
        own.process.send_signal(signal.SIGINT)
        assert (own.process.wait(), own.process.stderr.read()) == (
            130,
            "Ctrl-C stops the server.\n",
        )
        wait_until(lambda: all_gone(everything), "the end of every worker")


def test_what_cannot_be_served_is_refused(server):
    for arguments, message in [
        (["--port", server.port], "cannot listen on port"),
        (["12345"], "too few"),
    ]:
        outcome = cli("serve", "--no-open", *arguments)
        assert (outcome.returncode, outcome.stdout, message in outcome.stderr) == (2, "", True)
