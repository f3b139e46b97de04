/* source.h: what the chunked writer does to a source. */
#ifndef HANDLER_SOURCE_H
#define HANDLER_SOURCE_H

#include <weir/handler/chunked.h>

/* The event, with a source as its value, that weir_source_resume sends to the writer. */
extern const weir_msg_type source_resumed_event;

/* The source in a message of either type. */
static inline weir_source *source_in(weir_msg msg)
{
    return (weir_source *)(uintptr_t)msg.value;
}

/* Binds a source to the channel that will pull it. Returns false if it has been bound before. */
bool source_bind(weir_source *source, weir_channel *channel);

int source_pull(weir_source *source, weir_buf *chunk, size_t len);

/* Undoes source_bind, for a write that failed. */
void source_unbind(weir_source *source);

/* Runs `done`, unless it has run. */
void source_finish(weir_source *source, int status);

#endif
