# make install, make uninstall   honour PREFIX and DESTDIR, and the folders below
# make dist                      $(BUILD)/fragsynth-VERSION.tar.gz, the source
# make deb                       $(BUILD)/fragsynth_VERSION_ARCH.deb

# The platform sets install_library, for the library called $$name, and may set CLIENT_FLAGS.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
DOCDIR ?= $(DATADIR)/doc/fragsynth
COMPLETIONDIR ?= $(DATADIR)/bash-completion/completions

HEADERS := $(patsubst src/include/%,%,$(wildcard src/include/*.h src/include/*/*.h))
DOCS := $(wildcard README.md CHANGELOG.md CONTRIBUTING.md docs/*.md docs/images/*)

# All that is installed, for a `put MODE FROM TO` and a `link TARGET TO` of each target's own.
define each_installed_file
put 755 $(BUILD)/fragsynth "$(DESTDIR)$(BINDIR)/fragsynth"; \
link fragsynth "$(DESTDIR)$(BINDIR)/ebsynth"; \
for name in $(LIBRARIES); do $(install_library); done; \
put 644 $(BUILD)/libfragsynth.a "$(DESTDIR)$(LIBDIR)/libfragsynth.a"; \
put 644 $(BUILD)/fragsynth.pc "$(DESTDIR)$(LIBDIR)/pkgconfig/fragsynth.pc"; \
for name in $(HEADERS); do put 644 src/include/$$name "$(DESTDIR)$(INCLUDEDIR)/$$name"; done; \
for name in $(DOCS); do put 644 $$name "$(DESTDIR)$(DOCDIR)/$$name"; done; \
put 644 $(BUILD)/fragsynth.1 "$(DESTDIR)$(MANDIR)/man1/fragsynth.1"; \
link fragsynth.1 "$(DESTDIR)$(MANDIR)/man1/ebsynth.1"; \
put 644 $(BUILD)/fragsynth.bash "$(DESTDIR)$(COMPLETIONDIR)/fragsynth"; \
link fragsynth "$(DESTDIR)$(COMPLETIONDIR)/ebsynth"
endef

# The loader finds libraries in /usr/local/lib only through its cache.
REFRESH_LOADER = [ -n "$(DESTDIR)" ] || [ "$$(id -u)" -ne 0 ] || ! command -v ldconfig >/dev/null || ldconfig

.PHONY: install uninstall dist deb

all: $(BUILD)/fragsynth.1 $(BUILD)/fragsynth.bash

$(BUILD)/fragsynth.1: $(BUILD)/fragsynth
	$< help -format man > $@

$(BUILD)/fragsynth.bash: $(BUILD)/fragsynth
	$< help -format bash > $@

install: all
	@$(RM) $(BUILD)/fragsynth.pc
	@printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(subst $(PREFIX)/,$${prefix}/,$(LIBDIR))' \
	    'includedir=$(subst $(PREFIX)/,$${prefix}/,$(INCLUDEDIR))' '' 'Name: fragsynth' \
	    'Description: Example-based image and video synthesis on OpenGL' 'Version: $(VERSION)' \
	    'Cflags: "-I$${includedir}"' 'Libs: "-L$${libdir}" -lfragsynth$(if $(CLIENT_FLAGS), $(CLIENT_FLAGS))' \
	    'Libs.private: $(ENGINE_LIBS)' > $(BUILD)/fragsynth.pc
	@set -e; umask 022; put() { mkdir -p "$${3%/*}"; install -m "$$@"; }; link() { ln -sfn "$$@"; }; \
	    $(each_installed_file)
	@$(RM) $(BUILD)/fragsynth.pc
	@$(REFRESH_LOADER)
	@echo "Installed in $(DESTDIR)$(PREFIX)"

uninstall:
	@set -e; put() { rm -f "$$3"; }; link() { [ "$$(readlink "$$2")" != "$$1" ] || rm "$$2"; }; \
	    $(each_installed_file)
	@rmdir "$(DESTDIR)$(INCLUDEDIR)/fragsynth" "$(DESTDIR)$(DOCDIR)/docs/images" \
	    "$(DESTDIR)$(DOCDIR)/docs" "$(DESTDIR)$(DOCDIR)" 2>/dev/null || true
	@$(REFRESH_LOADER)

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/fragsynth-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
	    --exclude=__pycache__ --transform 's,^,fragsynth-$(VERSION)/,S' \
	    $(wildcard Makefile pyproject.toml README.md CHANGELOG.md CONTRIBUTING.md LICENSE .clang-* .flake8 .ci) \
	    data docs shaders src tests

deb: all
	MAKE='$(MAKE)' sh src/packaging/deb.sh $(BUILD) $(VERSION)
