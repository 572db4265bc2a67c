"""What the master plays by and the review judges by: chances, the lines that may follow, and good programs.

Its answers are the same on every machine. It uses only arithmetic that IEEE 754 fixes to the last bit, so no
`math.exp` and no `**`. It adds with `fsum`, since the built-in `sum` rounds differently from Python 3.12 on.
It walks through no set, and never looks at a clock.
"""
