#include "server/link/transfer.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

bool transfer_send_parts(int socket, struct msghdr parts) {
    for (ssize_t count = 0; parts_remain_after(&parts, (size_t)count);)
        if ((count = TEMP_FAILURE_RETRY(sendmsg(socket, &parts, MSG_NOSIGNAL))) <= 0) return false;
    return true;
}

bool transfer_send(int socket, const void *bytes, size_t size) {
    return transfer_send_parts(socket, PARTS_OF(PART(bytes, size)));
}

bool transfer_receive(int socket, void *bytes, size_t size) {
    for (char *at = bytes; size;) {
        ssize_t count = recv(socket, at, size, MSG_WAITALL);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return false;
        at += count;
        size -= (size_t)count;
    }
    return true;
}

typedef union Control {
    struct cmsghdr head;
    char bytes[CMSG_SPACE(sizeof(int))];
} Control;

bool transfer_send_with(int socket, const void *bytes, size_t size, int descriptor) {
    Control control = {.bytes = {}};
    control.head =
        (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&control.head), &descriptor, sizeof descriptor);
    struct msghdr message = {.msg_iov = &(struct iovec){.iov_base = (void *)bytes, .iov_len = size},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = descriptor < 0 ? 0 : sizeof control};
    return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) == (ssize_t)size;
}

// With room for exactly one descriptor, the kernel closes any more that were sent.
ssize_t transfer_receive_with(int socket, void *bytes, size_t room, int flags, int *descriptor) {
    Control control = {.bytes = {}};
    struct msghdr message = {.msg_iov = &(struct iovec){.iov_base = bytes, .iov_len = room},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = CMSG_LEN(sizeof(int))};
    ssize_t size = TEMP_FAILURE_RETRY(recvmsg(socket, &message, flags | MSG_CMSG_CLOEXEC));
    *descriptor = -1;
    if (size >= 0 && control.head.cmsg_type == SCM_RIGHTS && control.head.cmsg_len == CMSG_LEN(sizeof(int)))
        memcpy(descriptor, CMSG_DATA(&control.head), sizeof *descriptor);
    return size;
}
