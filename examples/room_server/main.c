/* main.c: serves the protocol of rooms.h. Try `nc 127.0.0.1 8888`, and type `join hall secret`. */
#include "common/example.h"
#include "rooms.h"

int main(int argc, char **argv)
{
    struct lobby lobby = {0};
    const struct flag flags[] = {{"every-snapshot", .help = "Queue them all for a slow client, to compare",
                                  .on = &lobby.sends_every_snapshot},
                                 {0}};
    struct example example;
    example_parse(&example, argc, argv, "Lets players move about in rooms, and see each other at 30 Hz.",
                  flags);
    example_make_groups(&example);
    lobby.loops = example.workers;
    const weir_channel_options channel = WEIR_CHANNEL(.max_unsent_bytes = lobby.sends_every_snapshot ? 0 : 1);
    return example_serve(&example, &WEIR_SERVER(.setup = lobby_setup, .arg = &lobby, .channel = &channel));
}
