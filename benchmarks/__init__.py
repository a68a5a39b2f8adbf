"""Speed and fairness measurements. Run one with `python -m benchmarks.<name>` from the project's root."""
