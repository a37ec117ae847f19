"""A stand-in for Discord on 127.0.0.1, for what simcord cannot show: sockets, signals and load.

async with Discord() as discord, BotProcess(discord, folder):
    server = discord.add_server()
    await server.gm.command("campaign start")
"""

from tests.loopback.people import Interaction, Person, Server, Upload
from tests.loopback.process import BotProcess, until
from tests.loopback.rest import CUT, HANG, TOKEN, Discord

__all__ = [
    "CUT",
    "HANG",
    "TOKEN",
    "BotProcess",
    "Discord",
    "Interaction",
    "Person",
    "Server",
    "Upload",
    "until",
]
