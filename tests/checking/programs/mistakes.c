/* mistakes.c: makes the mistake that its argument names, and prints the first byte of its stale view.
 *
 * Usage: mistakes stream|pieces|datagram|embedded|state|context */
#include <stdio.h>
#include <unistd.h>
#include <weir/weir.h>

static weir_bytes stale;
static weir_ctx *stale_ctx;
static int reads;

static int hold_view(weir_ctx *ctx, weir_msg msg)
{
    if (reads++)
        printf("%02x\n", stale.data[0]);
    stale = weir_msg_datagram(msg) ? weir_msg_datagram(msg)->bytes : *weir_msg_bytes(msg);
    stale_ctx = ctx;
    return 0;
}

static const weir_handler holder = WEIR_HANDLER(.name = "holder", .state_size = 8, .read = hold_view);

static int add_lines(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_line_decoder(NULL));
}

static int talk_over_socket(int type, bool misuses_context)
{
    weir_group *group;
    weir_server *server = NULL;
    weir_address address;
    if (weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL))
        return 2;
    weir_loop *loop = weir_group_loop(group, 0);
    if (type == SOCK_DGRAM
            ? weir_udp_open(loop, &WEIR_UDP(.address = "127.0.0.1:0", .handler = &holder, .bound = &address),
                            NULL, NULL)
            : weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .workers = group, .setup = add_lines,
                                             .handler = &holder),
                                &server, NULL))
        return 2;
    if (server)
        address = *weir_server_address(server);
    int fd = socket(AF_INET, type, 0);
    if (connect(fd, &address.as.any, address.len))
        return 2;
    for (int sent = 0; sent < (misuses_context ? 1 : 2); sent++) {
        if (write(fd, sent ? "bobby\n" : "alice\n", 6) != 6)
            return 2;
        while (reads == sent)
            weir_loop_run_once(loop, 1000);
    }
    close(fd);
    weir_server_free(server);
    weir_group_free(group);
    return misuses_context && weir_ctx_flush(stale_ctx) != WEIR_ECLOSED;
}

static int talk_embedded(const char *mistake)
{
    weir_embedded *embedded;
    if (weir_embedded_new(&WEIR_EMBEDDED(.setup = add_lines, .handler = &holder), &embedded, NULL))
        return 2;
    bool in_pieces = strcmp(mistake, "pieces") == 0;
    if (in_pieces)
        weir_embedded_feed_data(embedded, "a", 1);
    weir_embedded_feed_data(embedded, "alice\nb", in_pieces ? 7 : 6);
    const char *state = weir_ctx_state(stale_ctx);
    if (strcmp(mistake, "state") != 0)
        weir_embedded_feed_data(embedded, "bobby\n", 6);
    weir_embedded_free(embedded);
    if (strcmp(mistake, "state") == 0)
        printf("%02x\n", (uint8_t)*state);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    if (strcmp(argv[1], "stream") == 0 || strcmp(argv[1], "context") == 0)
        return talk_over_socket(SOCK_STREAM, strcmp(argv[1], "context") == 0);
    return strcmp(argv[1], "datagram") == 0 ? talk_over_socket(SOCK_DGRAM, false) : talk_embedded(argv[1]);
}
