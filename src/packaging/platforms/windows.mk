# A cross-build with mingw-w64, which `make windows` starts once it has the libraries.
MINGW := x86_64-w64-mingw32
override CC := $(MINGW)-gcc-posix
override CXX := $(MINGW)-g++-posix
override AR := $(MINGW)-ar
override PKG_CONFIG := true
override PACKAGES := true
WINDOWS_LIBRARIES ?= build/windows-libraries

PLATFORM_FILES := system/windows.c $(patsubst %,system/windows_%.c,handles files paths pipes console) \
                  context/wgl.c display/wgl.c
# GCC takes "printf" to mean that of the old C runtime, which has no %zu.
PLATFORM_CFLAGS := -D_UCRT -D__USE_MINGW_ANSI_STDIO=0 -D__printf__=__gnu_printf__ \
                   -D_WIN32_WINNT=0x0A00 -DWIN32_LEAN_AND_MEAN -DGLEW_STATIC -DGLEW_NO_GLU \
                   -DFREEGLUT_STATIC \
                   $(addprefix -isystem $(WINDOWS_LIBRARIES)/include,/ /OpenEXR /Imath)
# The stack is as large as Linux's. Debian's libpthread.a calls setjmp by its old name.
LINK_FLAGS := -s -static -specs=src/packaging/windows/ucrt.specs -L$(WINDOWS_LIBRARIES)/lib \
              -Wl,--no-insert-timestamp,--stack,8388608 \
              -Wl,-u,__intrinsic_setjmp,--defsym,_setjmp=__intrinsic_setjmp
ENGINE_LIBS := -lglew -lopengl32 -lgdi32
WINDOW_LIBS := -lglut -lwinmm -lntdll -ljansson -lstb -ltiff -lOpenEXR -lIlmThread -lIex -lImath -lstdc++ \
               $(wildcard $(WINDOWS_LIBRARIES)/bin/*.dll)
LIBRARY := %.dll
EXE := .exe
# Joined into one object, the engine would lose the tables by which Windows unwinds a stack.
PROGRAM_ENGINE := $(BUILD)/src/engine.a

link_library = $(LINK) -shared -Wl,--export-all-symbols,--exclude-libs,ALL,--out-implib,$(@:.dll=.lib) \
               -Wl,--version-script,src/packaging/exports.map $^ $(ENGINE_LIBS) -o $@
alias_program = cp $< $@

PLATFORM_RULES := src/packaging/windows/zip.mk
