"""The checker: a small solver that is asked for a second opinion on verdicts and counts.

It works from the rules' plain tests alone, shares nothing with the encodings, and needs only the
standard library. Read `search`, then `board` (groups) and `conditions`. The other files speed
those up or bound their work; a filled condition is always put to its own test.
"""
