from printing.models.export import Export
from printing.models.handover import Handover, HandoverEvent, Stage
from printing.models.saved import Printer, SavedPreset

__all__ = ["Export", "Handover", "HandoverEvent", "Printer", "SavedPreset", "Stage"]
