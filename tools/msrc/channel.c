#include "channel.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* The text follows, with its zero byte. */
typedef struct {
  int64_t kind;
  uint64_t index;
  uint64_t value;
  uint64_t text_size;
} Header;

Channel channel_open(int descriptor) {
  return (Channel){.descriptor = descriptor, .buffer = g_string_new(nullptr)};
}

void channel_close(Channel *channel) {
  close(channel->descriptor);
  g_string_free(channel->buffer, TRUE);
}

void channel_send(Channel *channel, Message message) {
  const char *text = message.text != nullptr ? message.text : "";
  Header header = {message.kind, message.index, message.value, strlen(text) + 1};
  g_string_append_len(channel->buffer, (const char *)&header, sizeof header);
  g_string_append_len(channel->buffer, text, (gssize)header.text_size);
}

void channel_flush(Channel *channel) {
  GString *buffer = channel->buffer;
  for (size_t sent = 0; sent < buffer->len;) {
    ssize_t size =
        TEMP_FAILURE_RETRY(write(channel->descriptor, buffer->str + sent, buffer->len - sent));
    if (size < 0)
      break; /* Nobody listens, and the worker is about to be killed. */
    sent += (size_t)size;
  }
  g_string_truncate(buffer, 0);
}

ChannelState channel_fill(Channel *channel) {
  if (channel->taken > 0)
    g_string_erase(channel->buffer, 0, (gssize)channel->taken);
  channel->taken = 0;
  char block[1 << 16];
  ssize_t size = TEMP_FAILURE_RETRY(read(channel->descriptor, block, sizeof block));
  if (size <= 0)
    return size < 0 && errno == EAGAIN ? CHANNEL_IDLE : CHANNEL_CLOSED;
  g_string_append_len(channel->buffer, block, size);
  return CHANNEL_DATA;
}

bool channel_receive(Channel *channel, Message *message) {
  const char *start = channel->buffer->str + channel->taken;
  size_t available = channel->buffer->len - channel->taken;
  Header header;
  if (available < sizeof header)
    return false;
  memcpy(&header, start, sizeof header);
  if (available - sizeof header < header.text_size)
    return false;
  *message = (Message){(int)header.kind, header.index, header.value, start + sizeof header};
  channel->taken += sizeof header + header.text_size;
  return true;
}
