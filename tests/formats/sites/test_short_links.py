"""Short links, against a server on loopback that stands in for the site."""

import gzip
import json
import ssl
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest
import trustme

import satdoku
from satdoku import InputError
from satdoku.formats.sites import short_links
from satdoku.formats.sites.lzstring import pack
from satdoku.web.request import puzzle_at
from satdoku.web.tasks import perform
from support import cli

GIVENS = "1...  ..2.  .3..  ...4".replace(" ", "")
CELLS = [
    [{"value": int(d)} if d != "." else {} for d in GIVENS[at : at + 4]] for at in (0, 4, 8, 12)
]
BOXES = [[[y + r, x + c] for r in (0, 1) for c in (0, 1)] for y in (0, 2) for x in (0, 2)]
DOCUMENT = json.dumps(
    {"cells": CELLS, "regions": BOXES, "metadata": {"rules": "Normal sudoku rules apply."}}
)
FPUZZLES = json.dumps(
    {"size": 4, "grid": [[c | {"given": True} if c else c for c in row] for row in CELLS]}
)
PUZZLE = next(satdoku.read(GIVENS))
LINK = "https://sudokupad.app/good"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.answers.get(self.path.removeprefix("/api/puzzle/"), (404, b"", {}))
        with suppress(OSError):
            if callable(answer):
                return answer(self)
            status, body, headers = answer
            self.send_response(status)
            for key, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(key, str(value))
            self.end_headers()
            self.wfile.write(body)
        return None

    def log_message(self, *message):
        pass


@contextmanager
def serving(authority):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.origin, server.ended = f"https://127.0.0.1:{server.server_port}", Event()
        server.asked, server.answers = [], {"good": (200, f"scl{pack(DOCUMENT)}".encode(), {})}
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.ended.set()
            server.shutdown()


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture(autouse=True)
def site(authority, monkeypatch):
    with authority.cert_pem.tempfile() as trusted, serving(authority) as server:
        server.pauses = []
        monkeypatch.setenv("SSL_CERT_FILE", trusted)
        monkeypatch.setattr(short_links, "ORIGIN", server.origin)
        monkeypatch.setattr(short_links, "sleep", server.pauses.append)
        monkeypatch.setattr(short_links, "_next_request", 0.0)
        yield server


def entries(text, **options):
    return list(satdoku.read(text, fetch=True, on_error="keep", **options))


def refusal(text):
    (entry,) = entries(text)
    return entry.message


def test_without_the_flag_nothing_is_asked_and_the_refusal_names_it(site):
    for text in LINK, f"Monday {LINK}", f"id,puzzle\n1,{LINK}", json.dumps({"puzzle": LINK}):
        with pytest.raises(InputError, match=r"short link.*--fetch"):
            list(satdoku.read(text))
    with pytest.raises(satdoku.UsageError):
        satdoku.solve(LINK, fetch="no")
    assert site.asked == []


@pytest.mark.parametrize(
    "link",
    [
        LINK,
        "sudokupad.app/good/",
        "http://www.sudokupad.app/sudoku/good?setting-nogrid=1",
        "https://sudokupad.app/?puzzleid=good",
        "https://app.crackingthecryptic.com/sudoku/good",
        "https://cracking-the-cryptic.web.app/sudoku/good",
        f"{LINK} Monday",
        f"Monday: {LINK}",
    ],
)
def test_each_spelling_asks_for_the_same(site, link):
    assert entries(link) == [PUZZLE]
    assert site.asked == ["/api/puzzle/good"]


@pytest.mark.parametrize(
    "body", [DOCUMENT, f"\ufeffctc{pack(DOCUMENT)}\n", f"fpuzzles{pack(FPUZZLES)}", FPUZZLES]
)
def test_each_form_of_answer_is_read(site, body):
    site.answers["good"] = 200, gzip.compress(body.encode()), {"Content-Encoding": "gzip"}
    assert entries(LINK) == [PUZZLE]


@pytest.mark.parametrize(
    "form",
    [
        "{}\n{}\n{}",
        "One {}\nTwo {}\nThree {}",
        "id,puzzle\n1,{}\n2,{}\n3,{}",
        "name,link\nOne,{}\nTwo,{}\nThree,{}",
        '{{"puzzle": "{}"}}\n{{"url": "{}"}}\n{{"puzzle": "{}"}}',
        '["{}", "{}", "{}"]',
    ],
)
def test_one_that_fails_costs_one_record(site, form):
    first, failed, last = entries(form.format(LINK, "https://sudokupad.app/gone", LINK))
    assert first == last == PUZZLE and "404" in failed.message
    assert len(site.asked) == 3
    assert site.pauses[0] == 0 and all(0 < each <= 1 for each in site.pauses[1:])


def test_a_link_that_only_credits_a_grid_is_not_fetched(site):
    credited = f"Source: {LINK}\n{GIVENS}", f"puzzle,url\n{GIVENS},{LINK}", f"{GIVENS} {LINK}"
    for text in *credited, json.dumps({"puzzle": GIVENS, "url": LINK}):
        assert entries(text) == [PUZZLE]
    assert site.asked == []


def test_functions_take_it(site):
    assert satdoku.solve(LINK, fetch=True).puzzle == PUZZLE
    assert next(satdoku.check_many([LINK], fetch=True, jobs=1)).puzzle == PUZZLE
    assert satdoku.convert([LINK, LINK], "line", fetch=True).count(GIVENS) == 2
    assert satdoku.solve(LINK, fetch=True, from_format="link").puzzle == PUZZLE
    site.answers["empty"] = (
        200,
        json.dumps(json.loads(FPUZZLES) | {"grid": [[{}] * 4] * 4}).encode(),
        {},
    )
    assert satdoku.generate(rules="sudokupad.app/empty", fetch=True)[0].size == 4


def test_the_command_line_takes_it(site):
    assert cli("check", LINK).returncode == 2 and site.asked == []
    for command in "check", "convert", "render":
        assert cli(command, LINK, "--fetch").returncode == 0


def test_the_page_fetches_only_by_its_own_task(site):
    fields = {"text": LINK, "fetch": True, "host": "127.0.0.1"}
    (refused,) = map(json.loads, perform("read", fields))
    assert "Fetch" in refused["error"] and site.asked == []
    (reply,) = map(json.loads, perform("fetch", fields))
    assert puzzle_at(reply["board"]["address"]) == PUZZLE


def test_an_id_is_checked_and_escaped(site):
    for id in (
        "..",
        "a/../../b",
        "a/%2e%2e/b",
        "a%3Fb",
        "a%0d%0aX:y",
        "a%5Cb",
        "/a",
        "a%00",
        "a" * 201,
    ):
        assert "not the id" in refusal(f"https://sudokupad.app/{id}")
    assert site.asked == []
    refusal("https://sudokupad.app/caf%C3%A9/it's%20@1")
    assert site.asked == ["/api/puzzle/caf%C3%A9/it%27s%20%401"]


def test_other_sites_short_links_are_not_fetched(site):
    for link in "tinyurl.com/good", "f-puzzles.com/?id=good", "sudokumaker.app/p/good":
        assert "short link" in refusal(f"https://{link}")
    assert site.asked == []


@pytest.mark.parametrize(
    "answer, cause",
    [
        ((500, b"", {}), "500"),
        ((200, b"<!DOCTYPE html><html>\x1b[2J", {}), "no puzzle"),
        ((200, b"", {}), "empty"),
        ((200, LINK.encode(), {}), "no puzzle"),
        ((200, b"scl" + pack(DOCUMENT)[:-20].encode(), {}), "cut short"),
        ((200, b"scl", {"Content-Length": 99}), "cut short"),
        ((200, b"scl", {"Content-Encoding": "gzip"}), "damaged"),
        ((200, b" " * 2_000_001, {}), "limit"),
        ((200, gzip.compress(b" " * 9_000_000), {"Content-Encoding": "gzip"}), "limit"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_answer_is_an_error_with_its_cause(site, answer, cause):
    site.answers["good"] = answer
    assert cause in (message := refusal(LINK)) and message.isprintable()
    assert len(site.asked) == 1


@pytest.mark.parametrize(
    "header, least", [({"Retry-After": 20}, 10), ({"Retry-After": 10**8}, 20), ({}, 2)]
)
def test_after_429_the_pause_is_longer(site, header, least):
    site.answers["busy"] = 429, b"", header
    failed, puzzle = entries(f"sudokupad.app/busy\n{LINK}")
    assert "429" in failed.message and puzzle == PUZZLE
    assert least < site.pauses[1] <= short_links.LONGEST_PAUSE_SECONDS


@pytest.mark.parametrize("start", [None, b"HTTP/1.0 200 OK\r\nX: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_an_answer_that_is_late_or_drips_is_given_up(site, monkeypatch, start):
    def drip(handler):
        handler.wfile.write(start or b"")
        while not site.ended.wait(0.02):
            handler.wfile.write(b"x" if start else b"")

    monkeypatch.setattr(short_links, "TIMEOUT_SECONDS", 0.2)
    site.answers["good"] = drip
    assert "seconds" in refusal(LINK)


def test_a_redirect_is_followed_only_within_the_site(site, authority):
    site.answers["moved"] = 301, b"", {"Location": "good"}
    site.answers["circle"] = 302, b"", {"Location": "circle"}
    assert entries("sudokupad.app/moved") == [PUZZLE]
    assert "redirects" in refusal("sudokupad.app/circle")
    with serving(authority) as other:
        place = other.origin.removeprefix("https:")
        plain = site.origin.replace("https", "http")
        for target in other.origin, place, f"{site.origin}@{place[2:]}", site.origin + place, plain:
            site.answers["away"] = 302, b"", {"Location": f"{target}/api/puzzle/good"}
            assert "redirects" in refusal("sudokupad.app/away")
        assert other.asked == []


def test_a_certificate_that_is_not_trusted_is_refused(monkeypatch):
    with serving(trustme.CA()) as stranger:
        monkeypatch.setattr(short_links, "ORIGIN", stranger.origin)
        assert "secure" in refusal(LINK) and stranger.asked == []


def test_the_environment_names_no_other_host(site, authority, monkeypatch):
    with serving(authority) as other:
        for name in "HTTPS_PROXY", "https_proxy", "ALL_PROXY":
            monkeypatch.setenv(name, other.origin)
        assert entries(LINK) == [PUZZLE] and site.asked == ["/api/puzzle/good"]
