# The conda route to the environment that requirements.txt pins. TeX comes from the system.
name: swarmselect
channels:
  - conda-forge
dependencies:
  - python=3.15
  - libarchive
  - pip
  - pip:
      - --requirement requirements.txt
      - --editable .
