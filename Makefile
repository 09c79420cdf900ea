BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wno-missing-field-initializers
ALL_CFLAGS = -std=c11 -D_POSIX_C_SOURCE=200809L -Isrc -Isrc/include -fPIC -fvisibility=hidden \
             -MMD -MP $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

ENGINE_LIBS := -lGLEW -lEGL -lGL -lm -ldl -pthread
SHADERS := $(sort $(wildcard shaders/*/*.glsl))
ENGINE_SOURCES := $(wildcard $(patsubst %,src/%/*.c,base gpu filter synth flow video api))
ENGINE_OBJECTS := $(ENGINE_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded_shaders.o

TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c tests/reference/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))

.PHONY: all test clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/libfragsynth.a $(BUILD)/libfragsynth.so $(BUILD)/libebsynth.so

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -c $< -o $@

$(BUILD)/tests/%.o: ALL_CFLAGS += -Itests

$(BUILD)/embedded_shaders.c: src/gpu/embed_shaders.sh $(SHADERS) $(wildcard shaders/*/)
	@mkdir -p $(@D)
	sh $< $(SHADERS) > $@

$(BUILD)/embedded_shaders.o: $(BUILD)/embedded_shaders.c
	$(CC) $(ALL_CFLAGS) -c $< -o $@

$(BUILD)/libfragsynth.a: $(ENGINE_OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/libfragsynth.so: $(ENGINE_OBJECTS)
	$(CC) -shared $(LDFLAGS) $^ $(ENGINE_LIBS) -o $@

$(BUILD)/libebsynth.so: $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/api/ebsynth/*.c)) $(BUILD)/libfragsynth.a
	$(CC) -shared $(LDFLAGS) $^ $(ENGINE_LIBS) -o $@

$(UNIT_TESTS): %: %.o $(TEST_SUPPORT) $(BUILD)/libfragsynth.a
	$(CC) $(LDFLAGS) $^ -lcmocka $(ENGINE_LIBS) -o $@

test: $(UNIT_TESTS)
	set -e; for test in $^; do $$test; done

clean:
	$(RM) -r $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
