"""`spadework demo`: the real bot on a simulated server, in the browser."""

import argparse
import asyncio
import contextlib
import importlib.util
import pkgutil
import signal
import webbrowser

from bot.demo import scenes
from rules.errors import Refusal

SCENES = [module.name for module in pkgutil.iter_modules(scenes.__path__)]
FIRST_SCENE = "lock"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scene", nargs="?", default=FIRST_SCENE, choices=SCENES, help=f"default: {FIRST_SCENE}"
    )
    parser.add_argument("--port", type=int, default=0, help="on this machine only; default: any")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(arguments: argparse.Namespace) -> None:
    if importlib.util.find_spec("simcord") is None:
        raise Refusal('The demo needs its extra: run `make demo`, or `pip install ".[demo]"`.')
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(arguments))


async def _serve(arguments: argparse.Namespace) -> None:
    from bot.demo.page.server import serving
    from bot.demo.page.stage import Stage
    from bot.demo.scenery import scene_named

    stopped = asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # Windows has only Ctrl+C
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    offered = [scene_named(name) for name in sorted(SCENES, key=lambda name: name != FIRST_SCENE)]
    stage = Stage()
    try:
        await stage.begin(scene_named(arguments.scene))
        async with serving(stage, offered, arguments.port) as address:
            print(
                f"Spadework is running on a simulated Discord, at\n\n  {address}\n\n"
                "Only this machine can open it, and nothing is kept. Ctrl+C stops it.",
                flush=True,
            )
            if not arguments.no_browser:
                await asyncio.to_thread(webbrowser.open, address)
            await stopped.wait()
    finally:
        await stage.close()
