"""Looking after the server from the organiser's page: backups, restoring and stopping."""
