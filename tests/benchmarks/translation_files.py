"""Times translation files on a large deck: python -m tests.benchmarks.translation_files [FILE]

FILE is a spreadsheet of Hjernevrider cards in English. Without it, 12,918 cards are generated.
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from tests.benchmarks import site


def time_formats(deck, folder):
    from decks.translation_files import FORMATS, collect_units, read_file

    site.measure("Gather the units", partial(collect_units, deck, "da"))
    file = collect_units(deck, "da")
    file.units = [replace(unit, target=f"Æ {unit.source}") for unit in file.units]
    for one in FORMATS.values():
        path = folder / f"filled{one.suffix}"
        site.measure(f"Write {one.name}", lambda p=path, o=one: p.write_bytes(o.write(file)))
        name = f"Read {one.name}, {path.stat().st_size / 2**20:.0f} MB"
        site.measure(name, partial(read_file, path.read_bytes(), path.name))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    chosen = parser.parse_args().file
    with site.temporary_site() as folder:
        deck = site.import_quiz(chosen or site.generate_quiz(folder / "cards.csv"))
        print(f"{deck.cards.count():,} cards; {site.describe_machine()}")
        time_formats(deck, folder)
        arguments = "import_translations", folder / "filled.xlf", "--deck", deck.slug
        site.measure("Import a new language", partial(site.run_command, *arguments))
        site.measure("Import it again, unchanged", partial(site.run_command, *arguments))


if __name__ == "__main__":
    main()
