# make windows   $(BUILD)/fragsynth-VERSION-windows-x64.zip, cross-built on Debian; see docs/windows.md
# make windows-lock   pins the newest versions of its libraries in libraries.lock

# What is fetched and built once. Several checkouts may share the folder.
WINDOWS_LIBRARIES ?= $(BUILD)/windows-libraries
got = $(1:%=for-windows/%)
FROM_SOURCE := openexr imath libheif libde265 dav1d tiff glew freeglut jansson libexif
FOR_WINDOWS = PLATFORM=windows BUILD='$(BUILD)/windows' WINDOWS_LIBRARIES='$(WINDOWS_LIBRARIES)'

get_libraries = $(MAKE) $(IN_PARALLEL) --output-sync=none $(call got,$(FROM_SOURCE) prebuilt stb $(1))

.PHONY: windows windows-libraries windows-lock print-windows-flags windows-test-programs

windows: windows-libraries
	@$(MAKE) $(IN_PARALLEL) $(FOR_WINDOWS) zip

windows-libraries:
	@$(PACKAGES) install build windows
	+@$(call get_libraries)

windows-lock:
	@bash src/packaging/windows/libraries.sh $(WINDOWS_LIBRARIES) lock $(FROM_SOURCE) ffmpeg

# For .ci/lint. mingw's own macro writes 1l, which the linter would blame on us.
FOR_CLANG := --target=x86_64-w64-mingw32 --sysroot=/usr/x86_64-w64-mingw32 -D__MSABI_LONG(x)=x\#\#L
print-windows-flags:
	@$(PACKAGES) install build windows
	@$(MAKE) $(IN_PARALLEL) $(call got,prebuilt glew)
	@$(MAKE) --no-print-directory $(FOR_WINDOWS) print-flags | sed -n '1s,-D__printf__=[a-z_]*,$(FOR_CLANG),p'

# For .ci/check_windows.
windows-test-programs:
	@$(PACKAGES) install build windows test wine
	+@$(call get_libraries,ffmpeg python)
	@$(MAKE) $(IN_PARALLEL) $(FOR_WINDOWS) zip tools
	@$(pack_windows_wheel)
	@ln -sfn $(abspath $(WINDOWS_LIBRARIES))/python $(BUILD)/windows/tests/windows/

$(call got,$(FROM_SOURCE) stb ffmpeg): | $(call got,index)
$(call got,openexr tiff): | $(call got,prebuilt)
$(call got,openexr): | $(call got,imath)
$(call got,libheif): | $(call got,libde265 dav1d)
$(call got,$(FROM_SOURCE) index prebuilt stb ffmpeg python): $(call got,%):
	+@bash src/packaging/windows/libraries.sh $(WINDOWS_LIBRARIES) $*
