"""The bank: one folder `unit_<name>` for each unit.

`public.py` lists the exercises and goes to every student. `private.py` (keys and rubrics) and
`private.md` (worked solutions) are left out of hand-outs.
"""
