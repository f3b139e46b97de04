/* leaks.c: fails any test program that ends with a tracked block unreleased. */
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <weir/base/log.h>
#include <weir/buffer/pool.h>

__attribute__((destructor)) void fail_if_blocks_leaked(void)
{
    weir_set_logger(WEIR_LOG_WARNING, NULL, NULL);
    if (weir_report_leaks() == 0)
        return;
    fflush(NULL);
    _Exit(EXIT_FAILURE);
}
