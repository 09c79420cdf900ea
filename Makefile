# make          builds the program and the libraries in $(BUILD); installs nothing
# make demo     paints an example           } these two first install any
# make test     runs every test             } missing Debian, Ubuntu or Homebrew packages, unless AUTO_INSTALL=no
# make check    the tests alone; ONLY='flow roto' picks those whose path has such a word,
#               and EXCEPT leaves such ones out
# make bench    every benchmark, after installing its peers; takes ONLY, CASES=folders and PEER=library
# make windows  cross-builds a zip          see src/packaging/windows/targets.mk
# make wheel    Python's wheels             see src/packaging/python/targets.mk
# make install, uninstall, dist, deb        see src/packaging/install.mk

BUILD ?= build
CFLAGS ?= -O2 -g
OBJCOPY ?= objcopy
PKG_CONFIG ?= pkg-config
PYTHON ?= /usr/bin/python3
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN || echo 1)
TEST_SECONDS ?= 600
export AUTO_INSTALL

VERSION := $(shell sed -n 's/.*define FSY_VERSION "\(.*\)"/\1/p' src/include/fragsynth/core.h)
# The number in a shared library's name. Ours changes with each release; ebsynth's interface is fixed.
abi = $(if $(findstring fragsynth,$(1)),$(basename $(VERSION)),0)
PACKAGES := PKG_CONFIG='$(PKG_CONFIG)' CC='$(CC)' CXX='$(CXX)' sh src/packaging/packages.sh

# A platform's file in src/packaging/platforms sets:
#   PLATFORM_FILES     its sources in the folders named system, context or display
#   PLATFORM_CFLAGS, PLATFORM_MODULES, LINK_FLAGS, ENGINE_LIBS, WINDOW_LIBS, CXX_LIBS
#   LIBRARY, EXE       a shared library's name as a pattern, and the end of a program's
#   link_library, join_engine, alias_program   the recipes that use them below
#   PLATFORM_RULES     makefiles with further targets
#   PROGRAM_ENGINE, PROGRAM_FLAGS   optional: the library that the program links, and how
PROGRAM_ENGINE := $(BUILD)/libfragsynth.a
PLATFORM ?= $(if $(filter Darwin,$(shell uname -s)),macos,linux)
EXE :=
include src/packaging/platforms/$(PLATFORM).mk

# Flags

WARNINGS := -Wall -Wextra -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 \
            -Wno-format-nonliteral -Wno-missing-field-initializers
LANGUAGE := -std=c11 $(PLATFORM_CFLAGS) -Isrc -Isrc/include
ALL_CFLAGS = $(LANGUAGE) $(PART_CFLAGS) -MMD -MP $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
CXX_LANGUAGE := $(subst -std=c11,-std=c++17,$(LANGUAGE)) $(filter-out %-prototypes,$(WARNINGS))
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $(LINK_FLAGS)

PROGRAM_MODULES := $(PLATFORM_MODULES) jansson libpng libdeflate libjpeg libexif lcms2 zlib \
                   OpenEXR libtiff-4 libwebp libwebpmux libwebpdemux libheif
PROGRAM_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PROGRAM_MODULES) 2>/dev/null))
PROGRAM_LIBS := $(shell $(PKG_CONFIG) --libs $(PROGRAM_MODULES) 2>/dev/null) $(WINDOW_LIBS) \
                $(CXX_LIBS) $(ENGINE_LIBS)
# .ci/check_sanitizers links objects of its own into the program and the tests.
PROGRAM_LIBS := $(PROGRAM_EXTRAS) $(PROGRAM_LIBS)
TEST_INCLUDES := -Itests -Itests/support/macos

$(BUILD)/src/io/%.o $(BUILD)/src/cli/%.o: PART_CFLAGS = $(PROGRAM_CFLAGS)
# Its loops over a row are much quicker in vectors, which -O2 alone does not give.
$(BUILD)/src/io/movie/planes.o: PART_CFLAGS = $(PROGRAM_CFLAGS) \
    -ftree-vectorize -fno-trapping-math -ffinite-math-only -fno-signed-zeros
$(BUILD)/tests/%.o: PART_CFLAGS = $(PROGRAM_CFLAGS) $(TEST_INCLUDES)

# Everything is found by wildcard.

# $(call under,FOLDERS,PATTERN): the files that match, at any depth.
under = $(sort $(foreach path,$(wildcard $(1:=/*)),$(call under,$(path),$(2))) $(wildcard $(1:=/$(2))))
sources = $(filter-out $(filter-out $(addprefix %/,$(PLATFORM_FILES)),$(PORTS)),$(call under,$(1),*.c))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
programs = $(patsubst %.c,$(BUILD)/%,$(1))
names = $(1:$(BUILD)/%=%)
# $(call having,WORDS,PATHS): the paths that have one of the words.
having = $(foreach path,$(2),$(if $(strip $(foreach word,$(1),$(findstring $(word),$(call names,$(path))))),$(path)))
chosen = $(filter-out $(call having,$(EXCEPT),$(1)),$(if $(ONLY),$(call having,$(ONLY),$(1)),$(1)))

PORTS := $(call under,src,system/*.c) $(call under,src,context/*.c) $(call under,src,display/*.c)
SHADERS := $(call under,shaders,*.glsl)
COMMANDS := $(basename $(notdir $(sort $(wildcard src/cli/commands/*.c))))
PROGRAM_SOURCES := $(call sources,src/io src/cli)
ENGINE_SOURCES := $(filter-out $(PROGRAM_SOURCES) src/bindings/%,$(call sources,src))
TEST_SOURCES := $(call under,tests,test_*.c)
ENGINE_OBJECTS := $(call objects,$(ENGINE_SOURCES)) $(BUILD)/src/gpu/embedded_shaders.o
PROGRAM_OBJECTS := $(call objects,$(PROGRAM_SOURCES)) $(BUILD)/src/cli/command_table.o \
                   $(patsubst %.cpp,$(BUILD)/%.o,$(call under,src/io,*.cpp))
SUPPORT_OBJECTS := $(call objects,$(filter-out $(TEST_SOURCES) tests/bench/% tests/install/% tests/release/% tests/windows/%,$(call under,tests,*.c)))

LIBRARIES := fragsynth ebsynth ezsynth
library = $(patsubst %,$(BUILD)/$(LIBRARY),$(1))
C_TESTS := $(call programs,$(TEST_SOURCES))
# .ci/check_windows runs those of tests/windows.
PYTHON_TESTS := $(filter-out tests/windows/%,$(call under,tests,test_*.py))
C_BENCHES := $(call programs,$(call under,tests/bench,bench_*.c))
BENCHES := $(sort $(wildcard tests/bench/bench_*.py)) $(C_BENCHES)

.PHONY: all demo test check chosen-tests test-programs bench clean has-libraries objects print-flags print-modules
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/fragsynth$(EXE) $(BUILD)/ebsynth$(EXE) $(BUILD)/libfragsynth.a $(call library,$(LIBRARIES))

objects: $(ENGINE_OBJECTS) $(PROGRAM_OBJECTS) $(BUILD)/src/bindings/ebsynth/ebsynth.o

has-libraries:
	@$(PACKAGES) check

# Compiling

define compile
@mkdir -p $(@D)
$(CC) $(ALL_CFLAGS) -c $< -o $@
$(TICK)
endef

$(BUILD)/%.o: %.c | has-libraries
	$(compile)

$(BUILD)/%.o: %.cpp | has-libraries
	@mkdir -p $(@D)
	$(CXX) $(CXX_LANGUAGE) $(PART_CFLAGS) -MMD -MP $(CPPFLAGS) $(CFLAGS) $(CXXFLAGS) -c $< -o $@

$(BUILD)/src/gpu/embedded_shaders.o $(BUILD)/src/cli/command_table.o: %.o: %.c | has-libraries
	$(compile)

$(BUILD)/src/bindings/ebsynth/ezsynth.o: PART_CFLAGS = -DEBSYNTH_WITH_ERROR
$(BUILD)/src/bindings/ebsynth/ezsynth.o: src/bindings/ebsynth/ebsynth.c | has-libraries
	$(compile)

# The folders are prerequisites so that a removed file is noticed.
$(BUILD)/src/gpu/embedded_shaders.c: src/gpu/program/embed_shaders.sh $(SHADERS) $(shell find shaders -type d)
	@mkdir -p $(@D)
	sh $< $(SHADERS) > $@

$(BUILD)/src/cli/command_table.c: src/cli/dispatch/list_commands.sh src/cli/commands
	@mkdir -p $(@D)
	sh $< $(COMMANDS) > $@

# Linking

# As one object, in which only the public names are left global.
$(BUILD)/src/fragsynth.o: $(ENGINE_OBJECTS)
	$(join_engine)

$(BUILD)/libfragsynth.a: $(BUILD)/src/fragsynth.o
$(BUILD)/src/engine.a: $(ENGINE_OBJECTS)
$(BUILD)/src/program.a: $(filter-out %/cli/main.o,$(PROGRAM_OBJECTS))
$(BUILD)/tests/support.a: $(SUPPORT_OBJECTS)
$(BUILD)/%.a:
	@$(RM) $@
	$(AR) qcs $@ $^

$(call library,fragsynth): $(ENGINE_OBJECTS)
$(call library,ebsynth): $(BUILD)/src/bindings/ebsynth/ebsynth.o $(BUILD)/src/engine.a
$(call library,ezsynth): $(BUILD)/src/bindings/ebsynth/ezsynth.o $(BUILD)/src/engine.a
$(BUILD)/$(LIBRARY):
	$(link_library)

$(BUILD)/fragsynth$(EXE): $(BUILD)/src/cli/main.o $(BUILD)/src/program.a $(PROGRAM_ENGINE)
	$(LINK) $^ $(PROGRAM_FLAGS) $(PROGRAM_LIBS) -o $@

$(BUILD)/ebsynth$(EXE): $(BUILD)/fragsynth$(EXE)
	$(alias_program)

$(C_TESTS) $(C_BENCHES): %: %.o $(BUILD)/tests/support.a $(BUILD)/src/program.a $(BUILD)/src/engine.a
	$(LINK) $^ -lcmocka $(PROGRAM_LIBS) -o $@

$(filter $(BUILD)/tests/cli/%,$(C_TESTS)): | $(BUILD)/fragsynth $(BUILD)/ebsynth

# A user's program, written for the first release: it sees the public headers and shared libraries.
RELEASE_CLIENTS := $(BUILD)/tests/release/ebsynth_client $(BUILD)/tests/release/ezsynth_client
$(RELEASE_CLIENTS): $(BUILD)/tests/release/%_client: tests/release/client.c $(BUILD)/$(LIBRARY) $(call library,fragsynth)
	@mkdir -p $(@D)
	$(LINK) -std=c11 $(WARNINGS) -Isrc/include $(if $(filter ezsynth,$*),-DEBSYNTH_WITH_ERROR) \
	    $< -L$(BUILD) -l$* -lfragsynth '-Wl,-rpath,$$ORIGIN/../..' -o $@

# Running

IN_PARALLEL = --no-print-directory $(if $(filter output-sync,$(.FEATURES)),--output-sync=target) \
              $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))
RUN = BUILD='$(abspath $(BUILD))' FRAGSYNTH_CACHE='$(abspath $(BUILD))/cache' PYTHONDONTWRITEBYTECODE=1 \
      PYTHONPATH='$(abspath tests/system)'
RUNNER = $(RUN) TEST_SECONDS='$(TEST_SECONDS)' SKIPS='$(SKIPS)' $(PYTHON) tests/support/runner.py

# $(call quietly,TARGETS) builds with a dot for each file in place of its command.
quietly = printf 'Building '; $(MAKE) -s $(IN_PARALLEL) TICK='@printf .' $(1) && echo ' done'

demo:
	@$(PACKAGES) install build
	+@$(call quietly,$(BUILD)/fragsynth)
	@cd data/still_life && $(abspath $(BUILD))/fragsynth $$(cat args) -output $(abspath $(BUILD))/demo.png
	@echo "Painted data/still_life/target_light.png in the style of style.png: see $(BUILD)/demo.png"

test:
	@$(PACKAGES) install build test
	+@$(call quietly,chosen-tests)
	@$(MAKE) -s $(IN_PARALLEL) check

test-programs: $(C_TESTS) $(C_BENCHES)

TESTS := $(strip $(call chosen,$(C_TESTS) $(PYTHON_TESTS)))
chosen-tests: $(TESTS) $(if $(filter $(PYTHON_TESTS),$(TESTS)),all) \
              $(if $(filter tests/release/%,$(TESTS)),$(RELEASE_CLIENTS))

.PHONY: $(TESTS:=.run)
$(TESTS:=.run): %.run: chosen-tests
	@$(RUNNER) run $(BUILD)/results $(call names,$*) $*

check: $(TESTS:=.run)
	@test -n '$(firstword $^)' || { echo 'No test matches ONLY=$(ONLY)'; exit 1; }
	@$(RUNNER) total $(BUILD)/results $(call names,$(TESTS))

define newline


endef

bench: all $(call chosen,$(C_BENCHES))
	@$(PACKAGES) install bench
	$(foreach bench,$(call chosen,$(BENCHES)),PEER='$(PEER)' CASES='$(CASES)' $(RUN) \
	    $(if $(filter %.py,$(bench)),$(PYTHON)) $(bench)$(newline))

# For linters.
print-flags:
	@echo $(LANGUAGE) $(TEST_INCLUDES) $(PROGRAM_CFLAGS) $(WARNINGS)
	@echo $(CXX_LANGUAGE) $(PROGRAM_CFLAGS)

print-modules:
	@echo $(PROGRAM_MODULES)

clean:
	$(RM) -r $(BUILD)

include $(PLATFORM_RULES)
-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)
