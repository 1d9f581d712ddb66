# make release, deploy and check-platforms: see docs/platforms.md.

PLATFORMS = linux-x86_64 linux-aarch64 linux-x86_64-musl linux-aarch64-musl macos-x86_64 macos-aarch64 windows-x86_64
cross = $(abs_builddir)/cross
EXTRA_DIST += release/deploy release/fetch release/native.mk release/pack
CLEAN_FOLDERS += cross weft-$(VERSION)-release

.PHONY: release-tools
release-tools:
	@$(srcdir)/scripts/install-packages cmake dpkg-dev lld python3-pip xz-utils unzip
	@$(srcdir)/release/fetch zig >/dev/null
	@$(srcdir)/release/fetch sources >/dev/null

# uthash is a header alone. It is copied, so that none of the host's other headers can be found.
cross/include/uthash.h: | release-tools
	@$(MKDIR_P) $(@D) && cp /usr/include/uthash.h $@

cross-%: export WEFT_CPPFLAGS = -I$(abs_srcdir) -I$(abs_builddir) -isystem $(cross)/include $(JNI_CPPFLAGS) \
	$(filter-out -I%,$(AM_CPPFLAGS)) -DPACKAGE_VERSION='"$(VERSION)"' -DHAS_SANITIZERS=0
cross-%: export CORE_SOURCES = $(libweft_la_SOURCES)
cross-%: export JNI_SOURCES = $(weaver_jni_libweft_jni_la_SOURCES)
cross-%: export COMMAND_SOURCES = $(libweft_input_la_SOURCES) $(libweft_command_la_SOURCES) $(weft_SOURCES)
cross-%: export POSIX_SOURCES = $(posix_sources)
cross-%: export WINDOWS_SOURCES = $(windows_sources)
cross-%: $(BUILT_SOURCES) cross/include/uthash.h release-tools
	@$(MKDIR_P) cross/$*
	@$(MAKE) $(AM_MAKEFLAGS) -C cross/$* -f $(abs_srcdir)/release/native.mk PLATFORM=$* SOURCE=$(abs_srcdir) \
	    ZIG="$$($(srcdir)/release/fetch zig)" LIBRARIES="$$($(srcdir)/release/fetch sources)"

.PHONY: release deploy check-platforms
release: all $(addprefix cross-,$(PLATFORMS))
	@rm -rf cross/repository
	@gradle=$$($(srcdir)/tests/fetch gradle) && \
	    $(MAKE) $(AM_MAKEFLAGS) install-maven MAVEN_REPOSITORY=$(cross)/repository GRADLE="$$gradle" >cross/repository.log
	@JARS='$(jar_DATA)' $(srcdir)/release/pack $(VERSION) $(PLATFORMS)

deploy: release
	@$(srcdir)/release/deploy weft-$(VERSION)-release/repository "$$URL" "$$SERVER"

CHECKS = files linux windows builds
check-platforms: release tests/work/harness.stamp
	@$(srcdir)/scripts/install-packages wine wine64 qemu-user musl llvm libguava-java
	@for name in $(CHECKS); do \
	    echo "tests/platforms/$$name.check"; $(TEST_ENVIRONMENT) $(srcdir)/tests/platforms/$$name.check || exit; \
	done
