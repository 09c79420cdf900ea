PLATFORM_FILES := system/posix.c system/linux.c context/egl.c display/glx.c
PLATFORM_CFLAGS := -D_POSIX_C_SOURCE=200809L -fPIC -fvisibility=hidden
PLATFORM_MODULES := gio-unix-2.0 x11 stb
ENGINE_LIBS := -lGLEW -lEGL -lGL -lm -ldl -pthread
WINDOW_LIBS := -lglut
CXX_LIBS := -lstdc++
LIBRARY := lib%.so

define link_library
$(LINK) -shared -Wl,-soname,$(@F).$(call abi,$(@F)),--exclude-libs,ALL \
    -Wl,--version-script,src/packaging/exports.map $^ $(ENGINE_LIBS) -o $@
@ln -sf $(@F) $@.$(call abi,$(@F))
endef

join_engine = $(LD) -r $^ -o $@ && $(OBJCOPY) --localize-hidden $@
alias_program = ln -sf fragsynth $@

define install_library
case $$name in fragsynth) abi=$(call abi,fragsynth) ;; *) abi=$(call abi,ebsynth) ;; esac; \
put 644 $(BUILD)/lib$$name.so "$(DESTDIR)$(LIBDIR)/lib$$name.so.$(VERSION)"; \
link lib$$name.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/lib$$name.so.$$abi"; \
link lib$$name.so.$$abi "$(DESTDIR)$(LIBDIR)/lib$$name.so"
endef

LINK_FLAGS := -Wl,--as-needed
PLATFORM_RULES := src/packaging/install.mk src/packaging/windows/targets.mk \
                  src/packaging/python/targets.mk
