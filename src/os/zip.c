#include "os/zip.h"

#ifdef LIBZIP_SONAME

#include <errno.h>
#include <stdlib.h>
#include <zip.h>

#include "base/array.h"
#include "base/limits.h"
#include "os/gzip.h"
#include "os/library.h"

#define FUNCTIONS(X) \
    X(zip_source_buffer_create) \
    X(zip_source_free) \
    X(zip_open_from_source) \
    X(zip_discard) \
    X(zip_get_num_entries) \
    X(zip_get_name) \
    X(zip_fopen_index) \
    X(zip_fread) \
    X(zip_fclose) \
    X(zip_strerror) \
    X(zip_file_strerror) \
    X(zip_error_strerror) \
    X(zip_error_fini)

struct cw_zip {
    FUNCTIONS(CW_LIBRARY_MEMBER)
    const char *name;
    zip_t *archive;
    uint64_t unpacked;
};

static cw_status damaged(const cw_zip *self, const char *cause, cw_diags *diags)
{
    return cw_error(diags, CW_DIAG_BAD_ARCHIVE, cw_in_file(self->name),
                    "the zip archive cannot be read: %s", cause);
}

cw_status cw_zip_open(const char *name, cw_slice bytes, cw_diags *diags, cw_strings *members,
                      cw_zip **out)
{
    cw_zip *self = *out = calloc(1, sizeof *self);
    if (!self)
        return CW_ERR_MEMORY;
    self->name = name;
    const cw_library_function functions[] = {FUNCTIONS(CW_LIBRARY_ENTRY){0}};
    CW_TRY(cw_load_library(LIBZIP_SONAME, functions, "reading a zip archive", cw_in_file(name),
                           diags));
    errno = 0;
    zip_error_t error = {0};
    zip_source_t *source = self->zip_source_buffer_create(bytes.at, bytes.length, 0, &error);
    self->archive = source ? self->zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (!self->archive) {
        const cw_status status = errno == ENOMEM
                                     ? CW_ERR_MEMORY
                                     : damaged(self, self->zip_error_strerror(&error), diags);
        self->zip_source_free(source);
        self->zip_error_fini(&error);
        return status;
    }
    for (zip_int64_t i = 0; i < self->zip_get_num_entries(self->archive, 0); i++) {
        const char *member = self->zip_get_name(self->archive, (zip_uint64_t)i, 0);
        CW_TRY(cw_strings_add(members, cw_slice_of(member ? member : "")));
    }
    return CW_OK;
}

static cw_status read_all(cw_zip *self, zip_file_t *file, cw_diags *diags, cw_buffer *buffer)
{
    enum { PIECE = 1 << 16 };
    while (self->unpacked <= CW_MAX_UNPACKED_BYTES) {
        CW_TRY(CW_RESERVE(buffer->bytes, buffer->capacity, buffer->length + PIECE));
        const zip_int64_t got = self->zip_fread(file, buffer->bytes + buffer->length, PIECE);
        if (got <= 0)
            return got == 0 ? CW_OK : damaged(self, self->zip_file_strerror(file), diags);
        buffer->length += (size_t)got;
        self->unpacked += (uint64_t)got;
    }
    return cw_unpacks_too_far(self->name, diags);
}

cw_status cw_zip_read(cw_zip *self, size_t member, cw_diags *diags, cw_buffer *buffer)
{
    zip_file_t *file = self->zip_fopen_index(self->archive, member, 0);
    if (!file)
        return damaged(self, self->zip_strerror(self->archive), diags);
    const cw_status status = read_all(self, file, diags, buffer);
    self->zip_fclose(file);
    return status;
}

void cw_zip_close(cw_zip *self)
{
    if (self && self->archive)
        self->zip_discard(self->archive);
    free(self);
}

#else

cw_status cw_zip_open(const char *name, cw_slice bytes, cw_diags *diags, cw_strings *members,
                      cw_zip **out)
{
    (void)bytes, (void)members;
    *out = NULL;
    return cw_error(diags, CW_DIAG_NOT_BUILT_IN, cw_in_file(name),
                    "this cellwright was built without libzip, so unpack the zip archive first");
}

cw_status cw_zip_read(cw_zip *zip, size_t member, cw_diags *diags, cw_buffer *buffer)
{
    (void)zip, (void)member, (void)diags, (void)buffer;
    return CW_ERR_INPUT; /* no archive is ever open */
}

void cw_zip_close(cw_zip *zip)
{
    (void)zip;
}

#endif
