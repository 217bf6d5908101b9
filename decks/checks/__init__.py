"""The registry of checks: one small class each, with a stable id."""

from decks.checks import structure, translation
from decks.checks.base import Check, Finding, Level, TranslationCheck, register, run_checks

__all__ = [
    "Check",
    "Finding",
    "Level",
    "TranslationCheck",
    "register",
    "run_checks",
    "structure",
    "translation",
]
