/* restart.h: on SIGUSR2, an example server starts itself anew, hands its listeners over, and drains. */
#ifndef EXAMPLES_COMMON_RESTART_H
#define EXAMPLES_COMMON_RESTART_H

#include "common/example.h"

/* The new process's side. Call it before any server starts. It exits on failure, and returns whether
 * there is an old process. */
bool restart_take_over(void);

/* Adds a server to those that a restart hands over. It exits on failure. */
void restart_include(weir_server *server);

/* Begins and ends listening for the signal. The first exits on failure. */
void restart_enable(struct example *example);
void restart_disable(void);

#endif
