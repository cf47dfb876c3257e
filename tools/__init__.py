"""Tools for those who work on the course. Run them from the checkout: `python -m tools.NAME`."""

KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}
