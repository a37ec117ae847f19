"""The `spadework` command. Each subcommand is a module in bot/terminal."""

import argparse
import importlib
import io
import sys

from rules.errors import Refusal

# Only the chosen module is imported, so that `run` never pays for NumPy or the simulator.
COMMANDS = {
    "run": "run the bot",
    "sheet": "print what the bot reads from a character file",
    "adventure": "check an adventure file, and forecast its tasks",
    "simulate": "play an adventure file's economy for a season or for years",
    "odds": "forecast how long a task will take",
    "demo": "try the bot on a simulated server in your browser",
    "doctor": "check the settings, database, disk and token",
    "backup": "copy the database to a file, even while the bot runs",
    "restore": "replace what the database holds with a backup",
    "migrate": "back up the database and bring it up to date",
}


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may have no way to show "Zoë"
        sys.stdout.reconfigure(errors="backslashreplace")
    listing = "\n".join(f"  {name:11}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="spadework",
        description="A Discord bot that makes long actions playable in GURPS.",
        epilog=f"commands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="one of those below")
    parser.add_argument("rest", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    chosen = parser.parse_args(argv)
    command = importlib.import_module(f"bot.terminal.{chosen.command}")
    options = argparse.ArgumentParser(
        prog=f"spadework {chosen.command}", description=COMMANDS[chosen.command]
    )
    command.add_arguments(options)
    try:
        return command.run(options.parse_args(chosen.rest)) or 0
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return getattr(refusal, "exit_status", 1)
