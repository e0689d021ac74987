name: binomial-bayes
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - beautifulsoup4>=4.13
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - mpmath>=1.3
  - numpy>=2
  - openpyxl>=3.1
  - pandas>=2.2
  - scipy>=1.17
  - sympy=1.14
  - hypothesis
  - nbval>=0.11
  - pytest
  - pytest-xdist
  - pip
  - pip:
      - --editable .
