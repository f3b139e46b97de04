/* ear.h: a UDP channel on the stage's loop, which keeps what it hears. */
#ifndef TESTS_TRANSPORT_EAR_H
#define TESTS_TRANSPORT_EAR_H

#include "stage.h"

/* The last handler of a channel under test. */
struct ear {
    weir_channel *channel;
    weir_ctx *ctx;
    weir_address address;
    weir_msg_queue heard;
    bool pauses;
    size_t errors;
    weir_error error;
};

int try_open(struct ear *ear, const weir_udp_options *given);
void close_ear(struct ear *ear);
int send_to(struct ear *from, const weir_address *to, const void *data, size_t len);
void say(struct ear *from, const weir_address *to, const char *text);
const weir_datagram *next_datagram(struct ear *ear);
void expect(struct ear *ear, const void *data, size_t len, bool truncated);
void expect_text(struct ear *ear, const char *text);

#define open_ear(ear, ...)                                                                                   \
    do {                                                                                                     \
        if (try_open(ear, &WEIR_UDP(__VA_ARGS__)))                                                           \
            fail_msg("%s", (ear)->error.message);                                                            \
    } while (0)

#endif
