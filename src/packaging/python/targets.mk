# make wheel, make wheel-windows   wheels that need no compiler, in $(BUILD)/wheels; see docs/python.md

WHEEL_TOOLS ?= $(abspath $(BUILD))/wheel-tools
WHEEL_LIBRARIES ?= $(abspath $(BUILD))/wheel-libraries
REBUILT := for-wheel/libheif for-wheel/tiff
WHEELS = PATH="$$PATH:$(WHEEL_TOOLS)/bin" $(PYTHON) -B src/packaging/python/wheels.py
pack_windows_wheel = $(RM) $(BUILD)/wheels/*-win_amd64.whl && \
    $(WHEELS) windows $(BUILD)/windows/fragsynth-$(VERSION)-windows-x64 $(BUILD)/wheels

.PHONY: wheel wheel-windows wheel-tools

wheel: wheel-tools
	@$(PACKAGES) install build wheel
	@$(MAKE) $(IN_PARALLEL) --output-sync=none $(REBUILT) $(BUILD)/fragsynth $(call library,fragsynth)
	@$(WHEELS) linux $(BUILD) $(WHEEL_LIBRARIES) $(BUILD)/wheels

$(REBUILT): | for-wheel/index
$(REBUILT) for-wheel/index: for-wheel/%:
	+@bash src/packaging/python/libraries.sh $(WHEEL_LIBRARIES) $*

wheel-windows: windows
	@$(pack_windows_wheel)

# Debian has no auditwheel.
wheel-tools:
	@PATH="$$PATH:$(WHEEL_TOOLS)/bin"; \
	if command -v auditwheel >/dev/null && command -v patchelf >/dev/null; then :; \
	elif command -v micromamba >/dev/null; then \
	    echo "Getting auditwheel from conda-forge"; \
	    micromamba create -y -q -p $(WHEEL_TOOLS) --override-channels -c conda-forge auditwheel patchelf; \
	else \
	    echo "make wheel needs auditwheel and patchelf. Install both with pip, or install micromamba." >&2; \
	    exit 1; \
	fi
