"""What each role may see of a game. Every field is named here; nothing is shown by default."""

from typing import Any

from django.urls import reverse

from decks.content import CardContent, SectionContent
from decks.content import Game as GameKind
from decks.symbols import svg_path
from play.engines import hjernevrider, rules, table
from play.engines.state import BLACK_CELL_REASONS, Phase, Round, State, Wager
from play.log.history import current_state
from play.models import Game
from play.wording.outcomes import explain_ending, explain_movement

View = dict[str, Any]


def screen_view(game: Game) -> View:
    """For anyone in the room: the scores and the front of the card."""
    return _public(game, current_state(game))


def referee_view(game: Game) -> View:
    """With the back of the card. While the device is passed round, choices stay out of it."""
    state = current_state(game)
    card, house = state.round.card, state.rules
    view = _public(game, state)
    for number, seat in enumerate(view["seats"]):
        seat["stakes"] = list(rules.stakes(state, number))
        seat["last_stake"] = state.seats[number].last_stake
    secret = game.pass_device and state.phase is not Phase.EXTRA
    return view | {
        "id": game.pk,
        "deck": game.deck.slug if game.deck else None,
        "screen_url": reverse("play:screen", args=[game.screen_token]),
        "table_url": game.get_absolute_url(),
        "house_rules": {
            "max_laps": house.max_laps,
            "lost_stakes_count_first": house.lost_stakes_count_first,
            "timer_seconds": house.timer_seconds,
            "bank_cells": house.bank_cells,
            "return_loans_when_full": house.return_loans_when_full,
        },
        "pass_device": game.pass_device,
        "can_undo": game.depth > 0,
        "can_join": table.between_rounds(state)
        and len(state.present) < table.MAX_SEATS[state.game],
        "draws": state.draws,
        "seconds": None if state.game is GameKind.EGO else hjernevrider.seconds_to_answer(state),
        "card": _whole_card(card) if card else None,
        "this_round": None if secret else _round(state.round),
        "extra_seats": list(state.round.extra_seats),
        "last_round": _round(state.last_round) if state.last_round else None,
    }


def section_view(section: SectionContent) -> View:
    return {
        "key": section.key,
        "name": section.name,
        "colour": section.colour.screen,
        "symbol": svg_path(section.symbol),
    }


def _public(game: Game, state: State) -> View:
    current, ending = state.round, state.ending
    return {
        "game": state.game,
        "deck_name": game.deck_name,
        "edition": game.edition.name if game.edition else None,
        "language": game.language,
        "teams": state.teams,
        "version": game.version,
        "phase": state.phase,
        "finished": state.phase is Phase.OVER,
        "round": current.number,
        "active_seat": current.active_seat,
        "awaited": rules.awaited(state),
        "seats": [_seat(state, number) for number in range(len(state.seats))],
        "pool": state.pool if state.game is GameKind.EGO else None,
        "section": section_view(current.section) if current.section else None,
        "card": _card_front(current.card) if current.card else None,
        "winners": list(state.winners),
        "ending": {"code": ending, "detail": " ".join(explain_ending(state, ending))}
        if ending
        else None,
    }


def _seat(state: State, number: int) -> View:
    seat = state.seats[number]
    if state.game is GameKind.EGO:
        return {"name": seat.name, "chips": seat.chips, "left": seat.left}
    return {
        "name": seat.name,
        "tank": seat.tank,
        "bank": seat.bank,
        "black": seat.black,
        "borrowed": seat.borrowed,
        "left": seat.left,
    }


def _card_front(card: CardContent) -> View:
    front = {"code": card.code, "prompt": card.prompt, "options": list(card.options)}
    if card.game is GameKind.EGO:
        return front
    return front | {
        "kind": card.kind,
        "all_vs_all": card.all_vs_all,
        "judge_only": card.judge_only,
        "teams_only": card.teams_only,
        "matches": list(card.matches),
    }


def _whole_card(card: CardContent) -> View:
    picture = card.picture
    front = _card_front(card) | {
        "picture": {"url": reverse("picture", args=[picture.name]), "alt": picture.alt}
        if picture
        else None
    }
    if card.game is GameKind.EGO:
        return front
    return front | {
        "answer": card.answer_text,
        "correct_option": card.correct_option,
        "match_key": card.match_key,
        "secret": card.secret,
        "extra_question": card.extra_question,
        "extra_answer": card.extra_answer,
    }


def _wager(wager: Wager) -> View:
    return {
        "seat": wager.seat,
        "stake": wager.stake,
        "option": wager.option,
        "believes": wager.believes,
    }


def _round(played: Round) -> View:
    return {
        "number": played.number,
        "active_seat": played.active_seat,
        "card": _card_front(played.card) if played.card else None,
        "answer": played.answer,
        "wagers": [_wager(wager) for wager in played.wagers],
        "refused": played.refused,
        "void": played.shortfall is not None,
        "correct": played.correct,
        "scores": [
            {"seat": score.seat, "right": score.right, "wrong": score.wrong}
            for score in played.scores
        ],
        "movements": [
            {
                "seat": movement.seat,
                "reason": movement.reason,
                "amount": movement.amount,
                "black": movement.reason in BLACK_CELL_REASONS,
                "detail": explain_movement(movement),
            }
            for movement in played.movements
        ],
    }
