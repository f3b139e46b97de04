/* inlines.c: exports this module's inline functions. */
#include <weir/weir.h>

#include "support/export_inlines.h"

#include <weir/http.h>
