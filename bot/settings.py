"""What a host can set, in the environment or in ``.env``."""

import re
import tempfile
from pathlib import Path
from typing import Annotated

from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


class StartError(Exception):
    """Why the program cannot run, in one line for whoever started it."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    data_dir: Path = Field(default=Path("data"), validation_alias="UNDERHIVE_DATA_DIR")
    playground_port: int = Field(default=0, ge=0, le=65535, validation_alias="UNDERHIVE_PLAYGROUND_PORT")
    """0 takes any free port."""
    shard_count: int | None = Field(default=None, ge=1, validation_alias="UNDERHIVE_SHARD_COUNT")
    """Of all the bot's processes together. Left out, Discord chooses."""
    shard_ids: Annotated[tuple[int, ...], NoDecode] = Field(
        default=(), validation_alias="UNDERHIVE_SHARD_IDS"
    )
    """This process's. Left out, all."""

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shards(cls, written: object, info: ValidationInfo) -> object:
        if not isinstance(written, str):
            return written
        count, shards = info.data.get("shard_count"), set[int]()
        for part in re.findall(r"[^\s,;\[\]]+", re.sub(r"\s*[-–]\s*", "-", written)):
            match = re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", part)
            if not match or int(match[1]) > int(match[2] or match[1]):
                raise ValueError("write shard numbers or ranges, such as 0,1 or 0-3")
            shards.update(range(int(match[1]), int(match[2] or match[1]) + 1))
        if shards and not count:
            raise ValueError("set UNDERHIVE_SHARD_COUNT too")
        if shards and count and max(shards) >= count:
            raise ValueError(f"the {count} shards are numbered from 0 to {count - 1}")
        return tuple(sorted(shards))

    @field_validator("token")
    @classmethod
    def _bare_token(cls, token: SecretStr | None) -> SecretStr | None:
        bare = token.get_secret_value().strip().removeprefix("Bot ") if token else ""
        if not re.fullmatch(r"[!-~]*", bare):
            raise ValueError("a token has no spaces, line breaks or accents")
        return SecretStr(bare) if bare else None

    @field_validator("data_dir")
    @classmethod
    def _expand_home(cls, folder: Path) -> Path:
        try:
            return folder.expanduser()
        except RuntimeError:
            raise ValueError(f"there is no home folder {folder.parts[0]}; yours is written ~/") from None


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise StartError(f"{problem['loc'][0]}: {problem['msg'].removeprefix('Value error, ')}.") from None
    except (OSError, UnicodeError) as error:
        raise StartError(f"Cannot read .env as UTF-8 text: {error}") from None


def check_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else "this system cannot spell that name"
        raise StartError(f"Cannot keep data in {folder}: {reason}. Set UNDERHIVE_DATA_DIR.") from None
