# The further rules of PLATFORM=windows.

NAME := fragsynth-$(VERSION)-windows-x64
FOLDER := $(BUILD)/$(NAME)
BINARIES := $(BUILD)/fragsynth.exe $(BUILD)/ebsynth.exe $(call library,$(LIBRARIES))

.PHONY: libraries folder zip

libraries: $(call library,$(LIBRARIES))

# 24 is the type of a manifest among a program's resources.
$(BUILD)/fragsynth.exe: $(BUILD)/src/manifest.o
$(BUILD)/src/manifest.o: src/packaging/windows/manifest.xml
	@mkdir -p $(@D)
	echo '1 24 "$<"' | $(MINGW)-windres -O coff -o $@

folder: $(BINARIES)
	@$(RM) -r $(FOLDER)
	@mkdir -p $(FOLDER)/lib
	cp $(BINARIES) $(WINDOWS_LIBRARIES)/bin/* README.md CHANGELOG.md CONTRIBUTING.md $(wildcard LICENSE) $(FOLDER)
	cp $(LIBRARIES:%=$(BUILD)/%.lib) $(FOLDER)/lib
	cp -r src/include docs $(WINDOWS_LIBRARIES)/licences $(FOLDER)
	bash src/packaging/windows/check_imports.sh $(FOLDER)

zip: folder
	@$(RM) $(BUILD)/../fragsynth-*-windows-x64.zip
	cd $(BUILD) && zip -qr ../$(NAME).zip $(NAME)
	@echo "Made $(patsubst %/windows,%,$(BUILD))/$(NAME).zip"

# What tests/windows runs beside the zip.

TOOLS := $(BUILD)/tests/windows
CLIENTS := $(TOOLS)/ebsynth_client.exe $(TOOLS)/ezsynth_client.exe
link_tool = mkdir -p $(@D) && $(LINK) $(WARNINGS) $(PLATFORM_CFLAGS) $(filter %.c,$^) \
            $(patsubst %.dll,%.lib,$(filter %.dll,$^)) -lopengl32 -lgdi32 -o $@

.PHONY: tools
tools: $(CLIENTS) $(addprefix $(TOOLS)/,feed.exe hold.exe host.exe renderdoc.dll)
	cp -r $(WINDOWS_LIBRARIES)/ffmpeg $(TOOLS)

$(CLIENTS): $(TOOLS)/%_client.exe: tests/release/client.c $(call library,% fragsynth)
	$(link_tool) -Isrc/include $(if $(filter ezsynth,$*),-DEBSYNTH_WITH_ERROR)

$(TOOLS)/%.exe: tests/windows/%.c $(call library,fragsynth)
	$(link_tool) -Isrc/include

$(TOOLS)/renderdoc.dll: tests/windows/renderdoc.c
	$(link_tool) -shared
