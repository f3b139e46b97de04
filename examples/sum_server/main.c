/* main.c: serves the protocol of sum.h. */
#include "common/example.h"
#include "sum.h"

int main(int argc, char **argv)
{
    struct example example;
    example_parse(&example, argc, argv, "Adds up numbers: the server of docs/writing-a-protocol.md.", NULL);
    return example_serve(&example, &WEIR_SERVER(.setup = sum_setup));
}
