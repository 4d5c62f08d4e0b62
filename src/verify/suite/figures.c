/* The figures that a suite can assert about a generation, as text. */
#include "os/stream.h"
#include "verify/suite/suite.h"

const char *cw_figure_name(unsigned figure)
{
    static const char *const names[] = {CW_FIGURE_NAMES};
    return names[figure];
}

static void write_state_counts(const cw_summary *summary, FILE *stream)
{
    const char *separator = "";
    fputc('{', stream);
    for (unsigned state = 1; state < CW_MAX_STATES; state++) {
        if (mpz_sgn(summary->states[state]) == 0)
            continue;
        gmp_fprintf(stream, "%s%u: %Zd", separator, state, summary->states[state]);
        separator = ", ";
    }
    fputc('}', stream);
}

cw_status cw_figure_text(const cw_summary *summary, unsigned figure, char **text)
{
    cw_text_builder builder;
    CW_TRY(cw_text_begin(&builder));
    if (figure == CW_POPULATION)
        gmp_fprintf(builder.stream, "%Zd", summary->population);
    else if (figure == CW_STATE_COUNTS)
        write_state_counts(summary, builder.stream);
    else if (figure == CW_DIGEST)
        fprintf(builder.stream, "\"%s\"", summary->digest);
    else if (mpz_sgn(summary->bounds[2]) == 0)
        fputs("null", builder.stream);
    else
        gmp_fprintf(builder.stream, "[%Zd, %Zd, %Zd, %Zd]", summary->bounds[0], summary->bounds[1],
                    summary->bounds[2], summary->bounds[3]);
    return cw_text_end(&builder, text);
}
