"""The Portuguese and Russian words of a character sheet, under their English ones.

Only the frame of a sheet is translated. Skills keep the names that the player gave them.
"""

import re

from rules.text.names import fold

_WORDS = {
    # Headings and columns
    "name": "nome, имя, название",
    "attributes": "atributos, atributos básicos, características secundárias, атрибуты, "
    "характеристики, вторичные характеристики",
    "attribute": "atributo, característica, атрибут, характеристика",
    "skills": "perícias, умения, навыки",
    "skill": "perícia, умение, навык",
    "techniques": "técnicas, manobras, техники",
    "technique": "técnica, техника",
    "spells": "magias, mágicas, grimório, заклинания",
    "spell": "magia, mágica, заклинание",
    "traits": "características, vantagens, desvantagens, vantagens e desvantagens, qualidades, "
    "peculiaridades, черты, преимущества, недостатки, перки, причуды",
    "trait": "traço, vantagem, desvantagem, черта, преимущество, недостаток",
    "notes": "equipamento, equipamentos, armas, ataques, idiomas, notas, história, aparência, "
    "снаряжение, оружие, атаки, языки, заметки, описание",
    "player": "jogador, raça, игрок, раса",
    "level": "nh, nível, valor, уровень, значение",
    "points": "custo, pontos, очки, стоимость, цена",
    "difficulty": "tipo, dificuldade, сложность",
    # Scores
    "ST": "força, сл, сила",
    "DX": "destreza, лв, ловкость",
    "IQ": "inteligência, ин, интеллект",
    "HT": "vitalidade, зд, здоровье",
    "Will": "vontade, vont, воля",
    "Per": "percepção, восприятие, восп",
    "HP": "pv, pontos de vida, еж, ож",
    "FP": "pf, fadiga, pontos de fadiga, еу, оу",
    "Speed": "velocidade, velocidade básica, скорость, базовая скорость, бс",
    "Move": "deslocamento, deslocamento básico, движение, базовое движение, бд",
    "Dodge": "esquiva, уклонение",
    "Parry": "aparar, парирование",
    "Block": "bloqueio, блок",
    "DR": "rd, сп",
    "SM": "mt, мр",
    # Tech levels and difficulties
    "TL": "nt, ту",
    "E": "f, л",
    "A": "m, с",
    "H": "d, т",
    "VH": "md, от",
    # Traits that rules look for
    "Charisma": "carisma, харизма",
    "Eidetic Memory": "memória eidética, эйдетическая память",
    "Photographic Memory": "memória fotográfica, фотографическая память",
}
_ENGLISH = {fold(word): english for english, words in _WORDS.items() for word in words.split(", ")}


def in_english(word: str) -> str:
    return _ENGLISH.get(fold(word), word)


def in_any_language(*english: str) -> str:
    """A pattern for these words and their translations, with or without accents."""
    words = {word for each in english for word in (each, *_WORDS[each].split(", "))}
    words |= {fold(word) for word in words}
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))
