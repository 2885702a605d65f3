name: fcm-teach
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Keep these bounds the same as in pyproject.toml.
  - python>=3.11
  - anywidget>=0.9.21,<1
  - filelock>=3.16,<5
  - imagecodecs>=2025.3.30
  - ipywidgets>=7.7.1,<9
  - jupyterlab>=4.0,<5
  - matplotlib-base>=3.10,<4
  - nibabel>=5.3,<6
  - numpy>=2.1,<3
  - pandas>=2.2.3,<4
  - scikit-learn>=1.6.1,<2
  - scipy>=1.14.1,<2
  - tifffile>=2025.3.30
  - tqdm>=4.66,<5
  - beautifulsoup4>=4.13,<5
  - jupyter_client>=7.4.9,<9
  - jupyter_server>=2.14,<3
  - nbclient>=0.10,<1
  - nbconvert>=7.16.6,<8
  - nbformat>=5.10,<6
  - pillow>=11,<15
  - platformdirs>=4,<5
  - psutil>=5.9.5,<9
  - pygments>=2.18,<3
  - traitlets>=5.7.1,<6
  - nbval>=0.11,<0.12
  - pip
  - pip:
      - -e .
