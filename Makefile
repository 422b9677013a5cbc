# Each target sets up what it needs first.
PYTHON ?= python3
BIN := .venv/bin
TEX_INSTALL := apt-get install -y --no-install-recommends texlive-latex-recommended latexmk lmodern
HAS_TEX := command -v latexmk >/dev/null && command -v pdflatex >/dev/null
NO_TEX_HINT := echo "No TeX, so no PDF. To get it, run: sudo $(TEX_INSTALL)"

SNAKEMAKE := $(BIN)/snakemake --cores all

# $(call workflow,ARGUMENTS): run Snakemake, leaving out the PDF where there is no TeX.
workflow = if $(HAS_TEX); then $(SNAKEMAKE) $(1); \
	else $(SNAKEMAKE) $(1) --config pdf=false && $(NO_TEX_HINT); fi

.PHONY: quick results test lint setup tex pins schemas

quick: setup tex
	@$(call workflow,--configfile config/quick.yaml)

results: setup tex
	@$(call workflow,)

test: setup tex
	$(BIN)/pytest --numprocesses auto --dist loadgroup

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

setup: .venv/ready

.venv/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("Python 3.15 or later is needed: make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	@touch $@

tex:
	@$(HAS_TEX) || { \
		[ "$$(id -u)" = 0 ] || as_root="sudo -n"; \
		command -v apt-get >/dev/null && $$as_root true 2>/dev/null && \
		echo "TeX is missing. Installing it with apt (about 190 MB)." && \
		$$as_root apt-get update -qq && $$as_root $(TEX_INSTALL) -qq || $(NO_TEX_HINT); }

# For maintainers: renew the pinned versions, and the editors' schemas.
pins: setup
	$(BIN)/uv pip compile pyproject.toml --extra dev --extra slurm --universal --python-version 3.15 \
		--upgrade --fork-strategy fewest --no-header --no-annotate --quiet --output-file requirements.txt

schemas: setup
	$(BIN)/python workflow/schemas/generate.py
