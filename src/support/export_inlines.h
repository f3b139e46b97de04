/* export_inlines.h: turns the inline functions of the public headers that follow into exported ones.
 *
 * Each library's inlines.c includes the headers of the libraries below it, then this, then its own. */
#ifndef SUPPORT_EXPORT_INLINES_H
#define SUPPORT_EXPORT_INLINES_H

#include <weir/base/api.h>

/* A definition that is `extern inline` is the function's external one (C11 6.7.4). */
#undef WEIR_STATIC
#define WEIR_STATIC extern

#endif
