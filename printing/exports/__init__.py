"""Printing from the web: the pages, and the jobs that a worker process runs for them."""
