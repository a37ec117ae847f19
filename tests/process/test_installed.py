"""The bot as a host gets it: installed away from the checkout, with only what it declares."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.loopback import BotProcess
from tests.loopback.process import ROOT
from tests.process.scenes import play_lockpick

PACKAGES = sysconfig.get_path("purelib")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def needed_by(requirements, extras=("",)):
    for wanted in map(Requirement, requirements):
        if not wanted.marker or any(wanted.marker.evaluate({"extra": extra}) for extra in extras):
            found = metadata.distribution(wanted.name)
            yield found
            yield from needed_by(found.requires or (), ("", *wanted.extras))


def install(target, folder):
    """Install in a new environment. Dependencies are linked in, so that no network is needed."""
    venv.create(folder, symlinks=True)
    pip = (folder / "bin/python", "-m", "pip", "install", "--ignore-installed", "--no-index")
    run(
        *pip, "--no-deps", "--no-build-isolation", target, env=os.environ | {"PYTHONPATH": PACKAGES}
    )
    (packages,) = folder.glob("lib/*/site-packages")
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    tops = {file.parts[0] for each in needed_by(declared) for file in each.files}
    for name in tops - {"..", "__pycache__"}:
        (packages / name).symlink_to(Path(PACKAGES, name))


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    for package in ("bot", "readers", "rules", "storage"):
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    return copy


async def test_installed_from_a_wheel_it_plays_the_lockpick_scene(
    discord, server, source, tmp_path
):
    run(sys.executable, "-m", "build", "--no-isolation", source)  # the wheel, from the sdist
    (wheel,) = source.glob("dist/*.whl")
    install(wheel, tmp_path / "env")
    shutil.rmtree(source)
    command = (tmp_path / "env/bin/spadework", "run")
    async with BotProcess(discord, tmp_path, command, installed=True) as bot:
        await play_lockpick(server)
        assert "For players" in (await server.player.command("help")).text
        assert await bot.stop() == 0
    assert (tmp_path / "spadework.db").stat().st_mode & 0o077 == 0


async def test_installed_from_git_the_procfile_plays_the_scene(discord, server, source, tmp_path):
    git = ("git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.com")
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "The working tree")
    install(f"git+{source.as_uri()}", tmp_path / "env")
    shutil.rmtree(source)
    shutil.copy(ROOT / "Procfile", tmp_path)
    honcho = (sys.executable, "-m", "honcho", "start")
    path = f"{tmp_path}/env/bin{os.pathsep}{os.defpath}"
    async with BotProcess(discord, tmp_path, honcho, installed=True, PATH=path) as host:
        try:
            await play_lockpick(server)
        finally:
            await host.stop()  # and not killed, or honcho would leave the bot running
    assert "Stopped" in host.log
