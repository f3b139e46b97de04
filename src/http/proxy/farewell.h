/* farewell.h: ends, in a drain, the two kinds of stream that never end by themselves. */
#ifndef HTTP_PROXY_FAREWELL_H
#define HTTP_PROXY_FAREWELL_H

#include <weir/http/proxy.h>

/* Follows an event stream just far enough to know whether it is between two events. */
struct http_event_watch {
    uint32_t last_bytes; /* The latest is lowest. */
    bool is_on;          /* The response is such a stream. */
    bool is_ending;
};

/* Switches the watch on if the response is an event stream whose text can be seen. */
void http_event_watch_begin(struct http_event_watch *watch, const weir_http_response *response);

/* Returns how much of a piece is to be passed on: all, unless the stream is ending and an event ends in it.
 */
size_t http_event_watch_read(struct http_event_watch *watch, const weir_bytes *piece);

/* Whether the stream is ending, and has come to the end of an event. */
bool http_event_watch_is_done(const struct http_event_watch *watch);

/* Goes before the relay, on the client's side of a WebSocket. */
weir_stage http_websocket_farewell(void);

#endif
