/* options.c: reads options from programs that were built against any release. */
#include <string.h>
#include <weir/base/error.h>

int weir_options_copy(void *copy, size_t size, const void *options)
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
