#include "cli/screening.h"

#include <stdlib.h>

#include "base/text.h"

/* In UTF-8 the controls above ASCII all start with this byte. */
enum { LEAD = 0xc2 };

typedef struct {
    FILE *terminal;
    bool holds_lead; /* its second byte may come with the next write */
} screen;

static ssize_t pass_on(void *cookie, const char *bytes, size_t length)
{
    screen *self = cookie;
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (self->holds_lead)
            fprintf(self->terminal, byte >= 0xa0 && byte < 0xc0 ? "\xc2%c" : "?", byte);
        else if (byte < 0x80)
            cw_put_visible((cw_slice){bytes + i, 1}, self->terminal);
        else if (byte != LEAD)
            fputc(byte, self->terminal);
        self->holds_lead = !self->holds_lead && byte == LEAD;
    }
    return fflush(self->terminal) == 0 ? (ssize_t)length : 0;
}

static int finish(void *cookie)
{
    free(cookie);
    return 0;
}

FILE *cli_screened_stream(FILE *terminal)
{
    screen *self = malloc(sizeof *self);
    FILE *stream =
        self ? fopencookie(self, "w", (cookie_io_functions_t){.write = pass_on, .close = finish})
             : NULL;
    if (stream)
        *self = (screen){terminal, false};
    else
        free(self);
    return stream;
}
