import os
from importlib.util import find_spec

# Tests run side by side, and threads that wait for one another make small matrices several times slower.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

# Without PyTorch its lesson shows its stored results, and nbval would compare those with themselves.
collect_ignore = [] if find_spec("torch") else ["notebooks/20_pytorch.ipynb"]
