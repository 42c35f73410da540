/* Messages from a worker to its supervisor, over a pipe. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The job gives `kind`, `index` and `value` their meaning. */
typedef struct {
  int kind;
  size_t index;
  uint64_t value;
  const char *text; /* null is sent as the empty text */
} Message;

/* One end of the pipe. */
typedef struct {
  int descriptor;
  GString *buffer;
  size_t taken; /* bytes of the buffer that were given out as messages */
} Channel;

/* Takes the descriptor. */
Channel channel_open(int descriptor);
void channel_close(Channel *channel);

/* Only queues it. */
void channel_send(Channel *channel, Message message);
void channel_flush(Channel *channel);

typedef enum { CHANNEL_DATA, CHANNEL_IDLE, CHANNEL_CLOSED } ChannelState;

/* Reads once. This invalidates the texts of earlier messages. */
ChannelState channel_fill(Channel *channel);
/* False if no whole message is left. */
bool channel_receive(Channel *channel, Message *message);
