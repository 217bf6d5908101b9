"""Everything on the table but the cards: pieces, mats, boxes and rules, to print at home.

Lengths are millimetres from a top left corner, and type sizes are points.
"""
