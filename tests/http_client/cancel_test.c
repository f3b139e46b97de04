/* cancel_test.c: cancelling a fetch, and tying fetches and exchanges to a handler. */
#include "http_client/scene.h"

#include <pthread.h>
#include <weir/http.h>
#include <weir/weir.h>

static weir_http_call *start_call(struct result *result)
{
    weir_http_call *call;
    assert_int_equal(weir_http_call_start(scene.client,
                                          &WEIR_HTTP_FETCH(.url = scene.url, .done = fetched, .arg = result,
                                                           .outcome = outcome_of(result)),
                                          &call, NULL),
                     0);
    return call;
}

static void *cancel_call(void *call)
{
    weir_http_call_cancel(call);
    return NULL;
}

static void a_fetch_is_cancelled_at_any_step_and_from_any_thread(void **state)
{
    struct result result = {0}, queued = {0};
    make_client(.max_connections = 1);
    weir_http_call *unstarted = start_call(&result);
    weir_http_call_cancel(unstarted);
    assert_int_equal(result.calls, 0);
    expect(&result, WEIR_ECANCELED, "");
    assert_false(result.outcome.maybe_processed);

    weir_http_call *sent = start_call(&result), *waiting = start_call(&queued);
    int peer = accept_request();
    weir_http_call_cancel(waiting);
    expect(&queued, WEIR_ECANCELED, "");
    assert_false(queued.outcome.maybe_processed);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, cancel_call, sent), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    expect(&result, WEIR_ECANCELED, "");
    assert_true(result.outcome.maybe_processed);
    expect_closed(peer);

    weir_http_call *finished = start_call(&result);
    peer_send_text(accept_request(), ANSWER("a"));
    expect(&result, 200, "a");
    scene_tear_down(state);
    weir_http_call *calls[] = {unstarted, sent, waiting, finished, NULL};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        weir_http_call_cancel(calls[i]);
        weir_http_call_release(calls[i]);
    }
    assert_int_equal(result.calls, 0);
    scene_set_up(state);
}

static struct result tied[2];
static int calls_at_removal;

static void note_removal(weir_ctx *ctx)
{
    calls_at_removal = tied[0].calls + tied[1].calls;
}

static weir_ctx *open_owner(void)
{
    static const weir_handler carrier = WEIR_HANDLER(.name = "carrier");
    static const weir_handler owner = WEIR_HANDLER(.name = "owner", .removed = note_removal);
    weir_ctx *first;
    assert_int_equal(weir_channel_open(scene.loop, &WEIR_CARRIER(.handler = &carrier), &first, NULL), 0);
    assert_int_equal(weir_carrier_start(first, NULL, &owner, NULL, NULL), 0);
    calls_at_removal = -1;
    return weir_pipeline_find(weir_ctx_channel(first), "owner");
}

static void a_fetch_ends_before_its_owner_is_removed(void **state)
{
    make_client();
    for (int closes = 0; closes < 2; closes++) {
        weir_ctx *owner = open_owner();
        fetch(&tied[0], .owner = owner);
        int peer = accept_request();
        fetch(&tied[1], .owner = owner);
        if (closes)
            weir_channel_close(weir_ctx_channel(owner));
        else
            weir_pipeline_remove(owner);
        turn_until(calls_at_removal >= 0);
        assert_int_equal(calls_at_removal, 2);
        expect_closed(peer);
        expect(&tied[0], WEIR_ECANCELED, "");
        expect(&tied[1], WEIR_ECANCELED, "");
        /* The second may have begun to connect, and that connection would be pooled. */
        scene_tear_down(state);
        scene_set_up(state);
        make_client();
    }
}

static void a_fetch_that_has_finished_is_no_longer_tied(void **state)
{
    make_client();
    weir_ctx *owner = open_owner();
    fetch(&tied[0], .owner = owner);
    peer_send_text(accept_request(), ANSWER("a"));
    expect(&tied[0], 200, "a");
    weir_channel_close(weir_ctx_channel(owner));
    turn_until(calls_at_removal >= 0);
    assert_int_equal(calls_at_removal, 0);
}

static void an_exchange_is_aborted_with_its_owner(void **state)
{
    weir_channel *exchange;
    make_client();
    weir_ctx *owner = open_owner();
    assert_int_equal(
        weir_http_open(scene.client, &WEIR_HTTP_EXCHANGE(.url = scene.url, .owner = owner), &exchange, NULL),
        0);
    weir_channel_write(exchange, weir_msg_of(&weir_http_whole_request_type, &WEIR_HTTP_REQUEST()));
    int peer = accept_request();
    weir_channel_close(weir_ctx_channel(owner));
    expect_closed(peer);
    assert_int_equal(weir_channel_close_reason(exchange), WEIR_ECANCELED);
    weir_channel_release(exchange);
}

static weir_tie *ties[3];

static void undo_the_next(void *count, int status)
{
    if (++*(int *)count == 1)
        weir_tie_undo(ties[1]);
}

static void one_tie_may_undo_another_as_their_handler_goes(void **state)
{
    int count = 0;
    weir_ctx *owner = open_owner();
    for (size_t i = 0; i < COUNT_OF(ties); i++)
        assert_int_equal(weir_ctx_tie(owner, undo_the_next, &count, &ties[i]), 0);
    weir_channel_close(weir_ctx_channel(owner));
    assert_int_equal(weir_ctx_tie(owner, undo_the_next, &count, &ties[0]), WEIR_ECLOSED);
    turn_until(calls_at_removal >= 0);
    assert_int_equal(count, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_fetch_is_cancelled_at_any_step_and_from_any_thread),
        scene_test(a_fetch_ends_before_its_owner_is_removed),
        scene_test(a_fetch_that_has_finished_is_no_longer_tied),
        scene_test(an_exchange_is_aborted_with_its_owner),
        scene_test(one_tie_may_undo_another_as_their_handler_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
