# conda env create -f environment.yml && conda activate nnlib && jupyter lab notebooks
name: nnlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.14
  - pip
  - pip:
      - -e .  # the dependencies are listed once, in pyproject.toml
