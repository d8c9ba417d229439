"""``python -m bot`` is ``underhive-gm``."""

import sys

from bot.cli import main

sys.exit(main())
