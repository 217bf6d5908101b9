#!/usr/bin/env python3
"""Takes the same commands as `deckwright`."""

import sys

from cms.cli import main

if __name__ == "__main__":
    main(sys.argv[1:] or ["help"])
