"""The commands, and what hooks into Jupyter."""
