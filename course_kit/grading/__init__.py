"""Grade a class. `run.grade_class` takes the steps in order: take in, rebuild, ask, judge, record, report."""
