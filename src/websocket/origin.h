/* origin.h: which pages may connect. Browsers let any page open a WebSocket to any site, with the user's
 * cookies (RFC 6455, 10.2). */
#ifndef WEBSOCKET_ORIGIN_H
#define WEBSOCKET_ORIGIN_H

#include <weir/http/message.h>

/* `origins` is the option: a list, or NULL for the request's own host. */
bool origin_is_allowed(weir_bytes origin, const weir_http_request *request, const char *origins);

/* Whether a browser can send every entry. The first time that it meets one that is faulty, it warns. */
bool origins_are_sound(const char *origins);

#endif
