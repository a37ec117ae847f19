"""/stores."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.commands.options import searching
from bot.cogs.stores.actions import keeping, sharing, stores
from bot.cogs.stores.gm_views import stores as gm_views
from bot.cogs.stores.player_views import stores as views
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.play import Play
from rules.stores.events import notice_of
from rules.stores.records import GoodsRequest

cards.gm_card(GoodsRequest, lambda _, request: gm_views.request_card(notice_of(request)))


store_names = searching(keeping.store_names)


class StoreCommands(Cog):
    @for_everyone
    @app_commands.command(
        name="stores", description="See the common store and your purse. A GM can change any store"
    )
    @app_commands.describe(
        change="Such as +300 meals, -2.5 iron, +$40. A player gives it, or asks for it",
        store="common, secret, or a character for their purse",
        reason="What it is for. Whoever can see that store reads it",
    )
    @app_commands.autocomplete(store=store_names)
    async def see_or_change_stores(
        self,
        interaction: Interaction,
        change: str | None = None,
        store: str | None = None,
        reason: str | None = None,
    ) -> None:
        if not change:
            await flow.look(interaction, lambda play: stores.look(play, store), views.stores)
            return

        def changed(play: Play) -> Message:
            if play.is_gm:
                return gm_views.changed(stores.change(play, change, store, reason))
            return views.shared(sharing.give_or_ask(play, change, store, reason))

        await flow.act(interaction, changed, lambda message: message)


@handles("stores.ledger")
async def ledger(interaction: Interaction, key: str = "") -> None:
    await flow.look(interaction, lambda play: stores.ledger(play, key), views.ledger)


@handles("stores.give")
async def open_gift(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: sharing.choices(play, key), views.gift_form)


@handles("stores.given")
async def give(interaction: Interaction, values: dict[str, str], key: str) -> None:
    what, to, reason = values["what"], values["to"], values.get("reason")
    await flow.act(
        interaction, lambda play: sharing.give(play, key, what, to, reason), views.shared
    )


@handles("stores.ask")
async def open_request(interaction: Interaction, key: str) -> None:
    await flow.look(
        interaction, lambda play: sharing.own_character(play, key).key, views.request_form
    )


@handles("stores.asked")
async def request(interaction: Interaction, values: dict[str, str], key: str) -> None:
    what, reason = values["what"], values.get("reason")
    await flow.act(interaction, lambda play: sharing.request(play, key, what, reason), views.shared)


@handles("stores.decide")
async def decide(interaction: Interaction, key: str, verdict: str) -> None:
    await flow.act(
        interaction,
        lambda play: sharing.decide(play, key, allow=verdict == "yes"),
        gm_views.decided,
        replace=True,
    )
