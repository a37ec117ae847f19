"""Defences, weapons, damage, self-control and reaction modifiers, in each kind of sheet."""

import json

from readers.sheets.files import read_file
from readers.sheets.gcs_writing import patched
from readers.sheets.stat_blocks import stat_block
from readers.sheets.text import read_text
from rules.characters import Character
from rules.dice import Throw
from rules.points.accounts import PointAccount, owed_to
from rules.points.purchases import with_attribute
from rules.points.writing_back import patch_for
from rules.rolling import fighting
from rules.rolling.nerve import fright_check, self_control_rolls
from rules.sheets.merging import amended, imported


def read(file):
    text = file if isinstance(file, str) else json.dumps(file)
    (sheet,) = read_file(text.encode(), "ida")
    return imported(Character(key="k", name="Ida"), sheet).after


def assert_is_ida(ida, *, parry=10):
    (spear,) = (weapon for weapon in ida.arms.weapons if weapon.level)
    assert (spear.name, spear.level, spear.damage) == ("Spear", 13, "1d+2 imp")
    assert [each.value for each in fighting.defences(ida, "parry")] == [parry]
    assert fighting.dodge(ida).value == 9
    assert [(each.name, each.value) for each in self_control_rolls(ida)] == [("Greed", 9)]


def test_gcs_gives_the_dodge_for_the_load_and_only_weapons_that_are_in_use():
    def item(name, **more):
        weapon = {"usage": "Thrust", "calc": {"level": 13, "damage": "1d+2 imp", "parry": "10U"}}
        return {"id": "e", "description": name, "quantity": 1, "weapons": [weapon], **more}

    feature = {"type": "reaction_bonus", "amount": 2, "situation": "from misers"}
    ida = read(
        {
            "version": 5,
            "profile": {},
            "attributes": [{"attr_id": "st", "calc": {"value": 10}}],
            "traits": [{"id": "t", "name": "Greed", "cr": 9, "features": [feature]}],
            "equipment": [item("Spear", equipped=True, weight="25 lb"), item("Pike")],
            "calc": {"thrust": "1d", "swing": "1d", "dodge": [10, 9, 8, 7, 6]},
        }
    )
    assert_is_ida(ida)
    assert (ida.arms.thrust, ida.arms.swing) == (Throw(1, 0), None)
    assert [(each.name, each.value) for each in ida.reactions_of_some] == [("from misers", 2)]


def test_gca5_gives_its_fright_check_and_conditional_reactions():
    scores = {
        "ST": 10,
        "Striking ST": 13,
        "Dodge": 10,
        "Encumbrance Penalty": 1,
        "Fright Check": 12,
    }
    rows = "".join(f"<trait><name>{n}</name><score>{s}</score></trait>" for n, s in scores.items())
    ida = read(
        f"""<gca5><character><traits><attributes>{rows}<trait><name>Reaction</name>
        <conditionallist>+1 from 'Rank' when in uniform, -2 from 'Scar'</conditionallist></trait>
        </attributes><disadvantages><trait><name>Greed</name><modifiers><modifier>
        <group>Self-Control</group><shortname>9 or less</shortname></modifier></modifiers></trait>
        </disadvantages><equipment><trait><name>Spear</name><attackmodes><attackmode>
        <charskillscore>13</charskillscore><charparryscore>10</charparryscore>
        <chardamage>1d+2</chardamage><chardamtype>imp</chardamtype></attackmode></attackmodes>
        </trait></equipment></traits></character></gca5>"""
    )
    assert_is_ida(ida)
    assert fright_check(ida).value == 12
    assert fighting.stroke_of(ida, "swing") == Throw(2, -1)
    assert [each.name for each in ida.reactions_of_some] == ["Rank when in uniform", "Scar"]


def test_an_export_in_xml():
    assert_is_ida(
        read(
            """<root><character><attributes><strength>10</strength></attributes><combat>
            <dodge>9</dodge><parry>10</parry><block>-</block><meleecombatlist><id-1>
            <name>Spear</name><meleemodelist><id-1><name>Thrust</name><level>13</level>
            <damage>1d+2 imp</damage><parry>10</parry></id-1></meleemodelist></id-1>
            </meleecombatlist></combat><traits><disadslist><id-1><name>Greed [CR: 9 (Often)]</name>
            </id-1></disadslist></traits></character></root>"""
        )
    )


def test_a_foundry_actor():
    system = {
        "attributes": {"ST": {"import": 10}},
        "currentdodge": 5,
        "encumbrance": {"0": {"dodge": "10"}, "1": {"dodge": "9", "current": True}},
        "melee": {"0": {"name": "Spear", "import": "13", "damage": "1d+2 imp", "parry": "10"}},
        "ads": {"0": {"name": "Greed", "cr": 9}},
    }
    assert_is_ida(read({"name": "Ida", "system": system}))


def test_a_file_for_roll20():
    defences = [{"Name": "Spear", "Type": "Parry", "Skill": 10}, {"Type": "Dodge", "Skill": 9}]
    file = {
        "CharacterName": "Ida",
        "StrengthPoints": 0,
        "RepeatingMelee": [{"Name": "Spear", "Skill": 13, "Damage": "1d+2", "Type": "imp"}],
        "RepeatingDefense": defences,
        "RepeatingDisadvantages": [{"Name": "Greed", "ControlRating": "9"}],
    }
    assert_is_ida(read(file))


def test_a_stat_block_and_its_export():
    ida = read(
        "Ida\nST 10; DX 10; IQ 10; HT 10.\nDmg 1d/2d; Basic Speed 6.25; Parry 10.\n"
        "Spear (13): 1d+2 imp. Reach 1.\nTraits: Greed (9); Luck (15).\n"
        "Reactions: +2 from misers.\nSkills: Cooking-12."
    )
    assert_is_ida(ida)
    again = read_text(stat_block(ida))
    assert again.arms == ida.arms
    assert (again.traits, again.reactions_of_some) == (ida.traits, ida.reactions_of_some)


def test_a_creatures_attack_may_have_two_names_and_words_before_its_dice():
    wolf = read_text("ST 10\nBite or Claw (14): 1d-1 cutting.\nSpark (13): Costs 1 FP. 1d burning.")
    assert [(each.name, each.level, each.damage) for each in wolf.arms.weapons] == [
        ("Bite", 14, "1d-1 cutting"),
        ("Claw", 14, "1d-1 cutting"),
        ("Spark", 13, "1d burning"),
    ]


def armed_file(**calc):
    def item(name, damage, **more):
        row = {
            "damage": {"st": "sw"},
            "defaults": [{"type": "skill", "name": name}],
            "calc": {"level": 7, "damage": damage, "parry": "6"},
        }
        return {"id": "e", "description": name, "equipped": True, "weapons": [row], **more}

    scores = {"st": 12, "dx": 12, "iq": 10, "ht": 11, "basic_speed": 6}
    return json.dumps(
        {
            "version": 5,
            "profile": {},
            "attributes": [{"attr_id": key, "calc": {"value": n}} for key, n in scores.items()],
            "equipment": [
                item("Broadsword", "1d+3 cut", quantity=1),
                item("Sling", "1d pi", quantity=1, rated_strength=10),
            ],
            "calc": {"thrust": "1d-1", "swing": "1d+2", "dodge": [9] * 5} | calc,
        }
    )


def armed(**calc):
    return read(armed_file(**calc))


def typed(character, stats):
    return amended(character, read_text(stats)).after


def test_damage_by_muscle_follows_bought_or_typed_strength():
    for ida in (with_attribute(armed(), "ST", 10)[0], typed(armed(), "ST 13")):
        assert [fighting.damage_of(ida, each) for each in ida.arms.weapons] == ["2d cut", "1d pi"]


def test_a_sheets_own_swing_follows_strength():
    ida, _ = with_attribute(armed(thrust="1d", swing="2d"), "ST", 10)
    assert fighting.stroke_of(ida, "swing") == Throw(2, 1)


def test_dodge_follows_the_sheets_own_basic_speed():
    ida = armed()
    assert [fighting.dodge(with_attribute(ida, "HT", n)[0]).value for n in (10, 40)] == [9, 10]


def test_an_unskilled_weapon_follows_dexterity_until_its_skill_is_learned():
    ida, _ = with_attribute(armed(), "DX", 20)
    sword = ida.arms.weapons[0]
    assert fighting.attack_level(ida, sword) == 8
    ida = typed(ida, "Broadsword-14")
    assert fighting.attack_level(ida, sword) == 14
    assert fighting.weapon_defences(ida, "parry")["Broadsword"] == 10


def test_stated_defences_follow_their_skills_unless_they_are_typed_too():
    def defences(character):
        return [character.stated(each) for each in ("Parry", "Parry (Knife)", "Block")]

    ida = read("ST 10, DX 12, Parry 11, Parry (Knife) 8, Block 10, Broadsword-15, Knife-12")
    assert defences(ida := typed(ida, "Shield-13")) == [11, 8, 10]
    assert defences(typed(ida, "Broadsword-16")) == [12, 8, 10]
    assert defences(typed(ida, "Broadsword-16, Parry 11")) == [11, 8, 10]
    assert defences(with_attribute(ida, "DX", 40)[0]) == [12, 9, 11]


def test_a_written_file_comes_back_with_the_damage_and_levels_that_were_bought():
    data = armed_file().encode()
    (sheet,) = read_file(data, "ida")
    ida, _ = with_attribute(with_attribute(armed(), "ST", 10)[0], "DX", 20)
    owed = owed_to(PointAccount(key="k"), ida, sheet)
    again = read(patched(data, patch_for(ida, sheet, owed, 0, None)).decode())
    figures = [(each.level, each.damage, each.parry) for each in again.arms.weapons]
    assert figures == [(8, "2d cut", 7), (8, "1d pi", 7)]
    assert fighting.stroke_of(again, "swing") == Throw(2, -1)


def test_an_export_keeps_each_weapons_parry():
    again = read(stat_block(armed()))
    parries = {each.name: each.value for each in fighting.defences(again, "parry")}
    assert parries == {"Parry (Broadsword)": 6, "Parry (Sling)": 6}
