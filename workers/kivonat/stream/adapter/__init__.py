"""The only code that imports Faust, or touches a private name of Faust or aiokafka.

Left to its defaults, Faust loses records: it acknowledges one whose handling failed, and commits past an
unfinished one once a later one is done. No setting turns that off, so parts of it are replaced here.
Each says why. `tests/stream/test_adapter.py` fails if a new release drops a name that they rely on.
"""
