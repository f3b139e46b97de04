/* client.h: the inside of a Redis client. All but its counts and its options belongs to its loop. */
#ifndef REDIS_CLIENT_H
#define REDIS_CLIENT_H

#include "redis/resp.h"
#include "redis/subscriptions.h"
#include "redis/transactions.h"

#include <stdatomic.h>
#include <weir/handler/calls.h>

struct command;

struct weir_redis_client {
    atomic_size_t references; /* the user's, the attempt's, and one for each command */
    atomic_size_t commands;
    weir_loop *loop;
    weir_attempt *attempt;
    const weir_handler *handler;
    weir_setup *setup;
    weir_connected *done;
    void *arg;
    weir_redis_codec_options codec;
    size_t max_calls, version;
    uint64_t timeout_ms;
    weir_buf login; /* the commands that begin each connection */
    size_t login_count;

    weir_channel *channel; /* once it has logged in */
    bool is_subscriber;    /* as the server last said of this connection */
    bool has_ended;
    weir_error last_failure;
    struct command *first_waiting, *last_waiting;
    struct subscriptions subscriptions;
    struct transactions transactions;
};

/* client.c */
void client_release(weir_redis_client *client);

/* connection.c */
int connection_setup(weir_channel *channel, void *client);
/* Notes the subscriptions that remain, from the reply to a command that changes them. */
void connection_note_confirmation(weir_redis_client *client, const weir_redis_value *reply);

/* command.c. Sends the commands that wait for a connection, or fails them if the client has ended. */
void commands_settle_waiting(weir_redis_client *client);

#endif
