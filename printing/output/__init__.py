"""From laid-out faces to files: colour, imposition and PDF. Nothing here imports Django."""
