"""A private `fray serve`, for what only the program can do: run scripts, and use threads."""

import http.client
import json
import secrets
import subprocess
import tempfile
import weakref
from pathlib import Path
from typing import Any

from fray._library import FrayError, find_program, to_json

GAME, OLDER = "game", "older"  # The names that the folders are served under.
# A private server has no other clients to protect, and its owner may pause for as long as it likes.
LIMITS = {"job_seconds": 86400 * 7, "body_bytes": 2**26, "drain_seconds": 1}


def _program() -> str:
    if program := find_program():
        return program
    raise FileNotFoundError("the fray program is not on the PATH; install it, or set FRAY")


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    process.wait()


class Server:
    """Serves a game on loopback, to the holder of a secret token, and stores nothing."""

    def __init__(self, folder: str, older: str | None = None) -> None:
        token = secrets.token_hex(24)
        self._headers = {"Authorization": f"Bearer {token}"}
        command = [_program(), "serve", "--game", f"{GAME}={folder}", "--listen", "127.0.0.1:0"]
        command += ["--db", ":memory:", "--run-uploaded-scripts"]
        if older:
            command += ["--game", f"{OLDER}={older}"]
        for name, value in LIMITS.items():
            command += ["--limit", f"{name}={value}"]
        with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as log:
            tokens = Path(scratch, "tokens")
            tokens.write_text(token + "\n")
            process = subprocess.Popen(
                [*command, "--tokens", str(tokens)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
            )
            self.close = weakref.finalize(self, _stop, process)
            assert process.stdout
            with process.stdout:
                greeting = process.stdout.readline().decode()
            if not greeting.startswith("listening on "):
                self.close()
                log.seek(0)
                raise FrayError(log.read().decode(errors="replace").strip())
        self._port = int(greeting.rpartition(":")[2])

    def text(self, method: str, path: str, body: object = None) -> str:
        if not self.close.alive:
            raise RuntimeError("the environment is closed")
        connection = http.client.HTTPConnection("127.0.0.1", self._port)
        try:
            connection.request(method, path, None if body is None else to_json(body), self._headers)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        if response.status >= http.HTTPStatus.BAD_REQUEST:
            raise error_of(json.loads(text))
        return text

    def call(self, method: str, path: str, body: object = None) -> dict[str, Any]:
        return dict(json.loads(self.text(method, path, body)))


def error_of(problem: dict[str, Any]) -> FrayError:
    parts = (problem.get(part) for part in ("file", "pointer", "detail"))
    return FrayError(": ".join(part for part in parts if part))
