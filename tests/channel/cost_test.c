/* cost_test.c: counts what messages and connections take from the heap and the pool. */
#include "rig.h"

#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

static _Atomic size_t allocations, heap_bytes;

static void *count(void *arg, void *memory, size_t size)
{
    heap_bytes -= malloc_usable_size(memory);
    if (!size) {
        free(memory);
        return NULL;
    }
    allocations++;
    memory = realloc(memory, size);
    heap_bytes += malloc_usable_size(memory);
    return memory;
}

static void add_framing(void)
{
    rig_add(weir_length_decoder(
                &WEIR_LENGTH_DECODER(.max_bytes = 4 + (16 << 20), .field_bytes = 4, .strip_bytes = 4)),
            weir_length_prepender(&WEIR_LENGTH_PREPENDER(.field_bytes = 4)),
            weir_stage_of(&echo_handler, NULL));
}

/* Sends a frame in two pieces, so that a decoder has to keep the first. */
static void exchange(uint32_t payload_len)
{
    static uint8_t frame[4 + 16384], reply[sizeof frame];
    size_t len = 4 + payload_len, got = 0;
    memcpy(frame, &(uint32_t){htonl(payload_len)}, 4);
    uint64_t received = rig_loop_stats().received_bytes;
    peer_send(rig.peer, frame, len / 2);
    turn_until(rig_loop_stats().received_bytes == received + len / 2);
    peer_send(rig.peer, frame + len / 2, len - len / 2);
    while (got < len) {
        turn_until(peer_readable(rig.peer, 0));
        got += (size_t)recv(rig.peer, reply + got, len - got, 0);
    }
    assert_memory_equal(reply, frame, len);
}

static size_t allocations_in_200_exchanges(void)
{
    size_t before = allocations;
    for (int i = 0; i < 200; i++)
        exchange(i % 4 ? 60 : 16384);
    return allocations - before;
}

static void an_echo_allocates_nothing_in_the_steady_state(void **state)
{
    rig_connect(NULL);
    assert_int_not_equal(allocations, 0);
    rig_add(weir_stage_of(&echo_handler, NULL));
    allocations_in_200_exchanges();
    assert_int_equal(allocations_in_200_exchanges(), 0);
}

static void a_frame_allocates_nothing_in_the_steady_state(void **state)
{
    rig_connect(NULL);
    add_framing();
    allocations_in_200_exchanges();
    assert_int_equal(allocations_in_200_exchanges(), 0);
}

static void a_frame_that_announces_16_mib_reserves_only_what_has_come(void **state)
{
    rig_connect(NULL);
    add_framing();
    exchange(60);
    size_t before = heap_bytes + rig_pool_stats().used_bytes;
    peer_send(rig.peer, "\x01\0\0\0x", 5);
    turn_until(weir_pipeline_undecoded_bytes(rig.channel) == 5);
    assert_in_range(heap_bytes + rig_pool_stats().used_bytes, 0, before + 4096);
}

int main(void)
{
    /* Tracking a block takes memory of its own. */
    setenv("WEIR_LEAKS", "off", 1);
    weir_set_allocator(count, NULL);
    const struct CMUnitTest tests[] = {
        rig_test(an_echo_allocates_nothing_in_the_steady_state),
        rig_test(a_frame_allocates_nothing_in_the_steady_state),
        rig_test(a_frame_that_announces_16_mib_reserves_only_what_has_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
