"""Turns an edit into the database rows that hold it."""

from decks.codes import natural_key
from decks.editing.edit import CardEdit
from decks.models import Card, CardText, Deck
from decks.state import TextState, to_json


def card_row(deck: Deck, edit: CardEdit) -> Card:
    state, facts = edit.after, edit.after.facts
    return Card(
        pk=edit.card.pk if edit.card else None,
        deck=deck,
        section=edit.composer.sections[facts.section],
        code=state.code,
        sort_key=natural_key(state.code),
        version=edit.next_version,
        kind=facts.kind,
        option_ids=list(state.option_ids),
        match_ids=list(state.match_ids),
        correct_option=facts.key.correct_option,
        match_key=facts.key.match_key,
        all_vs_all=facts.all_vs_all,
        judge_only=facts.judge_only,
        teams_only=facts.teams_only,
        picture=to_json(facts.picture),
        difficulty=facts.difficulty,
        tags=list(facts.tags),
        source=facts.source,
        notes=facts.notes,
        archived=state.archived,
    )


def text_row(card: Card, language: str, text: TextState) -> CardText:
    return CardText(
        card=card,
        language=language,
        status=text.status,
        own_key=to_json(text.own_key),
        excluded=text.excluded,
        translated_from=to_json(text.translated_from),
        **to_json(text.words),
    )
