/* main.c: answers each Text of words.proto with a Count. Both travel behind a varint length. */
#include "common/example.h"
#include "words.pb-c.h"

#include <ctype.h>
#include <protobuf-c/protobuf-c.h>

static const weir_msg_type protobuf_type = WEIR_MSG_TYPE(.name = "a protobuf message");

static int pack(const void *message, weir_buf *packed, void *descriptor)
{
    (void)descriptor;
    uint8_t *room;
    int err = weir_buf_reserve(packed, protobuf_c_message_get_packed_size(message), &room);
    if (!err)
        weir_buf_commit(packed, protobuf_c_message_pack(message, room));
    return err;
}

static int unpack(const weir_bytes *frame, void **message, void *descriptor)
{
    *message = protobuf_c_message_unpack(descriptor, NULL, frame->len, frame->data);
    return *message ? 0 : WEIR_EPROTO;
}

static void free_message(void *message, void *descriptor)
{
    (void)descriptor;
    protobuf_c_message_free_unpacked(message, NULL);
}

static int count_words(weir_ctx *ctx, weir_msg msg)
{
    const Words__Text *request = weir_msg_as(msg, &protobuf_type);
    Words__Count count = WORDS__COUNT__INIT;
    for (const unsigned char *at = (const unsigned char *)request->text; *at; at++)
        count.words += !isspace(at[0]) && (!at[1] || isspace(at[1]));
    return weir_ctx_write(ctx, weir_msg_of(&protobuf_type, &count));
}

static int setup(weir_channel *channel, void *arg)
{
    (void)arg;
    static const weir_handler counter = WEIR_HANDLER(.name = "counter", .read = count_words);
    const weir_packer_options protobuf =
        WEIR_PACKER(.type = &protobuf_type, .pack = pack, .unpack = unpack, .free_unpacked = free_message,
                    .arg = (void *)&words__text__descriptor);
    return weir_pipeline_add(channel, weir_varint_decoder(NULL), weir_varint_prepender(),
                             weir_packer(&protobuf), weir_stage_of(&counter, NULL));
}

int main(int argc, char **argv)
{
    struct example example;
    example_parse(&example, argc, argv, "Counts the words of each Protocol Buffers message.", NULL);
    return example_serve(&example, &WEIR_SERVER(.setup = setup));
}
