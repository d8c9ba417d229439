"""What a disk or a file can do to a server, in words for its players and its host."""

import errno
import sqlite3

from rules.core.errors import RefusalError

_FULL = "the bot's disk is full"
_DAMAGED = "this server's data file is damaged, and must be restored from a backup"
_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "the bot's disk is full or failing",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_BUSY: "another program is holding this server's data file",
    sqlite3.SQLITE_CANTOPEN: "the bot cannot open this server's data file",
}
_PRIMARY_CODE = 0xFF


class StorageError(RefusalError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"I had to stop: {cause}. Nothing was half saved. Tell whoever hosts the bot.")


def cause_of(error: BaseException) -> str:
    """Empty if it is the program's own fault."""
    if isinstance(error, OSError):
        return _FULL * (error.errno in (errno.ENOSPC, errno.EDQUOT))
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE, "")
