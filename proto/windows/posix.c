#include "proto/windows/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

/* Paths that begin so may be of any length, but must be absolute and have only backslashes. */
#define LONG_FORM L"\\\\?\\"
#define LONG_NETWORK_FORM L"\\\\?\\UNC"
#define LENGTH(literal) (sizeof(literal) / sizeof *(literal)-1)

enum { WIDE_SIZE = PATH_MAX + sizeof LONG_NETWORK_FORM };

struct windows_listing {
    HANDLE search;
    WIN32_FIND_DATAW found;
    bool has_more;
    struct windows_entry entry;
};

static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_BAD_PATHNAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

/* Sets errno from the last error, unless a call has succeeded. */
static bool check(bool has_succeeded)
{
    if (!has_succeeded)
        errno = errno_of(GetLastError());
    return has_succeeded;
}

/* For the calls that answer a lack of room with the size that they need. */
static bool check_length(DWORD length)
{
    if (length >= PATH_MAX)
        SetLastError(ERROR_INSUFFICIENT_BUFFER);
    return check(length && length < PATH_MAX);
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

static bool to_long_form(wchar_t wide[WIDE_SIZE], const char *path)
{
    wchar_t full[PATH_MAX];

    if (!check(MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_MAX)) ||
        !check_length(GetFullPathNameW(wide, PATH_MAX, full, NULL)))
        return false;
    if (starts_with(full, LONG_FORM) || starts_with(full, L"\\\\.\\")) /* A device or a pipe. */
        wcscpy(wide, full);
    else if (starts_with(full, L"\\\\"))
        wcscat(wcscpy(wide, LONG_NETWORK_FORM), full + 1);
    else
        wcscat(wcscpy(wide, LONG_FORM), full);
    return true;
}

static HANDLE open_shared(const char *path, DWORD rights, DWORD creation, DWORD flags)
{
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    wchar_t wide[WIDE_SIZE];

    if (!to_long_form(wide, path))
        return NULL;
    HANDLE file = CreateFileW(wide, rights, sharing, NULL, creation, flags, NULL);

    return check(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

/* Only to ask about a file or a folder, which needs no right to read it. */
static HANDLE open_entry(const char *path)
{
    return open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static bool is_folder(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

FILE *windows_fopen(const char *path, const char *mode)
{
    DWORD creation = *mode == 'r' ? OPEN_EXISTING : *mode == 'w' ? CREATE_ALWAYS : OPEN_ALWAYS;
    HANDLE file = open_shared(path, *mode == 'r' ? GENERIC_READ : GENERIC_WRITE, creation, 0);

    if (!file) {
        int error = errno;

        errno = is_folder(path) ? EISDIR : error;
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)file, _O_BINARY | (*mode == 'a' ? _O_APPEND : 0));
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);

    if (descriptor < 0)
        CloseHandle(file);
    else if (!stream)
        _close(descriptor);
    return stream;
}

int windows_remove(const char *path)
{
    wchar_t wide[WIDE_SIZE];

    if (!to_long_form(wide, path))
        return -1;
    return check(is_folder(path) ? RemoveDirectoryW(wide) : DeleteFileW(wide)) ? 0 : -1;
}

int windows_stat(const char *path, struct stat *status)
{
    HANDLE file = open_entry(path);
    BY_HANDLE_FILE_INFORMATION facts;
    unsigned short type = S_IFCHR;

    if (!file)
        return -1;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts))
        type = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG;
    *status = (struct stat){ .st_mode = type | S_IREAD | S_IWRITE };
    CloseHandle(file);
    return 0;
}

static const wchar_t *to_usual_form(wchar_t *wide)
{
    if (!starts_with(wide, LONG_NETWORK_FORM))
        return starts_with(wide, LONG_FORM) ? wide + LENGTH(LONG_FORM) : wide;
    wide += LENGTH(LONG_NETWORK_FORM) - 1;
    *wide = L'\\';
    return wide;
}

char *windows_realpath(const char *path, char real[PATH_MAX])
{
    HANDLE file = open_entry(path);
    wchar_t wide[WIDE_SIZE];

    if (!file)
        return NULL;
    /* Some virtual drives cannot follow links, and so have none. */
    bool is_found = check_length(GetFinalPathNameByHandleW(file, wide, PATH_MAX, 0)) ||
                    to_long_form(wide, path);

    CloseHandle(file);
    if (!is_found || !check(WideCharToMultiByte(CP_UTF8, 0, to_usual_form(wide), -1, real, PATH_MAX,
                                                NULL, NULL)))
        return NULL;
    for (char *slash = real; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return real;
}

struct windows_listing *windows_opendir(const char *path)
{
    wchar_t pattern[WIDE_SIZE];
    struct windows_listing *listing = NULL;

    if (!to_long_form(pattern, path) || !(listing = malloc(sizeof *listing)))
        return NULL;
    wcscat(pattern, pattern[wcslen(pattern) - 1] == L'\\' ? L"*" : L"\\*");
    listing->search = FindFirstFileW(pattern, &listing->found);
    listing->has_more = check(listing->search != INVALID_HANDLE_VALUE);
    if (listing->has_more)
        return listing;
    free(listing);
    return NULL;
}

struct windows_entry *windows_readdir(struct windows_listing *listing)
{
    if (!listing->has_more)
        return NULL;
    WideCharToMultiByte(CP_UTF8, 0, listing->found.cFileName, -1, listing->entry.d_name,
                        sizeof listing->entry.d_name, NULL, NULL);
    listing->has_more = FindNextFileW(listing->search, &listing->found);
    return &listing->entry;
}

int windows_closedir(struct windows_listing *listing)
{
    FindClose(listing->search);
    free(listing);
    return 0;
}

int windows_timespec_get(struct timespec *now, int base)
{
    struct timeval moment = { 0 };

    mingw_gettimeofday(&moment, NULL);
    *now = (struct timespec){ moment.tv_sec, moment.tv_usec * 1000 };
    return base;
}

int windows_end_output(FILE *stream, int result)
{
    return stream == stderr && fflush(stream) != 0 ? EOF : result;
}
