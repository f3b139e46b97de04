/* http_checker.h: the handler of each stream in the fuzz targets of HTTP/2 and HTTP/3. It checks the order
 * and the text of what it reads, sums that up, and sends it back. */
#ifndef FUZZ_HTTP_CHECKER_H
#define FUZZ_HTTP_CHECKER_H

#include <weir/weir.h>

struct http_checks {
    bool meddles; /* Handlers also pause, close and abort, so that timing rightly matters. */
    int (*ping)(weir_channel *stream, weir_callback *answered, void *arg); /* Or NULL. */
    uint64_t streams, removed, digest;
};

/* Its argument is the struct above. */
extern const weir_handler http_checker;

/* Sends GET, HEAD, and the heads of POST and CONNECT, each on a stream of its own. */
typedef int http_stream_opener(weir_channel *connection, weir_stage stage, weir_channel **stream,
                               weir_error *error);
void http_checker_ask(struct http_checks *checks, weir_channel *connection, http_stream_opener *open_stream);

/* Feeds `input` to a new connection, `step` bytes at a time, and returns its checks' digest. */
typedef uint64_t http_player(unsigned mode, size_t step, weir_bytes input);

/* Plays a fuzzer's input, whose first two bytes are the mode and the step. Unless the mode has one of
 * `timed_modes`, in which the split rightly matters, the rest must give the same digest in one piece. */
void http_checker_compare_splits(http_player *play, unsigned timed_modes, const uint8_t *data, size_t size);

#endif
