from bot.cogs.campaigns.gm_views.campaigns import gms
from bot.cogs.housekeeping.actions.archives import ImportedCampaign
from bot.core.messages.parts import Button, File, Message, Tone
from bot.core.messages.text import bold, lines, plain
from rules.campaigns import Campaign
from rules.text.names import counted
from storage.archive import Export


def exported(export: Export) -> Message:
    left_out = counted(export.left_out, "entry", "entries")
    return Message(
        lines(
            "The whole campaign. It holds your secrets. `/campaign import` brings it back.",
            f"To fit, its log leaves out the oldest {left_out}." if export.left_out else None,
        ),
        files=[File(export.file_name, export.data)],
    )


def imported(done: ImportedCampaign) -> Message:
    entries = counted(done.entries, "log entry", "log entries")
    return Message(
        lines(
            f"{counted(done.records, 'record')} and {entries}.",
            "It covers this server."
            if done.covers_server
            else "It covers this channel. Add others with `/campaign bind`.",
            gms(done.campaign),
            f"⚠️ I could not find {counted(done.lost_gms, 'GM')} in this server. "
            "Add them with `/campaign gm` when they join."
            if done.lost_gms
            else None,
            f"⚠️ I found no match for {counted(done.lost_channels, 'channel')} where it is played. "
            "What was under way there is now in this one. `/task set` can move a task."
            if done.lost_channels
            else None,
        ),
        title=f"Imported {plain(done.campaign.name)}",
        footer="Old buttons do not work on it, and /undo starts from here.",
        tone=Tone.ATTENTION if done.lost_gms or done.lost_channels else Tone.GOOD,
    )


def confirm_deletion(campaign: Campaign, may_export: bool) -> Message:
    export = [Button("Export first", "campaign.export")] if may_export else []
    return Message(
        "Its characters, tasks, secrets and log all go. `/undo` cannot bring them back.",
        title=f"Delete {plain(campaign.name)}?",
        tone=Tone.BAD,
        controls=[
            *export,
            Button("Delete for good", "campaign.delete", style="danger"),
            Button("Cancel", "cancel"),
        ],
    )


def deleted(campaign: Campaign) -> Message:
    return Message(f"Deleted {bold(campaign.name)}. `/campaign start` begins another.")
