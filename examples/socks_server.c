/* socks_server.c: a SOCKS5 proxy, for any target. Try `curl --socks5-hostname 127.0.0.1:8888 URL`.
 *
 * Whoever can connect to it can reach all that this machine can. */
#include "common/example.h"

static int setup(weir_channel *channel, void *arg)
{
    (void)arg;
    return weir_pipeline_add(channel, weir_socks5_server(NULL));
}

int main(int argc, char **argv)
{
    struct example example;
    example_parse(&example, argc, argv, "A SOCKS5 proxy.", NULL);
    return example_serve(&example, &WEIR_SERVER(.setup = setup));
}
