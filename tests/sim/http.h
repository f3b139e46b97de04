/* http.h: what the scenarios of HTTP's versions share. */
#ifndef TESTS_SIM_HTTP_H
#define TESTS_SIM_HTTP_H

#include "sim/trial.h"

#include <weir/http.h>

int http_add_application(weir_channel *channel, void *trial);
void http_close_client(struct trial *trial);
int http_begin_streaming(struct exchange *exchange);
int http_fetch(struct exchange *exchange);
int http_end_request(weir_ctx *ctx);

#endif
