from importlib.util import find_spec

# Without PyTorch its lesson shows its stored results, and nbval would compare those with themselves.
collect_ignore = [] if find_spec("torch") else ["notebooks/20_pytorch.ipynb"]
