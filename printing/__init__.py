"""Cards to paper: typesetting, PDF output, previews and export jobs."""
