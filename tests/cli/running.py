"""The `tenfoot` command, run in this process or as one of its own."""

import json
import subprocess
import sys
from typing import NamedTuple

from click.testing import CliRunner

from tenfoot.cli import main
from tenfoot.cli.play import split


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.code, self.out.count("\n")) == (0, 1), self
        return json.loads(self.out)


def run(*words, stdin=None):
    result = CliRunner().invoke(main, list(map(str, words)), stdin, catch_exceptions=False)
    return Ran(result.exit_code, result.stdout, result.stderr)


def spawn(*words, stdin=b"", **how):
    command = [sys.executable, "-m", "tenfoot", *words]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=120, **how)
    return Ran(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))


def do(*lines):
    """Each line must be done. Returns the status after the last."""
    for line in lines:
        status = run("--json", *split(line)).json
    return status


def said(line):
    ran = run(*split(line))
    assert ran.code == 0, ran
    return ran.out
