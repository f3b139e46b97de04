/* cares.h: c-ares, as far as its versions from 1.18 on can be made to act alike. A build may also meet a
 * newer library than its header, so what is newer is found when it runs. */
#ifndef DNS_CARES_H
#define DNS_CARES_H

#define CARES_NO_DEPRECATED /* 1.18 has only the calls that later versions deprecate */
#include <sys/select.h>

#include <ares.h>

/* Makes a channel that puts each query to `server` once, remembers nothing, and waits until it is destroyed.
 * Retries are left to us, because c-ares 1.32 and later choose their own timeouts. Returns c-ares's status.
 */
int cares_open(struct ares_addr_port_node server, ares_sock_state_cb changed, void *arg,
               ares_channel *channel);

/* `ready` holds WEIR_READABLE and WEIR_WRITABLE. */
void cares_process(ares_channel channel, int fd, unsigned ready);

/* The seconds for which a record may be kept. */
unsigned cares_ttl(int ttl);

#endif
