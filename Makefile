PYTHON ?= python3
BIN := .venv/bin
STATIC := $(shell git ls-files 'pyramid_widget/*.js' 'pyramid_widget/*.css' 2>/dev/null)

.PHONY: play test lint bundle format browser

play: .venv/play
	$(BIN)/jupyter lab examples/play.ipynb $(if $(filter 0,$(shell id -u)),--allow-root) $(LAB_FLAGS)

test: lint browser
	$(BIN)/pytest -m "" $(PYTEST_FLAGS)

lint: .venv/test js/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd js && npm run --silent check
	@before="$$(cksum $(STATIC) </dev/null)"; $(MAKE) --silent bundle && test "$$before" = "$$(cksum $(STATIC) </dev/null)" || \
		{ echo "The front end's bundle was stale. It is rebuilt now: commit it."; exit 1; }

bundle: js/node_modules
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

.venv/pip:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	touch $@

.venv/play: pyproject.toml .venv/pip
	$(BIN)/python -m pip install --quiet --editable ".[play]"
	touch $@

.venv/test: pyproject.toml .venv/pip
	$(BIN)/python -m pip install --quiet --editable ".[play,plot,pandas,parallel,gym,site]" --group test
	touch $@

js/node_modules: js/package-lock.json
	cd js && npm ci
	touch $@
