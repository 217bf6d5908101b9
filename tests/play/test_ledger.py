from play.log.ledger import ledger_of
from play.models import Game


def ledger(game):
    """Each entry's title, then all its sentences."""
    return [
        [
            entry.title,
            *entry.sentences,
            *(f"{line.name}: {words}" for line in entry.lines for _, words in line.movements),
        ]
        for entry in ledger_of(Game.objects.get(pk=game.view["id"]))
    ]


def test_an_ego_game_down_to_its_void_last_round(new_game, ego_cards, owner_client):
    game = new_game(deck="ego")
    game.do("refuse")
    game.do("undo")
    game.do("adjust", seat=1, amount=13, reason="<b>Handicap</b>")
    game.do("draw", card="E1")
    game.do("skip", card="E2")
    for guesser in (1, 0):
        game.do("answer", option=2)
        game.do("guess", seat=guesser, option=2, stake=4)
        if not game.do("reveal")["finished"]:
            game.do("draw")
    assert ledger(game)[1:] == [
        ["The referee corrected a score", "<b>Handicap</b>", "Bo: Gets 13 chips from the pool."],
        ["A card was skipped", "It costs nothing."],
        [
            "Round 1",
            "Ann chose “Coffee”.",
            "Ann: Gets 1 chip from the pool for the right guess.",
            "Bo: Guessed right and gets 4 chips from the pool.",
        ],
        [
            "Round 2",
            "Bo chose “Coffee”.",
            "The pool could not pay everyone, so this round is void.",
        ],
        [
            "Bo wins!",
            "The pool owed 5 chips but had only 2.",
            "When it cannot pay everyone, nobody gains or loses anything in that round, "
            "and the game ends.",
            "Most chips wins.",
        ],
    ]
    page = owner_client.get(f"{game.view['table_url']}ledger/").text
    assert "&lt;b&gt;Handicap" in page
    assert "“Coffee” · staked 4" in page


def test_a_round_enters_the_ledger_only_when_its_stakes_have_moved(new_game, quiz_cards):
    game = new_game(deck="quiz", pass_device=True)
    game.do("join", name="Cy")
    game.do("leave", seat=1)
    game.bet_round(category="geography")
    game.do("draw", card="plain")
    assert [entry[0] for entry in ledger(game)] == ["The start", "Cy joined", "Bo left"]
    game.do("judge", correct=True)
    assert ledger(game)[3][:2] == ["Round 1", "Ann was right."]
    game.do("extra", seats=[0])
    (only,) = ledger(game)[3:]
    assert "Ann: Got the extra question right, which earns 1 cell." in only
