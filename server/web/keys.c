#include "server/web/keys.h"

#include "proto/files.h"

#include <uv.h>

#define TICKET_FILE "ticket.json"
#define ADDRESS_FILE "address.json"

static void remove_file(const char *home, const char *name)
{
    uv_fs_t request;

    uv_fs_unlink(NULL, &request, path_join((char[PATH_MAX]){ "" }, home, name), NULL);
    uv_fs_req_cleanup(&request);
}

/* Releases `json`. */
static bool write_privately(const char *home, const char *name, json_t *json)
{
    char path[PATH_MAX];
    char text[PATH_MAX];
    uv_fs_t request;
    uv_buf_t buffer = uv_buf_init(text, (unsigned)json_dumpb(json, text, sizeof text, 0));

    json_decref(json);
    remove_file(home, name);
    uv_file file = uv_fs_open(NULL, &request, path_join(path, home, name),
                              UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, 0600, NULL);

    uv_fs_req_cleanup(&request);
    if (file < 0)
        return false;
    bool written = uv_fs_write(NULL, &request, file, &buffer, 1, 0, NULL) > 0;

    uv_fs_req_cleanup(&request);
    uv_fs_close(NULL, &request, file, NULL);
    return written;
}

static json_t *read_file(const char *home, const char *name)
{
    return file_read_json(path_join((char[PATH_MAX]){ "" }, home, name), 0, &(struct problem){ 0 });
}

bool ticket_issue(const char *home, char ticket[TOKEN_SIZE])
{
    secret_token(ticket);
    return write_privately(home, TICKET_FILE, json_pack("{s:s}", "ticket", ticket));
}

bool ticket_redeem(const char *home, const char *offered)
{
    json_t *file = read_file(home, TICKET_FILE);
    const char *ticket = json_string_value(json_object_get(file, "ticket"));
    bool good = ticket && secret_matches(ticket, offered);

    if (good)
        remove_file(home, TICKET_FILE);
    json_decref(file);
    return good;
}

void address_publish(const char *home, const char *url, const char *token)
{
    write_privately(
        home, ADDRESS_FILE,
        json_pack("{s:s, s:s, s:i}", "url", url, "token", token, "process", (int)uv_os_getpid()));
}

void address_withdraw(const char *home)
{
    remove_file(home, ADDRESS_FILE);
    remove_file(home, TICKET_FILE);
}

json_t *address_find(const char *home)
{
    json_t *address = read_file(home, ADDRESS_FILE);
    const char *text = NULL;
    int process = 0;

    if (json_unpack(address, "{s:s, s:s, s:i}", "url", &text, "token", &text, "process",
                    &process) == 0 &&
        uv_kill(process, 0) == 0)
        return address;
    json_decref(address);
    return NULL;
}
