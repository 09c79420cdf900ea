# make windows   $(BUILD)/fragsynth-VERSION-windows-x64.zip, cross-built on Debian; see docs/windows.md

# What is fetched and built once. Several checkouts may share the folder.
WINDOWS_LIBRARIES ?= $(BUILD)/windows-libraries
got = $(1:%=$(WINDOWS_LIBRARIES)/got/%)
FROM_SOURCE := openexr imath tiff glew freeglut jansson libexif
FOR_WINDOWS = PLATFORM=windows BUILD='$(BUILD)/windows' WINDOWS_LIBRARIES='$(WINDOWS_LIBRARIES)'

get_libraries = $(MAKE) $(IN_PARALLEL) --output-sync=none $(call got,$(FROM_SOURCE) prebuilt stb $(1))

.PHONY: windows windows-libraries windows-test-programs

windows: windows-libraries
	@$(MAKE) $(IN_PARALLEL) $(FOR_WINDOWS) zip

windows-libraries:
	@$(PACKAGES) install build windows
	+@$(call get_libraries)

# For .ci/check_windows.
windows-test-programs:
	@$(PACKAGES) install build windows test wine
	+@$(call get_libraries,ffmpeg)
	@$(MAKE) $(IN_PARALLEL) $(FOR_WINDOWS) zip tools

$(call got,$(FROM_SOURCE) ffmpeg): | $(call got,index)
$(call got,openexr tiff): | $(call got,prebuilt)
$(call got,openexr): | $(call got,imath)
$(call got,%):
	+@bash src/packaging/windows/libraries.sh $(WINDOWS_LIBRARIES) $*
	@mkdir -p $(@D) && touch $@
