"""Who may reach each route, besides the owner. A route that is missing here fails the tests."""

ANONYMOUS, NO_ROLE = "anonymous", "no role"
EDITOR, REFEREE, PRINT_SHOP = "editor", "referee", "print shop"
TRANSLATOR, OTHER_TRANSLATOR = "translator of da", "translator of nb"

OWNER_ALONE = set()
EDITORS = {EDITOR}
REFEREES = {EDITOR, REFEREE}
TRANSLATORS = {EDITOR, TRANSLATOR, OTHER_TRANSLATOR}
DANISH_TRANSLATORS = {EDITOR, TRANSLATOR}
LOGGED_IN = {NO_ROLE, REFEREE, PRINT_SHOP, *TRANSLATORS}
ANYONE = {ANONYMOUS, *LOGGED_IN}

ALLOWED = {
    # The site
    "health": ANYONE,
    "set_language": ANYONE,
    "javascript-catalog": ANYONE,
    "admin:login": ANYONE,
    "people:welcome": ANYONE,  # With the link's token.
    "home": LOGGED_IN,
    "admin:index": LOGGED_IN,
    "admin:app_list": LOGGED_IN,
    "admin:logout": ANYONE,
    "admin:password_change": LOGGED_IN,
    "admin:password_change_done": LOGGED_IN,
    "admin:jsi18n": LOGGED_IN,
    "picture": TRANSLATORS | REFEREES,
    "people:index": OWNER_ALONE,
    "people:person": OWNER_ALONE,
    "people:revoke": OWNER_ALONE,
    # Editing
    "admin:decks_deck_changelist": EDITORS,
    "admin:decks_deck_add": EDITORS,
    "admin:decks_deck_change": EDITORS,
    "admin:decks_deck_history": EDITORS,
    "admin:decks_deck_delete": OWNER_ALONE,
    "admin:decks_card_changelist": EDITORS,
    "admin:decks_card_add": EDITORS,
    "admin:decks_card_change": EDITORS,
    "admin:decks_card_preview": EDITORS,
    "admin:decks_card_history": EDITORS,
    "writing:upload_picture": EDITORS,
    "overview:deck": EDITORS,
    "overview:gallery": EDITORS,
    "overview:face": EDITORS,
    "findings:deck": EDITORS,
    "findings:dismiss": TRANSLATORS,
    "findings:reopen": TRANSLATORS,
    "findings:fix": EDITORS,
    "findings:recheck": EDITORS,
    "review:queue": EDITORS,
    "review:comment": TRANSLATORS,
    "review:resolve": TRANSLATORS,
    "review:history": EDITORS,
    "review:restore": EDITORS,
    "review:archive": EDITORS,
    "themes:edit": EDITORS,
    "themes:preview": EDITORS,
    "editions:list": EDITORS,
    "editions:edition": EDITORS,
    "editions:compare": EDITORS,
    "spreadsheets:deck": EDITORS,
    "spreadsheets:download": EDITORS,
    "spreadsheets:new_deck": EDITORS,
    "spreadsheets:template": EDITORS,
    "spreadsheets:import": EDITORS,
    "spreadsheets:progress": EDITORS,
    "spreadsheets:columns": EDITORS,
    "spreadsheets:apply": EDITORS,
    "spreadsheets:stop": EDITORS,
    "spreadsheets:discard": EDITORS,
    "spreadsheets:undo": EDITORS,
    # Translating
    "translating:index": TRANSLATORS,
    "translating:start": DANISH_TRANSLATORS,
    "translating:card": DANISH_TRANSLATORS,
    "translating:preview": DANISH_TRANSLATORS,
    "translating:suggestions": DANISH_TRANSLATORS,
    "translating:cards": DANISH_TRANSLATORS,
    "translating:glossary": DANISH_TRANSLATORS,
    "translating:names": DANISH_TRANSLATORS,
    "exchange:files": DANISH_TRANSLATORS,
    "exchange:download": DANISH_TRANSLATORS,
    "exchange:preview": DANISH_TRANSLATORS,
    # Printing
    "printing:index": EDITORS,
    "printing:deck": EDITORS,
    "printing:outlook": EDITORS,
    "printing:export": EDITORS,
    "printing:progress": EDITORS,
    "printing:download": EDITORS,
    "printing:thumbnail": EDITORS,
    "printing:cancel": EDITORS,
    "printing:again": EDITORS,
    "printing:delete": EDITORS,
    "printing:printers": EDITORS,
    "printing:new_printer": EDITORS,
    "printing:printer": EDITORS,
    "printing:presets": EDITORS,
    "printing:new_preset": EDITORS,
    "printing:preset": EDITORS,
    "printing:hand_over": EDITORS,
    "printing:handovers": EDITORS,
    "printing:handover": EDITORS,
    "printing:ticket": EDITORS,
    "printing:withdraw": EDITORS,
    "printing:jobs": {PRINT_SHOP},
    "printing:job": ANYONE,  # With the link's token.
    "printing:job_file": ANYONE,
    "printing:job_ticket": ANYONE,
    "printing:job_thumbnail": ANYONE,
    # Playing
    "play:index": REFEREES,
    "play:new": REFEREES,
    "play:rules": LOGGED_IN,
    "play:table": REFEREES,
    "play:rematch": REFEREES,
    "play:ledger": REFEREES,
    "play:evening": REFEREES,
    "play:evening_csv": REFEREES,
    "play:delete": REFEREES,
    "play:screen": ANYONE,  # With the game's token.
    "room:panel": REFEREES,
    "room:join": ANYONE,
    "room:messages": ANYONE,
    "room:seats": ANYONE,  # These six with a game's, a room's or a phone's token.
    "room:qr": ANYONE,
    "room:phone": ANYONE,
    "room:command": ANYONE,
    "room:live": ANYONE,
    "room:picture": ANYONE,
    # The API
    "schema": ANYONE,
    "game-list": REFEREES,
    "game-detail": REFEREES,
    "game-flag": REFEREES,
    "game-commands": REFEREES,
}

# The admin's own routes that this site has no use for. They must serve nobody, the owner included.
UNUSED = {"admin:autocomplete", "admin:view_on_site", "admin:decks_card_delete"}
