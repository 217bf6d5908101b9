"""The one typesetter: a card becomes positioned shapes and text runs. Nothing here imports Django.

Lengths are points. The origin is the top left corner of the trimmed card, and y grows downwards.
"""
