PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test teach notebooks slides site bench lint test-tools

lab: .venv/with-test
	$(BIN)/binomial-bayes lab notebooks -- $(LAB_OPTIONS)

# A notebook's cells share a kernel, so each file stays on one worker.
test: .venv/with-test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

teach: .venv/with-teach
	$(BIN)/binomial-bayes present notebooks -- $(LAB_OPTIONS)

notebooks: .venv/with-test
	$(BIN)/python -m lib.course.building $(ONLY)

slides: .venv/with-test
	$(BIN)/python -m lib.course.slides build/slides

site: .venv/with-site
	$(BIN)/sphinx-build -q -W -c docs/site -d build/doctrees . build/site
	@echo "Open build/site/index.html"

bench: .venv/with-dev
	for script in tests/benchmarks/bench_*.py; do $(BIN)/python $$script || exit; done

lint: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The course in the tools around it: Chromium, nbgrader and an installed wheel.
test-tools: .venv/with-dev
	$(BIN)/pytest tests/browser tests/grading tests/wheel

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
	  "The course needs Python 3.11 or newer. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --editable ".[$*]"
	@touch $@
