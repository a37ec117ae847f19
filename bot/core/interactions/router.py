"""Buttons, menus and forms, each sent to the handler that its custom id names."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.core.delivery import wire
from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.interactions import flow, old_controls, seats
from bot.core.interactions.context import take_turns_as
from bot.core.interactions.showing import turn_away
from bot.core.runtime.logs import described
from rules.errors import Refusal

log = logging.getLogger(__name__)

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
handlers: dict[str, Callable[..., Awaitable[None]]] = {}


def handles(action: str) -> Callable[[Handler], Handler]:
    """Register a handler. After the interaction it is given the control's args, as strings."""

    def register(handler: Handler) -> Handler:
        if handlers.setdefault(action, handler) is not handler:
            raise ValueError(f"two handlers are called {action}")
        return handler

    return register


async def dispatch(interaction: discord.Interaction) -> None:
    data = cast(dict[str, Any], interaction.data or {})
    if "custom_id" not in data:
        return
    take_turns_as(interaction)
    route = wire.route_of(data["custom_id"])
    try:
        with flow.bot_of(interaction).gate.occupied():
            if route and (why := await _why_not(interaction, route)):
                await turn_away(interaction, why)
            else:
                await serve(interaction, data)
    except SQLAlchemyError:
        log.exception("The database failed")
        await flow.refuse(interaction, flow.NOT_SAVED)
    except Exception as error:  # noqa: BLE001 - the one error handler logs it
        await report_fault(interaction, error)


async def _why_not(interaction: discord.Interaction, route: wire.Route) -> str | None:
    """Why a control no longer works for this person, where it is. None if it does."""
    if route.seat:
        try:
            await seats.take_again(interaction, route.campaign_id, route.seat)
        except Refusal as refusal:
            return str(refusal)
    if route.campaign_id:
        return await old_controls.what_happened(interaction, route.campaign_id)
    return None


async def serve(interaction: discord.Interaction, data: dict[str, Any]) -> None:
    """Run the handler of a control or form: this interaction's, or one that waited for it."""
    route = wire.route_of(data["custom_id"])
    if route is None or route.action not in handlers:
        await flow.refuse(interaction, "That button no longer works. Type the command again.")
        return
    args: list[Any] = [*route.args, *data.get("values", ())]
    if "components" in data:
        args.insert(0, wire.form_values(data["components"]))
    await handlers[route.action](interaction, *args)


async def report_fault(interaction: discord.Interaction, error: BaseException) -> None:
    """The one handler of errors that nobody expected."""
    error = getattr(error, "original", error)
    if isinstance(error, NETWORK_ERRORS):
        log.warning("Discord did not take a reply: %s", described(error))
        return
    log.error("An interaction failed", exc_info=error)
    if interaction.type is not discord.InteractionType.autocomplete:
        await flow.refuse(interaction, flow.FAULT)
