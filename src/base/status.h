/* How every fallible function of the library ends. */
#ifndef CW_BASE_STATUS_H
#define CW_BASE_STATUS_H

/* A function that takes a cw_diags has added an error to it for every failure but CW_ERR_STOPPED,
 * which is no news, and CW_ERR_MEMORY, which has no more to say and no memory to say it in. */
typedef enum {
    CW_OK,
    CW_ERR_INPUT,   /* the input is wrong */
    CW_ERR_LIMIT,   /* the input is valid, but larger than can be handled */
    CW_ERR_IO,      /* a file could not be read or written */
    CW_ERR_STOPPED, /* the caller asked for the work to end */
    CW_ERR_MEMORY,
} cw_status;

/* For going on after a fault to find the next: the failure that matters more. */
static inline cw_status cw_worse(cw_status a, cw_status b)
{
    return a > b ? a : b;
}

/* Passes a failure on. Only for functions that own nothing at that point. */
#define CW_TRY(call) \
    do { \
        const cw_status tried_ = (call); \
        if (tried_ != CW_OK) \
            return tried_; \
    } while (0)

#endif
