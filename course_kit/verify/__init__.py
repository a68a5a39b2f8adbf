"""Test a unit's checks: right answers pass, wrong ones fail, and each mistake draws its own message."""
