"""The package, installed outside the checkout, runs the example of its README."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]


def pip(command, *arguments):
    subprocess.run([sys.executable, "-m", "pip", command, *OFFLINE, *arguments], check=True)


def as_wheel(checkout):
    pip("wheel", "--wheel-dir", checkout, checkout / "proto/python")
    return next(checkout.glob("*.whl"))


def as_git_url(checkout):
    git = ["git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Test"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    return f"git+{checkout.as_uri()}#subdirectory=proto/python"


@pytest.mark.parametrize("source", [as_wheel, as_git_url])
def test_it_runs_its_example(source, tmp_path):
    shutil.copytree("proto/python", tmp_path / "checkout/proto/python")
    shutil.copytree("examples/rpgmaker", tmp_path / "home/examples/rpgmaker")
    pip("install", "--target", tmp_path / "site", source(tmp_path / "checkout"))
    assert (tmp_path / "site/fray/py.typed").exists()
    example = re.search("```python\n(.*?)```", Path("proto/python/README.md").read_text(), re.S)[1]
    output = subprocess.check_output(
        [sys.executable, "-c", example],
        cwd=tmp_path / "home",
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        text=True,
    )
    assert output.startswith("victory\n{")
