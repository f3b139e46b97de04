/* wire.h: one HTTP/2 connection on an embedded channel, whose peer is the test, with frames written as text.
 *
 * A frame is "TYPE FLAGS STREAM WORD...", with its flags in hex, and frames are joined by "; ". A word is:
 *   name=value  a field, where \s is a space and \n a line feed
 *   GET, POST   the pseudo-fields of such a request for "/"
 *   'text       those bytes          #N  a number of four bytes
 *   xHEX        those bytes          *N  N bytes
 * What comes back has the same form, without Date, and with long data as *N. */
#ifndef TESTS_HTTP2_WIRE_H
#define TESTS_HTTP2_WIRE_H

#include "support/test.h"

#include <weir/http2.h>

enum { WIRE_STREAMS = 8 };

struct wire {
    weir_embedded *embedded;
    weir_channel *channel;
    weir_ctx *streams[WIRE_STREAMS]; /* The first few, in order of opening. NULL once one is removed. */
    size_t opened;
    bool pauses_at_once;
    /* These run after the journal has noted a read, and an event. */
    int (*on_read)(weir_ctx *ctx, weir_msg msg);
    int (*on_event)(weir_ctx *ctx);
};
extern struct wire wire;

/* Notes what each stream's pipeline sees, under the stream's place in `streams`. */
extern const weir_handler wire_probe;

/* Opens a connection with any stage, and says nothing. */
void wire_open(weir_stage stage);

/* Open a connection, and get past the preface and both SETTINGS. The peer's has the words of `settings`. */
void wire_open_server(weir_http2_options options, const char *settings);
void wire_open_client(weir_http2_options options, const char *settings);

/* It is also a cmocka teardown. */
int wire_close(void **unused);

void wire_say(const char *frames);

/* Each takes what has come since it was last asked. The text lasts until then. */
const char *wire_heard(void);
const char *wire_journal(void);

#define FIRST wire.streams[0]
#define SECOND wire.streams[1]

#define assert_heard(frames) assert_string_equal(wire_heard(), frames)
#define assert_journal(lines) assert_string_equal(wire_journal(), lines)

#endif
