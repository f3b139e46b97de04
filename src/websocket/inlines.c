/* inlines.c: exports this module's inline functions. */
#include <weir/http.h>

#include "support/export_inlines.h"

#include <weir/websocket.h>
