# From the project's root: conda env create -f environment.yml
name: hdstats
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - charset-normalizer>=3
  - dateparser>=1.2
  - filelock>=3.12
  - ipywidgets>=7.7
  - jinja2>=3.1
  - jupyterlab>=4.2
  - lark>=1.2
  - latex2mathml>=3.77
  - markdown-it-py>=3
  - matplotlib-base>=3.9
  - mdit-py-plugins>=0.4
  - nbgrader>=0.9.5,<0.10
  - nbval>=0.11
  - nh3>=0.3
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10.1
  - pillow-heif>=1
  - psutil>=5.9
  - pygments>=2.15
  - pypdfium2>=5
  - rich>=13
  - scipy>=1.13
  - tomlkit>=0.13
  - typer>=0.15
  - pip
  - pip:
      - .
