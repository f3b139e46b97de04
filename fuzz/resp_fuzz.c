/* resp_fuzz.c: the decoder of the example kv_server. */
#include "decoding.h"
#include "kv_server/resp.h"

static void record_command(weir_buf *record, weir_msg msg)
{
    struct resp_command command = *(const struct resp_command *)msg.value;
    weir_buf_write_uint(record, WEIR_BE32, command.count);
    while (command.count) {
        weir_bytes word = resp_take_word(&command);
        decoding_record_frame(record, weir_msg_of_bytes(&word));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    decoding_check(weir_stage_of(&resp_codec, NULL), input, record_command);
    return 0;
}
