"""The host's settings: config.toml in the working directory, overridden by the environment."""

import difflib
import os
import tomllib
from pathlib import Path
from typing import Any, Self

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from rules.errors import Refusal
from rules.model import Frozen
from storage.engine import read_url

FILE = Path("config.toml")
SILENCE_SECONDS = 8


class BadSetting(Refusal):
    """Something that the host must mend, since starting again would not."""

    exit_status = 78  # EX_CONFIG, on which the systemd unit does not restart


class Settings(Frozen):
    """config.example.toml explains each of these."""

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default="sqlite:///spadework.db", repr=False)
    backup_folder: Path = Path("backups")
    backups_kept: int = Field(default=7, ge=0)
    keep_removed_days: float = Field(default=30, ge=0)
    user_rate: float = Field(default=5, ge=0)
    server_rate: float = Field(default=20, ge=0)
    server_mib: float = Field(default=1024, ge=0)
    card_pause: float = Field(default=1.0, ge=0, le=60)
    wait_scale: float = Field(default=1.0, ge=0.01, le=10)
    hide_gm_commands: bool = False
    shard_count: int = Field(default=1, ge=1)
    shard_ids: tuple[int, ...] = ()

    @field_validator("backup_folder")
    @classmethod
    def _in_home(cls, folder: Path) -> Path:
        return Path.home().joinpath(*folder.parts[1:]) if folder.parts[:1] == ("~",) else folder

    @property
    def shards(self) -> list[int]:
        """The shards that this process runs."""
        return sorted(set(self.shard_ids or range(self.shard_count)))

    def serves(self, guild_id: int) -> bool:
        """Whether a server is on one of this process's shards."""
        return (guild_id >> 22) % self.shard_count in self.shards

    @property
    def patience(self) -> float:
        """For how many seconds Discord or PostgreSQL may leave a request unanswered."""
        return SILENCE_SECONDS * self.wait_scale

    def token(self) -> str:
        token = self.discord_token.get_secret_value().strip()
        if not token:
            raise BadSetting(
                "Set DISCORD_TOKEN to the token from the Bot page of Discord's developer portal."
            )
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise BadSetting("DISCORD_TOKEN should be the token alone, so copy it again.")
        return token

    @field_validator("database_url")
    @classmethod
    def _names_a_database(cls, url: str) -> str:
        read_url(url)
        return url

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, given: Any) -> Any:
        return given.strip("[]").replace(",", " ").split() if isinstance(given, str) else given

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if not all(0 <= shard < self.shard_count for shard in self.shard_ids):
            raise ValueError("shard_ids should each be from 0 to one less than shard_count")
        return self


class _HostSettings(Settings, BaseSettings):
    """Only these are read from outside. A `Settings` that a program makes has what it is given."""

    model_config = SettingsConfigDict(env_ignore_empty=True, enable_decoding=False)

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], *_: Any, **usual: Any
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return usual["env_settings"], InitSettingsSource(settings_cls, _read_file())


def load_settings() -> Settings:
    try:
        return _HostSettings()
    except ValidationError as invalid:
        raise BadSetting(_complaint(invalid)) from None


def _read_file() -> dict[str, Any]:
    """The library's own TOML source refuses the byte order mark that Notepad writes."""
    try:
        written = tomllib.loads(FILE.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise BadSetting(f"{FILE} cannot be read ({error.strerror}); check its owner.") from None
    except UnicodeError:
        raise BadSetting(f"{FILE} is not UTF-8 text, so save it again as that.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadSetting(f"Mend {FILE} to look like config.example.toml: {error}.") from None
    return {name.lower(): value for name, value in written.items()}


def _complaint(invalid: ValidationError) -> str:
    """One sentence that names the setting, and never its value."""
    fault = invalid.errors()[0]
    should = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if not fault["loc"]:
        return f"The setting {should}."
    name = str(fault["loc"][0])
    if fault["type"] == "extra_forbidden":
        near = difflib.get_close_matches(name, Settings.model_fields, n=1, cutoff=0.5)
        advice = f"did you mean {near[0]}?" if near else "see config.example.toml."
        return f"{FILE} has no setting called {name}; {advice}"
    where = name.upper() if os.getenv(name.upper()) else f"{name} in {FILE}"
    return f"{where} {should.partition(', unable')[0]}."
