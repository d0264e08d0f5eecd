# For conda: docs/hosting.md has the commands.
# Binder reads binder/environment.yml, which must be an exact copy of this file.
name: lecturelib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12  # with >=, Binder would choose 3.10
  - pip
  - anywidget>=0.9.18,<0.12
  - beautifulsoup4>=4.13
  - contourpy>=1.3
  - ipykernel>=6.29.5,<7
  - ipywidgets>=8.1.5,<9
  - jupyterlab>=4.5,<5
  - matplotlib-base>=3.10.7,<3.12
  - mistune>=3.1
  - nbconvert>=7.16.5,<8
  - numpy>=2.0
  - pandas>=2.2.3
  - pillow>=10.4
  - python-calamine>=0.6
  - scikit-learn>=1.9
  - tqdm>=4.66
  - pip:
      - math-core>=0.9
      - mini-racer>=0.14
      - voila>=0.5.13,<0.6
