ACLOCAL_AMFLAGS = -I build-aux/m4
AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(builddir)/grammar -I$(srcdir)/grammar \
	$(DEPS_CFLAGS) $(LIBPNG_CFLAGS) $(LIBCGIF_CFLAGS) \
	$(NCURSESW_CFLAGS)
warnings = -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla $(WERROR)
AM_CFLAGS = -std=c11 -fvisibility=hidden $(warnings)
AM_YFLAGS = -d -Wall -o y.tab.c
ARFLAGS = cr

bin_PROGRAMS = cellwright
lib_LTLIBRARIES = libcellwright.la
include_HEADERS = src/cellwright.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = cellwright.pc

# The program and the tests use the layers directly, so they link with these and not with the public
# library. They are compiled once, as position-independent code, for all three.
noinst_LTLIBRARIES = libcore.la
AM_LIBTOOLFLAGS = --tag=disable-static

libcellwright_la_SOURCES = $(api_sources)
libcellwright_la_LIBADD = libcore.la $(DEPS_LIBS)
libcellwright_la_LIBTOOLFLAGS =
# CONTRIBUTING.md says when the version changes.
libcellwright_la_LDFLAGS = -version-info 1:0:0 -no-undefined -export-symbols-regex '^cellwright_'
api_sources = \
	src/api/context.c src/api/objects.h src/api/pattern.c src/api/rule.c src/api/verify.c \
	src/api/write.c

cellwright_SOURCES = \
	src/cli/arguments.c src/cli/check.c src/cli/cli.h src/cli/compile.c src/cli/completion.c \
	src/cli/convert.c src/cli/convert.h src/cli/convert_many.c src/cli/diff.c \
	src/cli/edge_watch.c src/cli/edge_watch.h src/cli/explain.c src/cli/folders.c \
	src/cli/help.c src/cli/identify.c src/cli/import.c src/cli/inputs.c src/cli/list.c \
	src/cli/main.c src/cli/messages.c src/cli/new.c src/cli/new.h src/cli/new_pieces.c \
	src/cli/options.c src/cli/options.h src/cli/output.c src/cli/progress.c src/cli/progress.h \
	src/cli/render.c src/cli/rescue.c src/cli/run.c src/cli/screening.c src/cli/screening.h \
	src/cli/session.c src/cli/sink.c src/cli/sink.h src/cli/verify.c src/cli/view.c
cellwright_SOURCES += $(picture_sources)
if HAVE_VIEWER
cellwright_SOURCES += $(viewer_sources)
endif
cellwright_LDADD = libcore.la $(DEPS_LIBS) $(LIBPNG_LIBS) $(LIBCGIF_LIBS) $(NCURSESW_LIBS)

# Only the program has these, so that the library needs none of the optional libraries.
picture_sources = \
	src/picture/camera.c src/picture/camera.h src/picture/canvas.c src/picture/canvas.h \
	src/picture/gif.c src/picture/image.c src/picture/image.h src/picture/outline.c \
	src/picture/outline.h src/picture/palette.c src/picture/png.c src/picture/render.c \
	src/picture/render.h src/picture/svg.c
viewer_sources = \
	src/cli/view/field.c src/cli/view/keys.c src/cli/view/loop.c src/cli/view/player.c \
	src/cli/view/player.h src/cli/view/screen.c src/cli/view/terminal.c src/cli/view/viewer.h

core_sources = \
	src/base/array.c src/base/array.h src/base/bytes.h src/base/choices.c src/base/choices.h \
	src/base/codes.h src/base/diag.c src/base/diag.h src/base/diag_write.c src/base/encoding.c \
	src/base/encoding.h src/base/file.c src/base/file.h src/base/gzip.c src/base/gzip.h \
	src/base/intern.c src/base/intern.h src/base/json.c src/base/json.h src/base/limits.h \
	src/base/map.c src/base/map.h src/base/memory.c src/base/memory.h src/base/number.c \
	src/base/number.h src/base/output.c src/base/output.h src/base/path.c src/base/path.h \
	src/base/pool.c src/base/pool.h src/base/slice.c src/base/slice.h src/base/source.c \
	src/base/source.h src/base/status.h src/base/suggest.c src/base/suggest.h src/base/text.c \
	src/base/text.h src/base/twister.c src/base/twister.h src/base/unwrap.c src/base/unwrap.h \
	src/base/walk.c src/base/walk.h src/base/watcher.h src/base/zip.c src/base/zip.h \
	src/rule/aliases.c src/rule/aliases.h src/rule/appearance.c src/rule/appearance.h \
	src/rule/block.c src/rule/block.h src/rule/bundle.c src/rule/bundle.h src/rule/diagram.c \
	src/rule/diagram.h src/rule/family.c src/rule/family.h src/rule/foreign.c \
	src/rule/foreign.h src/rule/letters.c src/rule/letters.h src/rule/logic.c src/rule/logic.h \
	src/rule/logic_lines.c src/rule/logic_reader.h src/rule/logic_terms.c src/rule/lookup.c \
	src/rule/lookup.h src/rule/neighborhood.c src/rule/neighborhood.h src/rule/region.c \
	src/rule/region.h src/rule/rule.c src/rule/rule.h src/rule/rule_file.c \
	src/rule/rule_file.h src/rule/rulestring.c src/rule/rulestring.h \
	src/rule/rulestring_diagram.c src/rule/rulestring_format.c src/rule/scanning.h \
	src/rule/select.c src/rule/select.h src/rule/sieve.c src/rule/sieve.h src/rule/spelling.h \
	src/rule/states.c src/rule/states.h src/rule/syntax.c src/rule/syntax.h src/rule/table.c \
	src/rule/table.h src/rule/table_diagram.c src/rule/table_match.c src/rule/table_reader.h \
	src/rule/table_settings.c src/rule/table_transitions.c src/rule/table_variables.c \
	src/rule/transition.c src/rule/tree.c src/rule/tree.h src/rule/tree_read.c \
	src/pattern/adjacency.c src/pattern/blocks.c src/pattern/cells.c src/pattern/cells.h \
	src/pattern/digest.c src/pattern/digest.h src/pattern/grid.c src/pattern/grid.h \
	src/pattern/grid_suffix.c src/pattern/lattice.c src/pattern/measure.c \
	src/pattern/measure.h src/pattern/overlay.c src/pattern/pattern.c src/pattern/pattern.h \
	src/pattern/pen.c src/pattern/pen.h src/pattern/polygons.c src/pattern/polygons.h \
	src/pattern/quadtree.c src/pattern/quadtree.h src/pattern/quadtree_edit.c \
	src/pattern/quadtree_flat.c src/pattern/quadtree_measure.c src/pattern/rect.h \
	src/pattern/rename.c src/pattern/rename.h src/pattern/sample.c src/pattern/sample.h \
	src/pattern/scatter.c src/pattern/sow.c src/pattern/sow.h src/pattern/summary.c \
	src/pattern/summary.h src/pattern/transform.c src/pattern/transform.h \
	src/format/apgcode.c src/format/apgcode.h src/format/archive.c src/format/archive.h \
	src/format/dblife.c src/format/dense.c src/format/dense.h src/format/embed.c \
	src/format/format.c src/format/format.h src/format/geojson.c src/format/geojson.h \
	src/format/geojson_write.c src/format/life.c src/format/life.h src/format/life105.c \
	src/format/life106.c src/format/load.c src/format/load.h src/format/macrocell.c \
	src/format/matrix.c src/format/matrix.h src/format/matrix_brackets.c \
	src/format/matrix_lines.c src/format/matrix_picture.c src/format/matrix_reader.c \
	src/format/matrix_reader.h src/format/mcell.c src/format/notes.c src/format/notes.h \
	src/format/plaintext.c src/format/populations.c src/format/rle.c src/format/rle_header.c \
	src/format/rle_header.h src/format/runs.h src/format/runs_read.c src/format/runs_write.c \
	src/format/save.c src/format/save.h src/format/summary.c \
	src/kernel/circuit.c src/kernel/circuit.h src/kernel/instruction_sets.c \
	src/kernel/kernel.h src/kernel/layers.c src/kernel/layers.h src/kernel/layout.c \
	src/kernel/layout.h src/kernel/match.c src/kernel/plan.c src/kernel/plan.h \
	src/kernel/planes.c src/kernel/shuffle.c src/kernel/stages.c src/kernel/stages.h \
	src/kernel/tables.c \
	src/engine/blocks.c src/engine/blocks.h src/engine/contest.c src/engine/contest.h \
	src/engine/crew.c src/engine/crew.h src/engine/cycle.c src/engine/cycle.h \
	src/engine/engine.c src/engine/engine.h src/engine/hash.c src/engine/hash_store.c \
	src/engine/hash_store.h src/engine/hash_tree.c src/engine/leaf_shape.c \
	src/engine/leaf_shape.h src/engine/polygons.c src/engine/polygons.h src/engine/reference.c \
	src/engine/shelf.c src/engine/shelf.h src/engine/simulation.c src/engine/simulation.h \
	src/engine/sparse.c src/engine/strides.c src/engine/sweep.c src/engine/tile_map.c \
	src/engine/tile_map.h src/engine/tile_shape.c src/engine/tile_shape.h src/engine/trial.c \
	src/engine/trial.h \
	src/analysis/canonical.c src/analysis/check.c src/analysis/check.h \
	src/analysis/check_lines.c src/analysis/chronicle.c src/analysis/chronicle.h \
	src/analysis/compile.c src/analysis/compile.h src/analysis/compile_code.c \
	src/analysis/compile_table.c src/analysis/compile_tree.c src/analysis/cover.c \
	src/analysis/cover.h src/analysis/diff.c src/analysis/diff.h src/analysis/explain.c \
	src/analysis/explain.h src/analysis/explain_write.c src/analysis/fate.h \
	src/analysis/identify.c src/analysis/identify.h src/analysis/lines.c src/analysis/lines.h \
	src/analysis/mutant.c src/analysis/mutant.h src/analysis/parts.c src/analysis/period.c \
	src/analysis/period.h src/analysis/settled.c src/analysis/source.c src/analysis/spell.c \
	src/analysis/spell.h src/analysis/symmetry.c src/analysis/symmetry.h src/analysis/torus.c \
	src/verify/aliases.c src/verify/compare.c src/verify/compare.h src/verify/coverage.c \
	src/verify/coverage.h src/verify/diagnose.c src/verify/document.c src/verify/document.h \
	src/verify/figures.c src/verify/figures.h src/verify/finding.c src/verify/finding.h \
	src/verify/heading.c src/verify/heading.h src/verify/import.c src/verify/import.h \
	src/verify/mutate.c src/verify/outcome.c src/verify/outcome.h src/verify/record.c \
	src/verify/recurrence.c src/verify/report.c src/verify/report.h src/verify/report_html.c \
	src/verify/report_json.c src/verify/report_junit.c src/verify/report_text.c \
	src/verify/rule_cache.c src/verify/rule_cache.h src/verify/runner.c src/verify/runner.h \
	src/verify/suite.c src/verify/suite.h src/verify/suite_numbers.c src/verify/suite_reader.h \
	src/verify/suite_values.c src/verify/update.c src/verify/update.h \
	src/verify/verification.c src/verify/verification.h src/verify/yaml_write.c \
	src/verify/yaml_write.h
libcore_la_SOURCES = $(core_sources) $(grammar_sources) $(vector_sources)

grammar_sources = \
	grammar/logic_parser.y grammar/logic_scanner.l grammar/rule_file_parser.y \
	grammar/rule_file_scanner.l grammar/rule_string_parser.y grammar/rule_string_scanner.l
BUILT_SOURCES = grammar/logic_parser.h grammar/rule_file_parser.h grammar/rule_string_parser.h \
	data_folder.h

# A header rather than a flag, so that a new prefix rebuilds what depends on it.
data_folder.h: Makefile
	$(AM_V_GEN)echo '#define CW_DATA_FOLDER "$(pkgdatadir)"' >$@

# One source, built once for each instruction set.
vector_sources = \
	src/kernel/vector/step_bit_shuffle.c src/kernel/vector/step_planes.c \
	src/kernel/vector/step_shuffle.c src/kernel/vector/step_tables.c \
	src/kernel/vector/steps.h src/kernel/vector/vector.h
if HAVE_X86
noinst_LTLIBRARIES += libssse3.la libavx2.la
libssse3_la_SOURCES = $(vector_sources)
libssse3_la_CFLAGS = $(AM_CFLAGS) -mssse3 -DCW_ISA=ssse3
libavx2_la_SOURCES = $(vector_sources)
libavx2_la_CFLAGS = $(AM_CFLAGS) -mavx2 -DCW_ISA=avx2
libcore_la_LIBADD = libssse3.la libavx2.la
endif

nobase_dist_pkgdata_DATA = \
	patterns/acorn.rle patterns/beacon.rle patterns/beehive.rle patterns/blinker.rle \
	patterns/block.rle patterns/classics.yaml patterns/diehard.rle patterns/glider.rle \
	patterns/gosper-glider-gun.rle patterns/hwss.rle patterns/loaf.rle patterns/lwss.rle \
	patterns/mwss.rle patterns/pentadecathlon.rle patterns/pulsar.rle patterns/r-pentomino.rle \
	patterns/toad.rle \
	patterns/golf/blinker.txt patterns/golf/crowd.txt patterns/golf/glider.txt \
	patterns/golf/published.yaml patterns/highlife/replicator.rle \
	patterns/highlife/replicator.yaml patterns/wireworld/circuits.yaml \
	patterns/wireworld/clock.rle patterns/wireworld/diode.rle \
	rules/GoLF.rule rules/GoLF.yaml rules/Life.rule rules/Life.yaml rules/WireWorld.rule \
	rules/WireWorld.yaml rules/aliases.txt
dist_doc_DATA = \
	CONTRIBUTING.md README.md doc/architecture.md doc/authoring.md doc/bgolly.md \
	doc/diagnostics.md doc/exploring.md doc/formats.md doc/golf.gif doc/installing.md \
	doc/library.md doc/life.gif doc/limits.md doc/long-runs.md doc/maps.md doc/performance.md \
	doc/rules.md doc/verifying.md

CLEANFILES = data_folder.h

if CAN_RUN
bashdir = $(datadir)/bash-completion/completions
zshdir = $(datadir)/zsh/site-functions
fishdir = $(datadir)/fish/vendor_completions.d
bash_DATA = completions/cellwright
zsh_DATA = completions/_cellwright
fish_DATA = completions/cellwright.fish
CLEANFILES += $(bash_DATA) $(zsh_DATA) $(fish_DATA)
endif
complete = $(AM_V_GEN)$(MKDIR_P) completions && ./cellwright$(EXEEXT) completion
completions/cellwright: cellwright$(EXEEXT)
	$(complete) bash >$@.new && mv $@.new $@
completions/_cellwright: cellwright$(EXEEXT)
	$(complete) zsh >$@.new && mv $@.new $@
completions/cellwright.fish: cellwright$(EXEEXT)
	$(complete) fish >$@.new && mv $@.new $@

if HAVE_MAN
man_MANS = cellwright.1 cellwright.5
CLEANFILES += $(man_MANS)
endif
cellwright.1: doc/man/cellwright.1.scd doc/man/commands.awk cellwright$(EXEEXT)
	$(AM_V_GEN)$(AWK) -v program=./cellwright$(EXEEXT) -f $(srcdir)/doc/man/commands.awk \
		$(srcdir)/doc/man/cellwright.1.scd | $(SCDOC) >$@.new && mv $@.new $@
cellwright.5: doc/man/cellwright.5.scd
	$(AM_V_GEN)$(SCDOC) <$(srcdir)/doc/man/cellwright.5.scd >$@.new && mv $@.new $@

# Tests. All of them speak TAP, so that `make check` counts each one.
support_sources = \
	tests/support/bgolly.c tests/support/bgolly.h tests/support/random.c \
	tests/support/random.h tests/support/support.c tests/support/support.h
test_flags = $(AM_CFLAGS) -I$(srcdir)/tests $(CHECK_CFLAGS) -Wno-conversion -Wno-pedantic -Wno-format
test_libraries = libcore.la $(DEPS_LIBS) $(CHECK_LIBS)

if HAVE_CHECK
check_PROGRAMS = tests/unit/unit tests/differential/differential
endif
tests_unit_unit_SOURCES = \
	tests/unit/analysis.c tests/unit/api.c tests/unit/base.c tests/unit/corpus.c \
	tests/unit/diagram.c tests/unit/grid.c tests/unit/main.c tests/unit/pacing.c \
	tests/unit/quadtree.c tests/unit/reading.c tests/unit/rule_file.c tests/unit/rule_string.c \
	tests/unit/suites.h tests/unit/writing.c
tests_unit_unit_SOURCES += $(fuzz_sources) $(api_sources)
tests_unit_unit_CFLAGS = $(test_flags)
tests_unit_unit_LDADD = libsupport.a $(test_libraries)
tests_differential_differential_SOURCES = \
	tests/differential/bgolly.c tests/differential/differential.h tests/differential/hashing.c \
	tests/differential/kernels.c tests/differential/main.c
tests_differential_differential_CFLAGS = $(test_flags)
tests_differential_differential_LDADD = libsupport.a $(test_libraries)
if HAVE_CHECK
check_LIBRARIES = libsupport.a
endif
libsupport_a_SOURCES = $(support_sources)
libsupport_a_CFLAGS = $(test_flags)

# Only tests/fuzz/fuzz builds this.
fuzz_sources = tests/fuzz/targets.c tests/fuzz/targets.h
EXTRA_PROGRAMS = tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(fuzz_sources)
tests_fuzz_fuzzer_CFLAGS = $(test_flags) -fsanitize=fuzzer
tests_fuzz_fuzzer_LDADD = libcore.la $(DEPS_LIBS)
fuzzer: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) tests/fuzz/fuzzer$(EXEEXT)

# A module that fails one allocation of whatever it is loaded into.
check_LTLIBRARIES = tests/cli/starve.la
tests_cli_starve_la_SOURCES = tests/cli/starve.c
tests_cli_starve_la_CFLAGS = -std=c11 $(warnings)
tests_cli_starve_la_LDFLAGS = -module -avoid-version -rpath /nowhere

cli_tests = \
	tests/cli/check.test tests/cli/compile.test tests/cli/completion.test \
	tests/cli/convert.test tests/cli/diff.test tests/cli/far.test tests/cli/identify.test \
	tests/cli/manual.test tests/cli/maps.test tests/cli/memory.test tests/cli/new.test \
	tests/cli/output.test tests/cli/record.test tests/cli/render.test tests/cli/reports.test \
	tests/cli/run.test tests/cli/safety.test tests/cli/shipped.test tests/cli/usage.test \
	tests/cli/verify.test tests/cli/view.test

TESTS = $(check_PROGRAMS) $(cli_tests)
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TEST_LOG_DRIVER = $(LOG_DRIVER)
AM_TESTS_ENVIRONMENT = CELLWRIGHT='$(abs_builddir)/cellwright' SOURCE='$(abs_srcdir)'; \
	export CELLWRIGHT SOURCE;

bench: cellwright$(EXEEXT)
	$(srcdir)/tests/bench/bench --program ./cellwright$(EXEEXT) $(BENCH_FLAGS)

installcheck-local:
	CC='$(CC)' PKG_CONFIG_PATH='$(pkgconfigdir)' $(srcdir)/tests/installed '$(prefix)'

.PHONY: bench fuzzer

distclean-local:
	rm -rf shipped-with-cellwright

EXTRA_DIST = LICENSE quickstart $(cli_tests) tests/cli/lib.sh tests/cli/pixels.py tests/bench/bench tests/fuzz/fuzz \
	tests/fuzz/corpus tests/installed doc/man
