"""Points discord.py at the loopback server before any of the program's own code runs.

Python imports this at start-up when its folder is on PYTHONPATH, so the real `spadework` command
can be tested without a setting that could send a token anywhere but Discord.
"""

import os
import sys
import traceback


def redirect():
    import discord
    import yarl

    address = f"127.0.0.1:{int(os.environ['LOOPBACK_PORT'])}"
    discord.http.Route.BASE = f"http://{address}/api"
    discord.Asset.BASE = f"http://{address}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")


try:
    # The worker has no token and never imports discord.py, which would add to its measured size.
    if "bot.core.runtime.worker_jobs" not in sys.orig_argv:
        redirect()
except Exception:  # noqa: BLE001 - Python would carry on, and the bot would call the real Discord.
    traceback.print_exc()
    os._exit(70)
