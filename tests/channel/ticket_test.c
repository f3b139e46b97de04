/* Tickets: completed by other threads, before, during and after the end of their handler. */
#include "support/counter.h"
#include "support/peer.h"
#include "support/rig.h"

#include <pthread.h>
#include <unistd.h>
#include <weir/channel/ticket.h>

static weir_ticket *_Atomic latest;
static struct counter issued, answered, cancelled, removals;

static int answer(weir_ctx *ctx, void *arg, int status, weir_msg result)
{
    int *open_tickets = weir_ctx_state(ctx);
    --*open_tickets;
    counter_add(status == WEIR_ECANCELED ? &cancelled : &answered, 1);
    if (status)
        return weir_ctx_fail(ctx, status, "ask the service");
    return result.type ? weir_ctx_write(ctx, result) : 0;
}

static int ask(weir_ctx *ctx, weir_msg msg)
{
    weir_ticket *ticket;
    int err = weir_ctx_ticket(ctx, answer, NULL, &ticket);
    if (err)
        return err;
    ++*(int *)weir_ctx_state(ctx);
    latest = ticket;
    counter_add(&issued, 1);
    return 0;
}

static void count_removal(weir_ctx *ctx)
{
    counter_add(&removals, *(int *)weir_ctx_state(ctx) == 0);
}

static const weir_handler asker =
    WEIR_HANDLER(.name = "asker", .state_size = sizeof(int), .read = ask, .removed = count_removal);

static int reset(void **state)
{
    issued = answered = cancelled = removals = (struct counter){0};
    return 0;
}

static void complete_with(weir_ticket *ticket, const char *text)
{
    char copy[16];
    weir_bytes bytes = weir_bytes_of(memcpy(copy, text, strlen(text)), strlen(text));
    weir_msg result = weir_msg_of_bytes(&bytes);
    weir_ticket_complete(ticket, 0, &result);
    explicit_bzero(copy, sizeof copy);
}

static void input_waits_for_the_ticket(void **state)
{
    weir_embedded *rig = rig_new(weir_stage_of(&asker, NULL));
    MUST(weir_embedded_feed_data(rig, "a", 1));
    MUST(weir_embedded_feed_data(rig, "b", 1));
    assert_int_equal(counter_get(&issued), 1);
    assert_true(weir_ticket_is_awaited(latest));
    complete_with(latest, "one");
    assert_int_equal(counter_get(&answered), 0);
    rig_expect_output(rig, "one");
    assert_int_equal(counter_get(&issued), 2);
    weir_ticket_complete(latest, WEIR_ETIMEDOUT, NULL);
    rig_expect_error(rig, WEIR_ETIMEDOUT, "ask the service");

    static const weir_msg_type fleeting = WEIR_MSG_TYPE(.name = "fleeting");
    MUST(weir_embedded_feed_data(rig, "c", 1));
    weir_ticket_complete(latest, 0, &(weir_msg){&fleeting, "value"});
    rig_expect_error(rig, WEIR_ETYPE, "ask the service");
    rig_free(rig);
}

static void removal_cancels_whether_or_not_it_is_completed(void **state)
{
    for (int completes_first = 0; completes_first < 2; completes_first++) {
        weir_embedded *rig = rig_new(weir_stage_of(&asker, NULL));
        MUST(weir_embedded_feed_data(rig, "a", 1));
        if (completes_first)
            complete_with(latest, "late");
        MUST(weir_pipeline_remove(weir_pipeline_find(weir_embedded_channel(rig), "asker")));
        weir_embedded_advance(rig, 0);
        assert_int_equal(counter_get(&cancelled), completes_first + 1);
        assert_int_equal(counter_get(&removals), completes_first + 1);
        if (!completes_first) {
            assert_false(weir_ticket_is_awaited(latest));
            complete_with(latest, "late");
        }
        MUST(weir_embedded_feed_data(rig, "next", 4));
        assert_int_equal(rig_take_reads(rig, NULL), 4);
        assert_int_equal(rig_take_output(rig), 0);
        rig_free(rig);
    }
}

static int start(weir_group **group, weir_server **server)
{
    MUST(weir_group_new(&WEIR_GROUP(.loops = 1), group, NULL));
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &asker, .workers = *group),
                           server, NULL));
    return weir_address_port(weir_server_address(*server));
}

static void an_answer_outlasts_a_half_close(void **state)
{
    weir_group *group;
    weir_server *server;
    int fd = peer_connect(start(&group, &server));
    peer_send_text(fd, "a");
    MUST(shutdown(fd, SHUT_WR));
    counter_wait(&issued, 1);
    complete_with(latest, "answer");
    peer_expect_text(fd, "answer");
    peer_expect_eof(fd);
    close(fd);
    weir_server_free(server);
    weir_group_free(group);
}

static void *complete_on_thread(void *ticket)
{
    complete_with(ticket, "racing");
    return NULL;
}

static void it_may_be_completed_while_or_after_its_group_goes(void **state)
{
    enum { ROUNDS = 20 };
    for (int round = 1; round <= ROUNDS; round++) {
        weir_group *group;
        weir_server *server;
        int fd = peer_connect(start(&group, &server));
        peer_send_text(fd, "a");
        counter_wait(&issued, round);
        pthread_t thread;
        if (round % 2)
            MUST(pthread_create(&thread, NULL, complete_on_thread, latest));
        weir_group_drain(group, 0);
        weir_server_free(server);
        weir_group_free(group);
        if (round % 2)
            MUST(pthread_join(thread, NULL));
        else
            complete_with(latest, "late");
        close(fd);
    }
    assert_int_equal(counter_get(&answered) + counter_get(&cancelled), ROUNDS);
    assert_int_equal(counter_get(&removals), ROUNDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(input_waits_for_the_ticket, reset),
        cmocka_unit_test_setup(removal_cancels_whether_or_not_it_is_completed, reset),
        cmocka_unit_test_setup(an_answer_outlasts_a_half_close, reset),
        cmocka_unit_test_setup(it_may_be_completed_while_or_after_its_group_goes, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
