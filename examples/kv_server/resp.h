/* resp.h: the server's side of RESP2, Redis's protocol. It reads commands and writes replies. */
#ifndef EXAMPLES_KV_SERVER_RESP_H
#define EXAMPLES_KV_SERVER_RESP_H

#include <weir/weir.h>

enum { RESP_MAX_COMMAND_BYTES = 32 << 20, RESP_MAX_INLINE_BYTES = 64 << 10 };

/* A command's words, its name first. There is at least one. */
struct resp_command {
    size_t count;
    weir_bytes encoded;
};

/* Takes the first word, which is borrowed from the command. `count` must be above 0. */
weir_bytes resp_take_word(struct resp_command *command);

enum resp_kind { RESP_STATUS = '+', RESP_ERROR = '-', RESP_INTEGER = ':', RESP_BULK = '$', RESP_NIL };

struct resp_reply {
    enum resp_kind kind;
    weir_bytes bytes;
    int64_t integer;
};

extern const weir_msg_type resp_command_type, resp_reply_type;

/* Fails with WEIR_EPROTO or WEIR_ETOOLONG, after which the stream cannot be followed. */
extern const weir_handler resp_codec;

#endif
