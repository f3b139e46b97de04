# A thin front for CMake. CONTRIBUTING.md describes every target.
MAKEFLAGS += --no-print-directory
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
export JOBS IO CTEST_FLAGS FUZZ_SECONDS
BUILD = scripts/configure release $(OPTIONS) >/dev/null && cmake --build build --parallel $(JOBS)

.PHONY: all run test dev asan tsan fuzz coverage soak kernels bench million install package docs format clean

all:
	@$(BUILD) $(if $(T),--target $(T))

run:
	@scripts/install-packages build
	@$(BUILD) --target echo_server
	@build/examples/echo_server --host 127.0.0.1 --port 8888

test:
	@scripts/install-packages build test
	@scripts/build-and-test release $(T)

dev asan tsan:
	@scripts/build-and-test $@ $(T)

fuzz:
	@scripts/fuzz $(T)

coverage:
	@scripts/install-packages build test checks
	@scripts/build-and-test coverage
	@gcovr --filter src/ --print-summary --html-details build-coverage/lines.html build-coverage

soak:
	@$(BUILD) --target examples if_uring
ifneq ($(SECONDS),0)
	@PYTHONPATH=tests python3 tests/soak/soak.py $(or $(SECONDS),600)
endif
ifneq ($(RESTARTS),0)
	@PYTHONPATH=tests python3 tests/soak/restarts.py $(if $(RESTARTS),--restarts $(RESTARTS)) \
		$(if $(ONLY),--only $(ONLY)) $(if $(IO),--io $(IO))
endif

kernels:
	@T="$(T)" scripts/kernels $(KERNELS)

bench:
	@scripts/configure release $(OPTIONS) >/dev/null
	@python3 -m bench --only "$(ONLY)" --servers "$(SERVERS)" $(if $(QUICK),--quick) $(if $(BUDGET),--budget $(BUDGET))

million:
	@$(BUILD) --target echo_server weir_tool
	@python3 scripts/million.py $(if $(CONNECTIONS),--connections "$(CONNECTIONS)") $(if $(PORTS),--ports "$(PORTS)") $(if $(filter-out 0,$(TLS)),--tls)

install:
	@$(BUILD) --target libraries weir_tool
	@cmake --install build --prefix "$(abspath $(patsubst ~/%,$(HOME)/%,$(PREFIX)))"

package:
	@$(BUILD) --target libraries weir_tool
	@scripts/package build

docs:
	@mkdir -p build && doxygen docs/Doxyfile
	@echo "The API reference is in build/reference/index.html"

format:
	@git ls-files --cached --others --exclude-standard '*.c' '*.h' '*.cpp' | xargs clang-format -i

clean:
	rm -rf build build-*/
