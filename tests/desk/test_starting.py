"""A desk's menu starts any command, with a form made from the command's own options."""

import discord
import pytest

from bot.cogs.desk.gm_views.starting import SHORTCUTS
from bot.core.interactions import offers
from bot.core.interactions.offers import Users
from bot.demo.people import controls_of
from tests.tables import restart, state, stored_rows

STARTS = {
    "A task": (["vault", "20 min", "Lockpicking"], "vault"),
    "A project": (["Gate", "3 weeks", "Masonry", "Hilda"], "Gate"),
    "A call for a roll": (["Per", "", ["Murdock", "Hilda"], "dark -3"], "Hilda"),
    "A group check": (["", "Search"], "Search"),
    "A topic": (["trolls", "Streetwise", "0: They fear sunlight"], "Topic: trolls"),
    "A source": (["Annals", "Shape: reference"], "Annals"),
    "A crew": (["Masons", "3 x Masonry-12 ST 11"], "Masons"),
    "A downtime": (["6 months"], "6 months"),
    "Let time pass": (["3 days"], "3 days"),
    "An event": (["Caravan", "3 weeks"], "Caravan"),
    "An award": (["+3", "", "The abbey"], "The abbey"),
    "An adventure": ([], "template"),
}


def offered_in(answer):
    menus = [c for m in answer.messages for c in controls_of(m) if ":desk.start:" in c.custom_id]
    assert not any("the first" in getattr(menu, "placeholder", "") for menu in menus)
    return {each.value: each.label for menu in menus for each in getattr(menu, "options", ())}


async def all_reached(person, desk):
    """Each command behind a desk's menu, with the message and the label that start it."""
    commands, reached = offers.commands_in(person.table.bot.tree), {}
    opened = await person.type(desk)
    for value, label in offered_in(opened).items():
        if value in commands:
            reached[value] = label, opened
        else:
            section = await person.tap(label, opened)
            reached |= {name: (text, section) for name, text in offered_in(section).items()}
    return reached


def options_on(form):
    boxes = {box["custom_id"]: box for box in form.boxes.values()}
    more = [each["value"] for each in boxes.pop("more:options", {}).get("options", ())]
    return {*more, *(key.removeprefix("typed:") for key in boxes)}


@pytest.mark.parametrize("desk", ["/me", "/gm"])
async def test_every_command_is_on_a_desk_and_its_form_has_every_option(table, desk):
    is_gm = desk == "/gm"
    person = table.gm if is_gm else table.ann
    commands = {
        name: command
        for name, command in offers.commands_in(table.bot.tree).items()
        if name not in ("me", "gm") and (is_gm or offers.users_of(command) is Users.EVERYONE)
    }
    await table.ann.type("/character set name:Pip stats:IQ 10")  # so that she has a choice
    for name in ("door", "gate"):
        await table.gm.type(f"/task new name:{name} preset:lockpick points:50")
    reached = await all_reached(person, desk)
    assert reached.keys() == commands.keys()
    for name, command in commands.items():
        wanted = {each.display_name for each in offers.options_of(command, is_gm=is_gm)}
        if wanted and not (name in SHORTCUTS and SHORTCUTS[name].own_form):
            assert options_on(await person.tap(*reached[name])) == wanted, name


async def test_a_command_is_offered_to_players_just_if_it_serves_them(table):
    """One that declares nothing is the GM's, so this finds a declaration that was forgotten."""
    given = {3: "2", 4: 2, 10: 2.0, 6: table.bob.member, 11: ("a.txt", b"a")}
    for name, command in offers.commands_in(table.bot.tree).items():
        required = [each for each in command.parameters if each.required]
        answer = await table.ann.type(
            f"/{name}", **{each.display_name: given[each.type.value] for each in required}
        )
        is_barred = answer.refused and (
            "Only a GM" in answer.text or "Manage Server" in answer.text
        )
        is_for_players = offers.users_of(command) is Users.EVERYONE
        assert is_barred != is_for_players or name == "tour", (name, answer)
        assert command.description.count("GM: ") <= 1, name


@pytest.mark.parametrize("label", STARTS)
async def test_a_gm_starts_the_common_things_with_one_form(table, label):
    typed, expected = STARTS[label]
    await table.gm.type("/gm")
    await table.gm.tap(label)
    answer = await table.gm.fill(*typed)
    assert not answer.refused, answer
    assert expected in answer.text


async def test_more_options_come_on_further_forms_which_outlast_a_restart(table):
    gm, yard = table.gm, table.guild.create_text_channel("yard")
    await gm.type("/gm")
    await gm.tap("A project")
    more = ["Setbacks", "Crew size", "Regeneration", "Hours", "Hidden", "Channel"]
    await gm.fill("Gate", "1,200 points", "", "Type another", more)
    await restart(table)
    await gm.tap("Continue")
    await gm.fill(
        crew="3 x ST 11", setbacks="mild", crew_size="2", regeneration="1d-2", hours="4.5"
    )
    await gm.tap("Continue")
    await gm.fill(channel=yard)
    (gate,) = (await state(table))["tasks"]
    assert (gate["points"], gate["useful_crew"], gate["workers"][0]["hours"]) == (1200, 2, 4.5)
    assert (gate["status"], gate["setbacks"], gate["regeneration"]) == ("hidden", "mild", [1, -2])
    assert int(gate["channel_id"]) == yard.id


async def test_a_refusal_on_a_later_form_offers_each_form_again(table):
    gm = table.gm
    await gm.type("/gm")
    await gm.tap("A task")
    await gm.fill("vault", "soon", "Lockpicking", "", ["Visibility", "Channel"])
    await gm.tap("Continue")
    refused = await gm.fill("quiet", table.channel)
    assert refused.refused
    again = await gm.tap("Fix it", refused)
    assert again.boxes["Channel"]["default_values"][0]["id"] in (
        table.channel.id,
        f"{table.channel.id}",
    )
    await gm.tap("Back to the first form", refused)
    await gm.fill(duration="40")
    await gm.tap("Continue")
    await gm.fill("quiet")
    (vault,) = (await state(table))["tasks"]
    assert (vault["name"], vault["points"], vault["visibility"]) == ("vault", 40, "quiet")


async def test_deleting_a_players_data_takes_their_names_off_open_forms(table):
    await table.ann.type("/character set name:Pip stats:IQ 10")
    await table.gm.type("/gm")
    await table.gm.tap("A call for a roll")
    await table.gm.fill("Per", "", ["Murdock", "Pip"], "", ["Due"])
    await table.gm.tap("An award")
    refused = await table.gm.fill("lots")
    await table.ann.type("/privacy")
    await table.ann.tap("Delete")
    await table.ann.tap(table.ann.answers[-1].buttons[0])
    assert "Murdock" not in str(await stored_rows(table))
    assert (await table.gm.tap("Fix it", refused)).form


async def test_a_name_is_picked_or_typed_but_not_both(table):
    table.dice.script(check=[9, 9])
    await table.ann.type("/me")
    await table.ann.tap("Make a roll")
    assert "missing" in (await table.ann.fill()).text
    await table.ann.tap("Fix it")
    assert "picked and typed" in (await table.ann.fill("Lockpicking", "street")).text
    await table.ann.tap("Fix it")
    assert "Streetwise" in (await table.ann.fill("")).public


async def test_a_command_from_a_form_can_ask_its_own_question(table):
    cy = table.add_player("Cy")
    await cy.type("/me")
    await cy.tap("Work on a task")
    await cy.fill("lockpick")
    await cy.tap("Continue")
    assert "Pip" in (await cy.fill("Pip", "14", "13")).public


async def test_a_form_can_pick_a_person(table):
    await table.gm.type("/gm")
    await table.gm.tap("Campaign…")
    await table.gm.tap("Add or remove a GM")
    await table.gm.fill(table.bob.member)
    assert "GM's desk" in (await table.bob.type("/gm")).text


@pytest.mark.parametrize("points", ["three", "99999999", " ", "1,5"])
async def test_a_bad_number_is_refused_and_the_form_comes_back(table, points):
    await table.gm.type("/gm")
    await table.gm.tap("An award")
    assert (await table.gm.fill(points, "", "The abbey")).refused
    assert (await table.gm.tap("Fix it")).boxes["Reason"]["value"] == "The abbey"


async def test_an_open_form_is_of_no_use_to_a_former_gm(table):
    await table.gm.type("/campaign gm", user=table.bob.member)
    await table.bob.type("/gm")
    await table.bob.tap("An award")
    await table.gm.type("/campaign gm remove:true", user=table.bob.member)
    assert "Only a GM" in (await table.bob.fill("3")).text
    assert "not open to you" in (await table.bob.tap("A task")).text


@pytest.mark.parametrize(("more", "said"), [("", "vault"), ("hidden: yes", "older version")])
async def test_a_form_of_the_last_release_works_or_says_what_to_do(table, more, said):
    await table.gm.type("/gm")
    opened = await table.gm.tap("A task")
    text = {"type": discord.ComponentType.text_input.value, "style": 1, "required": False}
    opened.form["components"] = opened.result._interaction.modal["components"] = [
        {"type": 18, "label": key, "component": text | {"custom_id": key}}
        for key in ("name", "duration", "skill", "crew", "more")
    ]
    assert said in (await table.gm.fill("vault", "40", "", "", more)).text
