"""One SQLite file for each Discord server, so that no server can see another's data."""

from bot.storage.files import Storage
from bot.storage.schema import NewerDataError

__all__ = ["NewerDataError", "Storage"]
