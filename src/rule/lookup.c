#include "rule/lookup.h"

#include <stdlib.h>

#include "base/array.h"
#include "input/read.h"
#include "os/path.h"
#include "rule/aliases.h"
#include "rule/kinds.h"
#include "rule/model.h"
#include "rule/notation.h"
#include "rule/parameters.h"

static const char *const extensions[] = {".rule", ".table", ".tree"};

void cw_search_clear(cw_search *search)
{
    cw_strings_clear(&search->first_folders);
    cw_strings_clear(&search->later_folders);
    cw_strings_clear(&search->last_folders);
    free(search->shipped);
    search->shipped = NULL;
}

bool cw_is_rule_path(cw_slice text)
{
    text = cw_split_parameters(text, NULL);
    for (size_t i = 0; i < CW_COUNT(extensions); i++) {
        const size_t length = strlen(extensions[i]);
        if (text.length > length &&
            cw_slice_is_any_case(cw_slice_skip(text, text.length - length), extensions[i]))
            return true;
    }
    return cw_slice_is(text, "-");
}

cw_slice cw_split_grid_suffix(cw_slice text, cw_slice *suffix)
{
    *suffix = (cw_slice){0};
    if (cw_is_rule_path(text))
        return text; /* a folder's name may hold a colon */
    for (size_t end = text.length; end > 0; end--) {
        if (text.at[end - 1] == ':') {
            *suffix = cw_slice_between(text.at + end, cw_slice_end(text));
            return cw_slice_trim((cw_slice){text.at, end - 1});
        }
    }
    return text;
}

cw_status cw_rule_from_string(cw_slice text, cw_place place, cw_diags *diags, cw_rule **out)
{
    CW_TRY(cw_rulestring_read(text, place, diags, out));
    return *out ? CW_OK : cw_family_read(text, place, diags, out);
}

/* One search. It starts as all zero but for the first members. */
typedef struct {
    const cw_search *search;
    cw_rule_request request; /* with the parameters split off its text */
    cw_slice parameters;
    cw_diags *diags;

    char *stem;         /* the name as a file has it */
    cw_strings folders; /* that have been looked in */
    cw_strings files;   /* of that name in them */
    cw_aliases aliases;
    cw_diags colors_only;   /* about files of that name that hold only colours or icons */
    cw_diags string_errors; /* why text that has the shape of a rule string is none */
    cw_rule *rule;
} finder;

static void end_search(finder *self)
{
    free(self->stem);
    cw_strings_clear(&self->folders);
    cw_strings_clear(&self->files);
    cw_aliases_clear(&self->aliases);
    cw_diags_clear(&self->colors_only);
    cw_diags_clear(&self->string_errors);
}

static cw_status look_in(finder *self, const char *folder)
{
    if (!folder || cw_strings_has(&self->folders, folder))
        return CW_OK;
    for (size_t i = 0; i < CW_COUNT(extensions); i++) {
        char *file = cw_sprintf("%s%s", self->stem, extensions[i]);
        char *path = file ? cw_path_join(folder, file) : NULL;
        free(file);
        if (path && !cw_path_is_file(path))
            free(path);
        else
            CW_TRY(cw_strings_take(&self->files, path));
    }
    return cw_strings_add(&self->folders, cw_slice_of(folder));
}

static cw_status look_in_each(finder *self, const cw_strings *folders)
{
    for (size_t i = 0; i < folders->count; i++)
        CW_TRY(look_in(self, folders->items[i]));
    return CW_OK;
}

/* Lists the files of that name in the folders that come before the aliases. */
static cw_status list_files(finder *self, cw_slice name)
{
    CW_TRY(cw_set_string(&self->stem, name));
    for (char *at = self->stem; (at = strpbrk(at, "/\\")) != NULL;)
        *at = '_';
    CW_TRY(look_in_each(self, &self->search->first_folders));
    CW_TRY(look_in(self, self->request.beside[0]));
    CW_TRY(look_in(self, self->request.beside[1]));
    CW_TRY(look_in(self, self->request.path_base));
    CW_TRY(look_in_each(self, &self->search->later_folders));
    if (!self->search->shipped)
        return CW_OK;
    char *shipped = cw_path_join(self->search->shipped, "rules");
    const cw_status status = shipped ? look_in(self, shipped) : CW_ERR_MEMORY;
    free(shipped);
    return status;
}

/* A base is looked for beside the file that names it first. It may be a path only if the rule
 * itself could have been one. */
static cw_status find_base(const void *context, const cw_source *source, cw_slice name,
                           cw_diags *diags, cw_rule **out)
{
    const finder *outer = context;
    cw_rule_request request = {name,
                               .place = cw_at(source, name),
                               .bundle = outer->request.bundle,
                               .beside = {outer->request.beside[0], outer->request.beside[1]},
                               .path_base = outer->request.path_base,
                               .depth = outer->request.depth + 1};
    if (request.depth > CW_MOST_BASES)
        return cw_error(diags, CW_DIAG_BAD_LOGIC, request.place,
                        "this rule is its own base, or has more than %d below it", CW_MOST_BASES);
    const bool is_file =
        cw_is_rule_path(cw_slice_of(source->name)) && cw_path_is_file(source->name);
    char *folder = is_file ? cw_path_folder(source->name) : NULL;
    if (is_file && !folder)
        return CW_ERR_MEMORY;
    if (folder)
        request.beside[0] = folder;
    if (folder && request.path_base)
        request.path_base = folder;
    const cw_status status = cw_rule_find(outer->search, &request, diags, out);
    free(folder);
    return status;
}

static cw_status read_file(const finder *self, const char *path, cw_diags *diags, cw_rule **out)
{
    return cw_rule_from_file(path, self->parameters, self->request.reading,
                             &(cw_base_finder){find_base, .context = self}, diags, out);
}

cw_status cw_rule_read(const cw_search *search, const cw_rule_request *request, cw_source *source,
                       cw_diags *diags, cw_rule **out)
{
    const finder self = {search, .request = *request};
    return cw_rule_on_base(source, request->text, request->reading,
                           &(cw_base_finder){find_base, .context = &self}, diags, out);
}

cw_status cw_rule_read_again(const cw_search *search, const cw_rule *rule, cw_diags *diags,
                             cw_rule **out)
{
    finder self = {search, .request = {.path_base = ".", .reading = CW_READ_LOGIC_IF_STALE}};
    cw_split_parameters(cw_slice_of(cw_rule_name(rule)), &self.parameters);
    return read_file(&self, cw_rule_source(rule)->name, diags, out);
}

/* Takes the diagnostics and the status from reading a file. A file that has only colours or icons
 * is no failure, so its error is kept for the case that nothing else is found. */
static cw_status pass_over_colors_only(finder *self, cw_diags *said, cw_status status)
{
    const bool has_no_rule = said->count == 1 && said->items[0].code == CW_DIAG_NO_TABLE;
    cw_diags_move_files(self->diags, said);
    cw_diags_move(has_no_rule ? &self->colors_only : self->diags, said);
    return has_no_rule ? CW_OK : status;
}

/* Leaves `rule` NULL, with CW_OK, if the search should go on. */
static cw_status try_file(finder *self, const char *path)
{
    if (!cw_path_is_file(path) || cw_path_is_special(path))
        return CW_OK;
    cw_diags said = {0};
    return pass_over_colors_only(self, &said, read_file(self, path, &said, &self->rule));
}

static cw_status add_once(cw_strings *list, const char *item)
{
    return cw_strings_has(list, item) ? CW_OK : cw_strings_add(list, cw_slice_of(item));
}

static cw_status add_near_names(cw_slice typed, const char *folder, cw_strings *near)
{
    enum { MOST_NAMES = 5 };
    cw_strings files = {0};
    cw_status status = cw_path_list(folder, &files) == CW_ERR_MEMORY ? CW_ERR_MEMORY : CW_OK;
    for (size_t i = 0; status == CW_OK && i < files.count && near->count < MOST_NAMES; i++) {
        char *file = files.items[i];
        const cw_slice stem = cw_path_stem(file);
        if (!cw_is_rule_path(cw_slice_of(file)) || !cw_is_near(typed, stem))
            continue;
        file[stem.length] = '\0';
        status = add_once(near, file);
    }
    cw_strings_clear(&files);
    return status;
}

static void advise_with_list(cw_diags *diags, const char *lead, const cw_strings *list)
{
    char *joined = cw_strings_join(list, ", ");
    if (joined && list->count > 0)
        cw_remedy(diags, "%s %s", lead, joined);
    free(joined);
}

/* For a rule that Golly or MCell has built in, and that is not here. CW_OK for any other. */
static cw_status report_built_in_elsewhere(cw_slice rule, cw_place place, cw_diags *diags)
{
    cw_slice text;
    cw_slice game;
    if (cw_von_neumann_table(rule)) {
        cw_error(diags, CW_DIAG_RULE_NOT_FOUND, place,
                 "%.*s runs once %s.table, from the Rule Table Repository, is on the search path",
                 CW_SHOW(rule), cw_von_neumann_table(rule));
        return cw_advise(diags, CW_ADVICE_SEARCH_FOLDER, NULL);
    }
    if (!cw_is_mcell_rule(rule, &text, &game))
        return CW_OK;
    cw_error(diags, CW_DIAG_UNSUPPORTED_RULE, place,
             "rules of MCell's family '%.*s' are not supported", CW_SHOW(game));
    return cw_advise(diags, CW_ADVICE_OTHER_RULE, NULL);
}

static cw_status report_not_found(finder *self)
{
    const cw_slice text = self->request.text;
    if (self->string_errors.errors > 0) {
        cw_diags_move(self->diags, &self->string_errors);
        return self->diags->last_status;
    }
    cw_diags_move(self->diags, &self->colors_only);
    CW_TRY(report_built_in_elsewhere(text, self->request.place, self->diags));
    const cw_status status =
        cw_error(self->diags, CW_DIAG_RULE_NOT_FOUND, self->request.place,
                 "'%.*s' is no rule string, and no rule of that name was found", CW_SHOW(text));
    advise_with_list(self->diags, "looked for a .rule, .table or .tree file in", &self->folders);
    cw_strings near = {0};
    for (size_t i = 0; i < self->folders.count; i++)
        if (add_near_names(text, self->folders.items[i], &near) != CW_OK)
            break;
    for (size_t i = 0; i < self->aliases.names.count; i++)
        if (cw_is_near(text, cw_slice_of(self->aliases.names.items[i])) &&
            add_once(&near, self->aliases.names.items[i]) != CW_OK)
            break;
    advise_with_list(self->diags, "the nearest names:", &near);
    if (near.count == 0 && cw_slice_starts_any_case(text, "MAP"))
        cw_remedy(self->diags, "a MAP string has 6, 22 or 86 characters of base64 after MAP");
    else if (near.count == 0 && cw_slice_has(text, '('))
        cw_remedy(self->diags, "parameters are given by name, as in Wildfire(p=0.5)");
    else if (near.count == 0 && cw_slice_has(text, '/'))
        cw_remedy(self->diags, "rule strings look like B3/S23, B2a/S12 or 345/2/4");
    cw_strings_clear(&near);
    return status;
}

static cw_status try_bundled(finder *self, const cw_bundled_rule *bundled)
{
    char *name = cw_name_with_parameters(cw_split_parameters(cw_slice_of(bundled->name), NULL),
                                         self->parameters);
    cw_source *source;
    cw_status status =
        name ? cw_source_from_bytes(bundled->file, (cw_slice){bundled->bytes, bundled->length},
                                    self->diags, &source)
             : CW_ERR_MEMORY;
    if (status == CW_OK) {
        source->lines_before = bundled->lines_before;
        cw_rule_request request = self->request;
        request.text = cw_slice_of(name);
        request.path_base = NULL;
        cw_diags said = {0};
        status = pass_over_colors_only(
            self, &said, cw_rule_read(self->search, &request, source, &said, &self->rule));
    }
    free(name);
    return status;
}

static cw_status try_aliases(finder *self)
{
    CW_TRY(cw_aliases_read(self->search->shipped, self->diags, &self->aliases));
    const char *meaning = cw_aliases_find(&self->aliases, self->request.text);
    if (!meaning)
        return CW_OK;
    CW_TRY(cw_rulestring_read(cw_slice_of(meaning), CW_NOWHERE, self->diags, &self->rule));
    return self->rule ? CW_OK : try_file(self, meaning);
}

/* HighLifeHistory is B36/S23History. */
static cw_status try_marked_alias(finder *self)
{
    static const char *const suffixes[] = {"History", "Super", "Investigator"};
    const cw_slice name = self->request.text;
    for (size_t i = 0; !self->rule && i < CW_COUNT(suffixes); i++) {
        const size_t length = name.length - CW_MIN(strlen(suffixes[i]), name.length);
        const char *meaning = cw_slice_is_any_case(cw_slice_skip(name, length), suffixes[i])
                                  ? cw_aliases_find(&self->aliases, (cw_slice){name.at, length})
                                  : NULL;
        char *text = cw_sprintf("%s%s", meaning ? meaning : "", suffixes[i]);
        const cw_status status = text ? cw_rulestring_read(cw_slice_of(text), self->request.place,
                                                           self->diags, &self->rule)
                                      : CW_ERR_MEMORY;
        free(text);
        CW_TRY(status);
    }
    return CW_OK;
}

static cw_status try_files(finder *self, size_t first)
{
    for (size_t i = first; !self->rule && i < self->files.count; i++)
        CW_TRY(try_file(self, self->files.items[i]));
    return CW_OK;
}

static cw_status find_by_name(finder *self)
{
    const cw_slice name = self->request.text;
    const cw_bundle *bundle = self->request.bundle;
    const char *table = cw_von_neumann_table(name);
    CW_TRY(list_files(self, table ? cw_slice_of(table) : name));
    for (const cw_bundled_rule *each = cw_bundle_find(bundle, cw_slice_of(self->stem));
         each && !self->rule; each = cw_bundle_find_next(bundle, each))
        CW_TRY(try_bundled(self, each));
    CW_TRY(try_files(self, 0));
    CW_TRY(self->rule ? CW_OK : try_aliases(self));
    if (self->rule)
        return CW_OK;
    const size_t tried = self->files.count;
    CW_TRY(look_in_each(self, &self->search->last_folders));
    CW_TRY(try_files(self, tried));
    /* These notations and their aliases come last, so that they take no name from a file. */
    const char *meaning = cw_aliases_find(&self->aliases, name);
    CW_TRY(try_marked_alias(self));
    CW_TRY(self->rule ? CW_OK : cw_elementary_read(name, &self->rule));
    if (!self->rule && self->string_errors.errors == 0)
        CW_TRY(cw_family_read(meaning ? cw_slice_of(meaning) : name, self->request.place,
                              self->diags, &self->rule));
    return CW_OK;
}

/* Leaves `rule` NULL, with CW_OK, if the text is no path. Without a rule's extension it is one
 * only if it is there. It must also have a slash or a dot, as My.rule.orig and /dev/fd/63 do,
 * unless no rule has that name. */
static cw_status find_by_path(finder *self, bool is_last_resort)
{
    const cw_rule_request *request = &self->request;
    char *text = cw_slice_copy(request->text);
    char *path = text ? cw_path_join(request->path_base, text) : NULL;
    cw_status status = path ? CW_OK : CW_ERR_MEMORY;
    if (path && (cw_is_rule_path(request->text) ||
                 ((is_last_resort || strpbrk(text, "/.")) && cw_path_is_file(path))))
        status = read_file(self, path, self->diags, &self->rule);
    free(text);
    free(path);
    return status;
}

/* A rule string comes before a file of its name, as in Golly, but whoever put such a file with the
 * pattern or in a folder of their own may have meant the file. */
static cw_status warn_of_namesake(finder *self)
{
    const cw_rule_request *request = &self->request;
    const cw_slice name = request->spelling.length > 0 ? request->spelling : request->text;
    CW_TRY(list_files(self, name));
    const cw_bundled_rule *bundled = cw_bundle_find(request->bundle, cw_slice_of(self->stem));
    if (!bundled && self->files.count == 0)
        return CW_OK;
    cw_warn(self->diags, CW_DIAG_SHADOWED_RULE, request->place,
            "'%.*s' is read as a rule string, so the rule of that name in %s is not used",
            CW_SHOW(name), bundled ? bundled->file : self->files.items[0]);
    cw_remedy(self->diags, "to use that rule, give it a name that is no rule string%s",
              bundled ? "" : ", or give its path");
    return CW_OK;
}

static cw_status find(finder *self)
{
    const cw_rule_request *request = &self->request;
    if (cw_rulestring_read(request->text, request->place, &self->string_errors, &self->rule) ==
        CW_ERR_MEMORY)
        return CW_ERR_MEMORY;
    if (self->rule)
        return warn_of_namesake(self);
    CW_TRY(request->path_base ? find_by_path(self, false) : CW_OK);
    CW_TRY(self->rule ? CW_OK : find_by_name(self));
    CW_TRY(!self->rule && request->path_base ? find_by_path(self, true) : CW_OK);
    return self->rule ? CW_OK : report_not_found(self);
}

cw_status cw_rule_find(const cw_search *search, const cw_rule_request *request, cw_diags *diags,
                       cw_rule **out)
{
    finder self = {search, *request, .diags = diags};
    self.request.text = cw_split_parameters(request->text, &self.parameters);
    if (!search->refuses_stale_tables && request->reading == CW_READ_ALL)
        self.request.reading = CW_READ_LOGIC_IF_STALE;
    cw_status status = find(&self);
    if (status == CW_OK && self.parameters.length > 0 && !cw_rule_source(self.rule))
        status = cw_error(diags, CW_DIAG_BAD_PARAMETER, request->place,
                          "%.*s has no parameters; only a rule in words can have them",
                          CW_SHOW(self.request.text));
    end_search(&self);
    return cw_rule_hand_over(self.rule, status, out);
}

static cw_status locate(finder *self, cw_slice name, char **meaning)
{
    CW_TRY(list_files(self, name));
    if (self->files.count == 0) {
        CW_TRY(cw_aliases_read(self->search->shipped, self->diags, &self->aliases));
        CW_TRY(cw_copy_string(meaning, cw_aliases_find(&self->aliases, name)));
        CW_TRY(*meaning ? CW_OK : look_in_each(self, &self->search->last_folders));
    }
    return self->files.count > 0 ? cw_copy_string(meaning, self->files.items[0]) : CW_OK;
}

cw_status cw_rule_locate(const cw_search *search, cw_slice name, const char *beside, char **meaning)
{
    *meaning = NULL;
    name = cw_split_parameters(name, NULL);
    if (cw_is_rulestring(name, &(cw_rulestring){0}))
        return cw_set_string(meaning, name);
    cw_diags ignored = {0};
    finder self = {search, {.beside = {beside}}, .diags = &ignored};
    const cw_status status = locate(&self, name, meaning);
    end_search(&self);
    cw_diags_clear(&ignored);
    return status;
}
