# yaml-language-server: $schema=../workflow/schemas/config.json

# Names from config/studies/, or paths of your own study files or papers' folders.
studies:
  - sand-cat
  - sooty-tern
  - sooty-tern-recurrence
  - bpso
  - electric-fish
  - arena
  - more-rivals
  # The default search against the usual rankings.
  - arena-wide
  - arena-wide-linear
  - arena-ordinary
  - arena-ordinary-linear
  - arena-regression
  - arena-regression-linear
  # The audit: other readings of the papers.
  - sand-cat-shifted
  - sand-cat-rivals
  - sand-cat-no-elite
  - sooty-tern-published
  - sooty-tern-worse-half
  - sooty-tern-variants
  - bpso-as-worded
  - bpso-min-max
  - electric-fish-additive
  - electric-fish-inverse-size
  - electric-fish-best-of-10
  - electric-fish-binary
  # The audit: accuracy on rows that no step saw.
  - sand-cat-held-out
  - sooty-tern-held-out
  - bpso-held-out
  - electric-fish-held-out

# A folder with one subfolder of UCI files per data set. Default: $SWARMSELECT_MIRROR.
mirror: null

# A base address that stands in for the host of every download.
uci_server: null

# Data sets to leave out of every study. The report names them.
skip_datasets: []

# false builds all but the PDFs in paper/, and needs no TeX.
pdf: true

# The folder that gets results/, figures/ and paper/.
output: .

# Caps for a trial run; see quick.yaml.
reduce: null

# How many published runs of each study `verify` recomputes, and the seed that picks them.
verify_runs: 12
verify_seed: null
