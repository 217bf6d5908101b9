"""The kinds of file that a deck can be printed to. A new printer or sheet is a new entry."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from printing.output.colour import FOGRA39, Device, Screen
from printing.output.imposition import DuplexSheets, Imposition, SinglePages

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Preset:
    """`summary` helps in choosing the preset; `advice` says what to do with the file."""

    key: str
    device: Device
    imposition: Imposition
    title: "StrOrPromise"
    summary: "StrOrPromise"
    advice: "StrOrPromise"


PRESETS = {
    preset.key: preset
    for preset in (
        Preset(
            "home-a4",
            Screen(),
            DuplexSheets(210, 297),
            title=_("At home, on A4"),
            summary=_("Sheets for your own printer, printed on both sides, with marks to cut by."),
            advice=_(
                "Print on both sides, flipped on the long edge, at actual size (100%) and not "
                "“fit to page”. Try the first two pages on plain paper. Cut along the marks on "
                "the fronts."
            ),
        ),
        Preset(
            "press",
            FOGRA39,
            SinglePages(),
            title=_("At a print shop"),
            summary=_("A PDF/X-4 file with bleed and press colours, with one face on each page."),
            advice=_(
                "Send the file as it is. Tell the shop that it is PDF/X-4 in CMYK for coated "
                "paper (FOGRA39, at most 300% ink), with 3 mm bleed and no marks, and that each "
                "front is followed by its back. Ask for a proof before the whole run."
            ),
        ),
    )
}
