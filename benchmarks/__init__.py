"""Speed, measured in a real browser. Run from the checkout: `python -m benchmarks.NAME`."""
