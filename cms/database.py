"""Brings the database up to date, so that no command needs a step before it."""

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from cms.datafolder import UnusableDataFolder, exclusively


def prepare_database() -> None:
    try:
        with exclusively(settings.DATA_DIR, "migrate"):
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise UnusableDataFolder(f"Deckwright cannot open the database {name}: {error}") from error
