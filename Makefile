# `make play` and `make test` each do their own set-up. Pass flags as: make play ARGS="--phones"

PYTHON ?= python3
WORKERS ?= 2
BIN := .venv/bin
IN_PARALLEL := --numprocesses $(WORKERS) --dist worksteal
INSTALLED_FROM := pyproject.toml $(wildcard voicedealer/desktop/web/cipher/*.js*)
TO_PLAY := python3-venv espeak-ng libportaudio2 libasound2-plugins ca-certificates
TO_TEST := $(TO_PLAY) pulseaudio pulseaudio-utils chromium $(if $(shell command -v npm),,npm)
TO_TEST_SLOW := firefox-esr webkit2gtk-driver xvfb

# Installs whichever of the Debian packages in $(1) are missing. Elsewhere it does nothing.
define debian
@if command -v apt-get >/dev/null; then \
	missing=$$(for name in $(1); do \
		dpkg-query -W -f='$${db:Status-Status}' $$name 2>/dev/null | grep -qx installed || echo $$name; \
	done); \
	if [ -n "$$missing" ]; then \
		[ "$$(id -u)" = 0 ] || sudo=sudo; \
		echo Installing $$missing; \
		$$sudo apt-get update -qq && \
		$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing; \
	fi; \
fi
endef

.PHONY: play test test-slow lint to-play to-test to-test-slow

play: to-play .venv/play
	@$(BIN)/voicedealer play $(ARGS)

test: to-test .venv/test
	$(BIN)/python -m tests.kit
	$(BIN)/pytest $(IN_PARALLEL) -m "not slow" $(ARGS)

# Long rounds, real recordings and other browsers.
# Pytest exits with 5 when ARGS leaves it nothing to run.
test-slow: to-test to-test-slow .venv/test
	$(BIN)/python -m tests.kit
	$(BIN)/pytest $(IN_PARALLEL) -m "slow and not alone" $(ARGS) || [ $$? = 5 ]
	$(BIN)/pytest -m alone $(ARGS) || [ $$? = 5 ]

lint: to-test .venv/test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

to-play:
	$(call debian,$(TO_PLAY))

to-test:
	$(call debian,$(TO_TEST))

to-test-slow:
	$(call debian,$(TO_TEST_SLOW))

.venv/play: $(INSTALLED_FROM)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/test: $(INSTALLED_FROM)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[test]"
	@touch $@ .venv/play
