PYTHON ?= python3
# Each may run a browser and a Jupyter server, so more than a few gain little.
WORKERS ?= 2
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n $(WORKERS) --dist loadfile --no-loadscope-reorder
STATIC := $(shell git ls-files 'pyramid_widget/*.js' 'pyramid_widget/*.css' js/src/state.ts 2>/dev/null)

NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
# A .venv that is missing, broken or made by an old Python is made anew, whatever its stamps say.
REMAKE := $(shell $(BIN)/python $(NEW_ENOUGH) 2>/dev/null || echo remake)

.PHONY: play test test-more docs docs-pages lint bundle format browser remake

play: .venv/play
	$(BIN)/pyramid-widget play $(if $(FOLDER),"$(FOLDER)") --lab $(LAB_FLAGS)

test: lint browser
	$(PYTEST) -m "not slow or real_game" $(PYTEST_FLAGS)

# Needs Firefox, geckodriver, WebKitGTK's driver, Xvfb and Quarto (or its command in QUARTO). .ci/run installs them.
test-more: js/node_modules browser docs-pages
	xvfb-run --auto-servernum --server-args="-screen 0 1280x1024x24" $(PYTEST) -m "slow and not real_game" $(PYTEST_FLAGS)

# The manual, with a site beside it on which its notebooks' boards are played.
docs: docs-pages
	$(BIN)/pyramid-widget site docs/_build/html/pyramid >/dev/null
	@echo "To read it: $(BIN)/python -m http.server --bind 127.0.0.1 --directory docs/_build/html"

docs-pages: .venv/test
	$(BIN)/sphinx-build --quiet --fail-on-warning --jobs $(WORKERS) -c docs -d docs/_build/trees . docs/_build/html

lint: .venv/test js/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd js && npm run --silent check
	@before="$$(cksum $(STATIC) </dev/null)"; $(MAKE) --silent bundle && test "$$before" = "$$(cksum $(STATIC) </dev/null)" || \
		{ echo "The front end's bundle was stale. It is rebuilt now: commit it."; exit 1; }

bundle: .venv/test js/node_modules
	$(BIN)/python js/write_state.py
	cd js && npm run --silent build

format: .venv/test js/node_modules
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	cd js && npm run --silent format

# Root on Debian gets the system's Chromium, with its libraries; anyone else gets Playwright's.
browser: .venv/test
	@test -n "$$CHROMIUM" || command -v chromium >/dev/null || \
		{ test "$$(id -u)" = 0 && grep -qsx ID=debian /etc/os-release && apt-get update && \
			DEBIAN_FRONTEND=noninteractive apt-get install --yes chromium fonts-dejavu-core fonts-liberation; } || \
		$(BIN)/playwright install $(if $(filter 0,$(shell id -u)),--with-deps) chromium

.venv/pip: $(REMAKE)
	@$(PYTHON) $(NEW_ENOUGH) || { \
		echo "This needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) --version 2>&1)."; \
		echo "Name a newer one: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv $(if $(REMAKE),--clear) .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	touch $@

.venv/play: pyproject.toml .venv/pip
	$(BIN)/python -m pip install --quiet --editable ".[play,gym]"
	touch $@

.venv/test: pyproject.toml .venv/pip
	$(BIN)/python -m pip install --quiet --editable ".[play,plot,pandas,parallel,gym,site]" --group test
	touch $@

js/node_modules: js/package-lock.json
	cd js && npm ci
	touch $@
