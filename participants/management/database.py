"""What a command does before it first touches the database."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor


def prepare_database() -> None:
    """Migrate an embedded database. A deployed one is shared, so its owner chooses the moment."""
    try:
        executor = MigrationExecutor(connection)
    except OperationalError as error:
        raise CommandError(f"The database cannot be reached: {error}") from None
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if settings.DEPLOYED:
            raise CommandError("The database is not up to date. Run `studyplatform migrate` first.")
        call_command("migrate", verbosity=0)
