"""The web server and the export worker that `serve` runs."""
