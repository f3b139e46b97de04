/* util.h: see support/util.h. */
#include "support/util.h"
