# From the project's root: conda env create -f environment.yml
name: hdstats
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - jupytext>=1.16
  - matplotlib-base>=3.9
  - nbgrader>=0.9.5,<0.10
  - nbval>=0.11
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=10
  - pywavelets>=1.6
  - rich>=13
  - scipy>=1.13
  - typer>=0.15
  - pip
  - pip:
      - .
