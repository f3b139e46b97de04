/* mqtt_fuzz.c: the decoder of the example mqtt_broker. */
#include "decoding.h"
#include "mqtt_broker/packet.h"

#include <stdlib.h>

static void record_packet(weir_buf *record, weir_msg msg)
{
    struct mqtt_packet packet = *(const struct mqtt_packet *)msg.value;
    weir_buf_printf(record, "%d %d %d %d %d %d", packet.kind, packet.id, packet.qos,
                    packet.keep_alive_seconds, packet.clean_session, packet.other_version);
    decoding_record_frame(record, weir_msg_of_bytes(&packet.client_id));
    decoding_record_frame(record, weir_msg_of_bytes(&packet.topic));
    decoding_record_frame(record, weir_msg_of_bytes(&packet.payload));
    while (packet.filters.len) {
        weir_bytes filter = mqtt_take_filter(&packet);
        if (filter.len == 0)
            abort();
        decoding_record_frame(record, weir_msg_of_bytes(&filter));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    decoding_check(weir_stage_of(&mqtt_decoder, NULL), weir_bytes_of(data, size), record_packet);
    return 0;
}
