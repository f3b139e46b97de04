/* options.c: reads options from programs that were built against any release. */
#include "support/util.h"

#include <string.h>
#include <weir/base/error.h>

static NOINLINE int copy_any_size(void *copy, size_t size, const void *options)
{
    size_t given = 0;
    if (options) {
        memcpy(&given, options, sizeof given);
        if (given < sizeof given)
            return WEIR_EINVAL;
        for (size_t i = size; i < given; i++)
            if (((const char *)options)[i])
                return WEIR_EINVAL;
        memcpy(copy, options, given < size ? given : size);
    }
    if (given < size)
        memset((char *)copy + given, 0, size - given);
    memcpy(copy, &size, sizeof size);
    return 0;
}

/* This much is small enough to be inlined, and then the usual copy is of a constant size. */
int weir_options_copy(void *copy, size_t size, const void *options)
{
    if (!options || memcmp(options, &size, sizeof size) != 0)
        return copy_any_size(copy, size, options);
    memcpy(copy, options, size);
    return 0;
}
