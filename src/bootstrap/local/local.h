/* local.h: what the names of local channels ask of their pairs. */
#ifndef BOOTSTRAP_LOCAL_LOCAL_H
#define BOOTSTRAP_LOCAL_LOCAL_H

#include <weir/bootstrap/local.h>

/* Opens two ends, whose options are whole and name their loops. It copies their channel options. Returns as
 * weir_local_pair. */
int local_open_pair(const weir_local_options *one, const weir_local_options *other, weir_error *error);

#endif
