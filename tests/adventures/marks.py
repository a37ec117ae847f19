"""Every way of marking a secret in notes. Each has what is TOLD, and a SECRET."""

INLINE = {
    "spoiler": "||SECRET||",
    "spoiler from a word processor": r"\|\|SECRET\|\|",
    "spoiler left open": "||SECRET",
    "spoiler as on Reddit": ">!SECRET!<",
    "footnote": "^[SECRET [[twice]] over]",
    "element of a class": '<span class="geheim">so <span>very</span> SECRET</span>',
    "hidden element": "<SPAN hidden>SECRET</SPAN>",
    "element with no display": "<i style='display:none'>SECRET</i>",
    "element of its own": "<secret>SECRET</secret>",
    "details": "<details><summary>More</summary>SECRET</details>",
    "picture": "![SECRET](https://example.org/a.png)",
    "picture with brackets": "![SECRET](maps/(old)map.png)",
    "spoiler in bold": "**||SECRET||**",
    "embed": "![[SECRET]]",
    "comment": "<!-- SECRET -->",
    "Obsidian comment": "%%SECRET%%",
}
QUOTED = {
    "callout": "> TOLD\n\n> [!private]\n> SECRET",
    "callout with a title": "> TOLD\n\n> [!quote] Not for players\n> SECRET",
    "folded callout": "> TOLD\n\n> [!quote]-\n> SECRET",
    "callout in bold": "> TOLD\n\n> **[!note]**\n>\n> SECRET",
    "callout that lacks a mark": "> TOLD\n\n> [!info]\nSo\n>\n> SECRET",
    "nested callout": "> TOLD\n> > [!info]\n> >\n> > SECRET",
    "spoiler on its own line": "> TOLD\n\n>!SECRET!<",
    "spoiler as on Stack Exchange": "> TOLD\n\n>! SECRET",
    "spoiler of paragraphs": "> TOLD ||So\n>\n> SECRET\n>\n> there||",
    "footnote of paragraphs": "> TOLD ^[So\n>\n> SECRET]",
    "footnote below": "> TOLD[^a]\n>\n> [^a]: So\n>\n>     SECRET",
    "element around a quotation": "> TOLD\n\n<details>\n\n> SECRET\n\n</details>",
    "notes": "> TOLD\n\n#### Notes\n> SECRET",
}
LISTED = {
    "nested list": "- TOLD\n  - SECRET",
    "nested quotation": "- TOLD\n  > SECRET",
    "second paragraph": "- TOLD\n\n  SECRET",
}
ASIDES = [*INLINE, *QUOTED]


def _filled(pattern, told, secret):
    return pattern.replace("TOLD", told).replace("SECRET", secret)


def in_a_quotation(way, told, secret):
    return _filled(QUOTED.get(way) or f"> TOLD {INLINE[way]}", told, secret)


def as_items(told, secret):
    """`told` has a place for a number. The spoiler that is left open covers all after it."""
    ways = sorted(INLINE, key=lambda way: "left open" in way)
    patterns = [*LISTED.values(), *(f"- TOLD {INLINE[way]}" for way in ways)]
    return "\n".join(_filled(each, told.format(n), secret) for n, each in enumerate(patterns))
