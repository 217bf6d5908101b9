"""Follows options through an edit, so that translations move with them."""

from collections.abc import Sequence

Ids = tuple[str, ...]


def assign_ids(
    old_ids: Ids,
    old_texts: Sequence[str],
    new_texts: Sequence[str],
    *,
    version: int,
    claimed: Sequence[str] | None = None,
) -> Ids:
    """Give each new text its id.

    A form says which option is which in `claimed`. A spreadsheet cannot, so a text that is still
    there keeps its id, and the others are taken for rewordings, in order. A new id holds the
    card's version, so none comes twice.
    """
    free = dict(zip(old_ids, old_texts, strict=True))
    ids: list[str | None] = []
    for position, text in enumerate(new_texts):
        if claimed is None:
            found = next((old_id for old_id, old in free.items() if old == text), None)
        else:
            found = claimed[position] if claimed[position] in free else None
        if found:
            del free[found]
        ids.append(found)
    reworded = iter(free if claimed is None else ())
    return tuple(
        found or next(reworded, f"{version}.{position}") for position, found in enumerate(ids, 1)
    )


def rearrange(texts: Sequence[str], old_ids: Ids, new_ids: Ids) -> tuple[str, ...]:
    """Put texts in the new order, with an empty place for each new option."""
    by_id = dict(zip(old_ids, texts, strict=False))
    return tuple(by_id.get(new_id, "") for new_id in new_ids)
