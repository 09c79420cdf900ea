# With Homebrew's libraries and Apple's tools, whose make is 3.81. See docs/macos.md.
BREW := $(or $(BREW),$(shell brew --prefix 2>/dev/null),/opt/homebrew)
STB ?= $(BREW)/include
# zsh leaves the tilde of STB=~/folder as it is.
override STB := $(patsubst ~,$(HOME),$(patsubst ~/%,$(HOME)/%,$(STB)))
PACKAGES := PKG_CONFIG='$(PKG_CONFIG)' BREW='$(BREW)' STB='$(STB)' sh src/packaging/homebrew.sh

PLATFORM_FILES := system/posix.c system/macos.c context/cgl.c display/glx.c
PLATFORM_CFLAGS := -D_DARWIN_C_SOURCE -DGL_SILENCE_DEPRECATION -DGLEW_NO_GLU -fvisibility=hidden \
                   -isystem $(BREW)/include -isystem $(STB)
PLATFORM_MODULES := gio-unix-2.0 x11
LINK_FLAGS := -L$(BREW)/lib -Wl,-dead_strip_dylibs
ENGINE_LIBS := -lGLEW -framework OpenGL
CXX_LIBS := -lc++
LIBRARY := lib%.dylib

# Homebrew has no stb, so its header is compiled in.
$(BUILD)/src/io/image/formats/bitmap.o: override CPPFLAGS += -DSTB_IMAGE_IMPLEMENTATION

# Homebrew's freeglut draws through X11 and Mesa, and the engine through Apple's OpenGL. The two have
# the same function names, so the program takes the engine as a library of its own.
WINDOW_LIBS := -lglut -lGL
PROGRAM_ENGINE := $(BUILD)/libfragsynth.dylib
PROGRAM_FLAGS = -Wl,-rpath,@executable_path -Wl,-rpath,@executable_path/../lib -Wl,-rpath,'$(LIBDIR)'

link_library = $(LINK) -dynamiclib -install_name @rpath/$(@F) -current_version $(VERSION) \
               '-Wl,-exported_symbol,$(if $(filter libfragsynth%,$(@F)),_fsy_*,_ebsynth*)' \
               $^ $(ENGINE_LIBS) -o $@
# Hidden names become local by this alone.
join_engine = $(CC) $(CFLAGS) -r -nostdlib $^ -o $@
alias_program = ln -sf fragsynth $@
install_library = put 755 $(BUILD)/lib$$name.dylib "$(DESTDIR)$(LIBDIR)/lib$$name.dylib"
CLIENT_FLAGS = -Wl,-rpath,$${libdir}

PLATFORM_RULES := src/packaging/install.mk
