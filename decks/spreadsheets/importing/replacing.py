from collections import defaultdict

from decks.editing.saving import BATCH_SIZE, PreparedSave
from decks.models import Card, CardText


class ReplacingSave(PreparedSave):
    """Also deletes the languages that a card no longer has. Write it inside a transaction.

    An undo takes languages away, and so does an import over a card that an undo archived.
    """

    def write(self) -> list[Card]:
        dropped = defaultdict(list)
        for edit in self.edits:
            if edit.card and edit.before:
                for language in edit.before.texts.keys() - edit.after.texts.keys():
                    dropped[language].append(edit.card.pk)
        cards = super().write()
        for language, ids in dropped.items():
            for start in range(0, len(ids), BATCH_SIZE):
                texts = CardText.objects.filter(card__in=ids[start : start + BATCH_SIZE])
                texts.filter(language=language).delete()
        return cards
