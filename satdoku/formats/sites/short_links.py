"""Getting the puzzle of a short SudokuPad link. No other module asks anything of the network."""

import re
from concurrent.futures import Future
from threading import Lock, Thread
from time import monotonic, sleep
from urllib.parse import quote, unquote, urljoin

from satdoku.errors import InputError
from satdoku.formats.common.characters import shown
from satdoku.version import __version__

ORIGIN = "https://sudokupad.app"
# For a whole answer, with its redirects.
TIMEOUT_SECONDS = 10.0
PAUSE_SECONDS = 1.0
# The longest pause that the site may ask for.
LONGEST_PAUSE_SECONDS = 30.0
# After decompression. A puzzle full of drawings takes 40,000.
MAX_BYTES = 2_000_000
_MOST_REDIRECTS = 3
_ID = re.compile(r"(?=.{1,200}$)\w[-\w.~+@!' ]*(?:/\w[-\w.~+@!' ]*){0,3}")

_turn = Lock()
_next_request = 0.0


def checked_id(escaped: str) -> str:
    id = unquote(escaped).rstrip("/")
    if not _ID.fullmatch(id):
        raise InputError(f"{shown(id, 40)} is not the id of a SudokuPad puzzle")
    return id


def fetched(id: str) -> str:
    """What the site holds under a checked id."""
    global _next_request
    answer: Future[str] = Future()

    def work() -> None:
        try:
            answer.set_result(_get(f"/api/puzzle/{quote(id)}"))
        except Exception as error:
            answer.set_exception(error)

    with _turn:
        sleep(max(0, _next_request - monotonic()))
        # A socket's timeout is for each read, so an answer that drips would outlast it.
        Thread(target=work, daemon=True).start()
        try:
            return answer.result(TIMEOUT_SECONDS)
        except TimeoutError:
            cause = f"no whole answer came in {TIMEOUT_SECONDS:g} seconds"
        except InputError as error:
            cause = str(error)
        finally:
            _next_request = max(_next_request, monotonic() + PAUSE_SECONDS)
    raise InputError(f"{shown(id, 60)} could not be fetched from sudokupad.app: {cause}")


def _get(path: str) -> str:
    import urllib3

    deadline, body = monotonic() + TIMEOUT_SECONDS, bytearray()
    headers = urllib3.make_headers(accept_encoding="gzip", user_agent=f"satdoku/{__version__}")
    options = {"headers": headers, "timeout": 2 * TIMEOUT_SECONDS, "retries": False}
    try:
        # This pool reaches one host, and heeds no proxy of the environment.
        with urllib3.connection_from_url(ORIGIN, **options) as pool:
            for _ in range(1 + _MOST_REDIRECTS):
                with pool.urlopen("GET", path, redirect=False, preload_content=False) as reply:
                    if target := reply.get_redirect_location():
                        path = _own_path(urljoin(ORIGIN + path, target))
                        continue
                    _require_success(reply.status, reply.headers.get("Retry-After", ""))
                    while chunk := reply.read1(2**16):
                        body += chunk
                        if len(body) > MAX_BYTES:
                            raise InputError(f"its answer has over {MAX_BYTES:,} bytes, the limit")
                        if monotonic() > deadline:
                            raise TimeoutError
                    return body.decode("utf-8-sig", "replace").strip()
    except urllib3.exceptions.SSLError as error:
        raise InputError(f"no secure connection was made: {error}") from None
    except urllib3.exceptions.NewConnectionError:
        raise InputError("the site cannot be reached from here") from None
    except InputError:
        raise
    except (urllib3.exceptions.HTTPError, ValueError):
        raise InputError("its answer is damaged or cut short") from None
    raise InputError(f"it redirects more than {_MOST_REDIRECTS} times")


def _own_path(address: str) -> str:
    if not re.match(rf"{re.escape(ORIGIN)}/(?!/)", address):
        raise InputError(f"it redirects to {shown(address, 60)}, and no other site is asked")
    return address.removeprefix(ORIGIN)


def _require_success(status: int, retry_after: str) -> None:
    global _next_request
    if status == 429:
        is_stated = re.fullmatch("[0-9]{1,9}", retry_after)
        pause = int(retry_after) if is_stated else 10 * PAUSE_SECONDS
        _next_request = monotonic() + min(pause, LONGEST_PAUSE_SECONDS)
        raise InputError("it asks for fewer requests (HTTP 429); try again later")
    if status == 404:
        raise InputError("it has no such puzzle (HTTP 404)")
    if status != 200:
        raise InputError(f"it answers HTTP {status}")
