/* http.h: what the scenarios of HTTP's versions share. */
#ifndef TESTS_SIM_HTTP_H
#define TESTS_SIM_HTTP_H

#include "sim/trial.h"

#include <weir/http.h>

int http_add_application(weir_channel *channel, void *trial);
void http_close_client(struct trial *trial);
int http_begin_streaming(struct exchange *exchange);
int http_fetch(struct exchange *exchange);
/* The same with further options. */
int http_stream_with(struct exchange *exchange, weir_http_exchange_options options);
int http_fetch_with(struct exchange *exchange, weir_http_fetch_options options);
int http_end_request(weir_ctx *ctx);

#endif
