// Bytes that lie in several places and go through a socket in one call. Each call may wake the other end, which costs
// more than all else about a short message.
#pragma once

#include <sys/socket.h>

#define PART(bytes, size) ((struct iovec){.iov_base = (void *)(bytes), .iov_len = (size)})
#define PARTS_OF(...)                                                                                                  \
    ((struct msghdr){.msg_iov = (struct iovec[]){__VA_ARGS__},                                                         \
                     .msg_iovlen = sizeof((struct iovec[]){__VA_ARGS__}) / sizeof(struct iovec)})

// Drops so many bytes from the front. False when none are left.
static inline bool parts_remain_after(struct msghdr *parts, size_t count) {
    for (; parts->msg_iovlen && count >= parts->msg_iov->iov_len; parts->msg_iov++, parts->msg_iovlen--)
        count -= parts->msg_iov->iov_len;
    if (parts->msg_iovlen)
        *parts->msg_iov = PART((char *)parts->msg_iov->iov_base + count, parts->msg_iov->iov_len - count);
    return parts->msg_iovlen;
}
