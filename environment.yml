name: binomial-bayes
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - beautifulsoup4>=4.13
  - ipython>=8.18
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - mpmath>=1.3
  - nbclient>=0.10
  - nbconvert-core>=7.16
  - nbformat>=5.10
  - numpy>=2
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10
  - scipy>=1.17
  - sympy=1.14
  - traitlets>=5.14
  - hypothesis
  - nbval>=0.11
  - pytest
  - pytest-xdist
  - pip
  - pip:
      - --editable .
