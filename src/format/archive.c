#include "format/archive.h"

#include <stdlib.h>
#include <string.h>

#include "format/format.h"
#include "input/read.h"
#include "os/file.h"
#include "os/path.h"
#include "os/zip.h"

typedef struct {
    const char *name;
    cw_zip *zip;
    cw_strings members;
    cw_strings patterns; /* the paths of the members that are likeliest to be patterns */
    size_t likeliest;    /* the number of one of those members */
    cw_diags *diags;
} archive;

/* Folders, hidden files, and the second file that macOS adds for each real one. */
static bool is_clutter(const char *member)
{
    return cw_path_name(member)[0] == '\0' || cw_path_name(member)[0] == '.';
}

/* How likely a member is to be the pattern, going by its name: from 0 (it is not) to 3. */
static int rank_of(const char *member)
{
    const cw_format *format = cw_format_of_path(member);
    if (is_clutter(member) || cw_slice_starts_any_case(cw_path_stem(member), "readme"))
        return 0;
    if (format)
        return format == &cw_format_matrix ? 1 : 3;
    return cw_path_extension(member).length == 0 || cw_slice_is(cw_path_extension(member), ".l")
               ? 2
               : 0;
}

static char *path_of(const archive *self, size_t member)
{
    return cw_sprintf("%s/%s", self->name, self->members.items[member]);
}

static cw_status open_archive(archive *self, cw_slice bytes)
{
    CW_TRY(cw_zip_open(self->name, bytes, self->diags, &self->members, &self->zip));
    int best = 1;
    for (size_t i = 0; i < self->members.count; i++) {
        for (char *at = self->members.items[i]; (at = strchr(at, '\\')) != NULL;)
            *at = '/'; /* as some tools of Windows write them */
        const int rank = rank_of(self->members.items[i]);
        if (rank < best)
            continue;
        if (rank > best)
            cw_strings_clear(&self->patterns);
        best = rank;
        self->likeliest = i;
        CW_TRY(cw_strings_take(&self->patterns, path_of(self, i)));
    }
    return CW_OK;
}

static void close_archive(archive *self)
{
    cw_zip_close(self->zip);
    cw_strings_clear(&self->members);
    cw_strings_clear(&self->patterns);
}

static cw_status choose_member(const archive *self, const char *wanted, size_t *chosen)
{
    enum { MOST_LISTED = 12 };
    for (*chosen = 0; wanted && *chosen < self->members.count; ++*chosen)
        if (strcmp(wanted, self->members.items[*chosen]) == 0)
            return CW_OK;
    *chosen = self->likeliest;
    const cw_place place = cw_in_file(self->name);
    cw_status status = CW_OK;
    if (wanted)
        status = cw_error(self->diags, CW_DIAG_CANNOT_READ, place, "it has no member '%s'", wanted);
    else if (self->patterns.count == 0)
        status = cw_error(self->diags, CW_DIAG_UNKNOWN_FORMAT, place, "it holds no pattern");
    else if (self->patterns.count > 1)
        status = cw_error(self->diags, CW_DIAG_SEVERAL_INPUTS, place,
                          "it holds several patterns; name one");
    for (size_t i = 0; status != CW_OK && i < self->patterns.count && i < MOST_LISTED; i++)
        cw_remedy(self->diags, "%s", self->patterns.items[i]);
    return status;
}

/* Reads a member as the pattern's text or, if `source` is NULL, as one more rule. */
static cw_status read_member(const archive *self, size_t member, cw_source **source,
                             cw_bundle *rules)
{
    cw_buffer buffer = {0};
    char *name = path_of(self, member);
    cw_status status = name ? cw_zip_read(self->zip, member, self->diags, &buffer) : CW_ERR_MEMORY;
    if (status == CW_OK && source)
        status = cw_source_as_typed(name, cw_buffer_slice(&buffer), self->diags, source);
    else if (status == CW_OK)
        status = cw_bundle_add(rules, cw_path_stem(name), name, cw_buffer_slice(&buffer),
                               &(cw_bundled_rule *){NULL});
    free(buffer.bytes);
    free(name);
    return status;
}

/* Adds the rules in the order in which a folder's are tried. */
static cw_status read_rules(const archive *self, cw_bundle *rules)
{
    static const char *const extensions[] = {".rule", ".table", ".tree"};
    for (size_t kind = 0; kind < CW_COUNT(extensions); kind++)
        for (size_t i = 0; i < self->members.count; i++)
            if (!is_clutter(self->members.items[i]) &&
                cw_slice_is_any_case(cw_path_extension(self->members.items[i]), extensions[kind]))
                CW_TRY(read_member(self, i, NULL, rules));
    return CW_OK;
}

cw_status cw_archive_read(const char *name, cw_slice bytes, const char *wanted, cw_diags *diags,
                          cw_source **source, cw_bundle *rules)
{
    *source = NULL;
    archive self = {.name = name, .diags = diags};
    size_t chosen = 0;
    cw_status status = open_archive(&self, bytes);
    if (status == CW_OK)
        status = choose_member(&self, wanted, &chosen);
    if (status == CW_OK)
        status = read_rules(&self, rules);
    if (status == CW_OK)
        status = read_member(&self, chosen, source, rules);
    close_archive(&self);
    return status;
}

cw_status cw_archive_list(const char *path, cw_strings *paths)
{
    cw_diags ignored = {0};
    cw_buffer buffer = {0};
    archive self = {.name = path, .diags = &ignored};
    cw_status status = cw_file_read(path, &ignored, &buffer);
    status = status == CW_OK ? open_archive(&self, cw_buffer_slice(&buffer)) : status;
    const bool has_several = status == CW_OK && self.patterns.count > 1;
    if (status != CW_ERR_MEMORY && !has_several)
        status = cw_strings_add(paths, cw_slice_of(path));
    for (size_t i = 0; has_several && status == CW_OK && i < self.patterns.count; i++)
        status = cw_strings_add(paths, cw_slice_of(self.patterns.items[i]));
    close_archive(&self);
    cw_diags_clear(&ignored);
    free(buffer.bytes);
    return status;
}
