import time
import tomllib
from pathlib import Path

import pytest

from bot.core.interactions.gate import Allowance
from bot.runtime.config import BadSetting, Settings, load_settings
from storage.engine import read_url

EXAMPLE = Path(__file__).parents[1] / "config.example.toml"


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / "config.toml"


def test_the_example_shows_every_setting_at_its_default(config):
    config.write_text(EXAMPLE.read_text())
    assert dict(load_settings()) == dict(Settings())
    assert tomllib.loads(EXAMPLE.read_text()).keys() == Settings.model_fields.keys()


def test_the_environment_overrides_the_file(config, monkeypatch):
    config.write_text('DISCORD_TOKEN = "a.b.c"\r\nshard_count = 2\r\n', encoding="utf-8-sig")
    monkeypatch.setenv("SHARD_COUNT", "4")
    monkeypatch.setenv("SHARD_IDS", "2, 3")
    settings = load_settings()
    assert (settings.token(), settings.shard_count, settings.shards) == ("a.b.c", 4, [2, 3])
    assert "a.b.c" not in repr(settings)


def test_an_empty_variable_is_unset_and_a_bad_one_is_named(config, monkeypatch):
    config.write_text("backups_kept = 3")
    monkeypatch.setenv("BACKUPS_KEPT", "")
    assert load_settings().backups_kept == 3
    monkeypatch.setenv("BACKUPS_KEPT", "many")
    with pytest.raises(BadSetting, match="BACKUPS_KEPT should be a valid integer"):
        load_settings()
    assert Settings().backups_kept == 7


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ('token = "hunter2"', "no setting called token; did you mean discord_token?"),
        ("discord_token = hunter2", "Mend config.toml"),
        ('discord_token = "Bot hunter2"', "the token alone"),
        ('backups_kept = "many"', "backups_kept in config.toml should be a valid integer."),
        ("user_rate = -1", "user_rate in config.toml should be greater than or equal to 0."),
        ('database_url = "mysql://me:hunter2@host/db"', "should look like sqlite:///"),
        ('database_url = "spadework.db"', "should look like sqlite:///"),
        ('database_url = "postgres://me:hunter2@host/db?keepalives=1"', "leave out keepalives,"),
        ('database_url = "postgres://host/db?channel_binding=require"', "out channel_binding,"),
        ('database_url = "postgres://host/db?connect_timeout=soon"', "give connect_timeout as"),
        ("shard_ids = [1]", "one less than shard_count"),
    ],
)
def test_a_bad_setting_is_named_but_its_value_is_not(config, written, complaint):
    config.write_text(written)
    with pytest.raises(BadSetting) as caught:
        load_settings().token()
    assert complaint in str(caught.value)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_every_spelling_of_postgresql_is_the_same(scheme):
    assert read_url(f"{scheme}://me:pw@host/db") == read_url("postgresql://me:pw@host/db")


def test_four_taps_a_second_for_an_hour_is_never_refused_but_a_flood_is(monkeypatch):
    allowance = Allowance(Settings().user_rate)
    for tap in range(4 * 3600):
        monkeypatch.setattr(time, "monotonic", lambda now=tap / 4: now)
        assert allowance.take(1)
    assert sum(allowance.take(2) for _ in range(1000)) in (50, 51)
    assert allowance.take(1)


def test_the_backup_folder_may_be_in_the_home_folder(config):
    config.write_text('backup_folder = "~/backups"')
    assert load_settings().backup_folder == Path.home() / "backups"
