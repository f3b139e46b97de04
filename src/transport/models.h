/* models.h: makes a transport of each I/O model that runs on the kernel. `options->io` is settled. */
#ifndef TRANSPORT_MODELS_H
#define TRANSPORT_MODELS_H

#include "transport/transport.h"

int epoll_transport_new(const struct transport_options *options, struct transport **transport,
                        weir_error *error);
int poll_transport_new(const struct transport_options *options, struct transport **transport,
                       weir_error *error);
/* Takes WEIR_IO_AUTO too, and then refuses kernels older than those on which weir is tested. */
int uring_transport_new(const struct transport_options *options, struct transport **transport,
                        weir_error *error);

#endif
