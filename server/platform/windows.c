#include "server/platform/platform.h"

#include "core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <uv.h>

/* After uv.h, which includes windows.h. */
#include <shellapi.h>
#include <winternl.h>

enum { DRIVE_LETTERS = 26, OUTPUT_BUFFER_SIZE = 1 << 16 };

static void (*_Atomic interrupt_handler)(int number);
static UINT shell_code_page;

static char *to_utf8(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = memory_new((size_t)size, 1);

    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

/*
 * Shells complete a folder to "My Games\Quest\", whose last backslash would escape the quote and
 * join the later arguments to it.
 */
static void mend_quoted_folders(wchar_t *line)
{
    wchar_t *end = NULL;

    for (; (line = wcschr(line, L'"')) && (end = wcschr(line + 1, L'"')); line = end + 1) {
        if (end[-1] == L'\\' && end[-2] != L'\\' && wcschr(line, L'\\') < end - 1 &&
            (!end[1] || end[1] == L' '))
            end[-1] = L'/';
    }
}

/* Those of main() have lost every letter that the user's code page lacks. */
static char **read_arguments(int *count)
{
    wchar_t *line = GetCommandLineW();

    mend_quoted_folders(line);
    wchar_t **wide = CommandLineToArgvW(line, count);
    char **arguments = memory_new((size_t)*count + 1, sizeof *arguments);

    for (int i = 0; i < *count; i++)
        arguments[i] = to_utf8(wide[i]);
    LocalFree((void *)wide);
    return arguments;
}

/*
 * libuv and SQLite pass paths on as they are. A manifest lifts the limit of 260 characters only
 * where an administrator has allowed that, so this sets the flag that the loader then would. Go's
 * runtime does the same.
 */
static void allow_long_paths(void)
{
    enum { FLAGS_OFFSET = 3, IS_LONG_PATH_AWARE = 0x80 };
    PROCESS_BASIC_INFORMATION own = { 0 };

    NtQueryInformationProcess(GetCurrentProcess(), ProcessBasicInformation, &own, sizeof own, NULL);
    if (own.PebBaseAddress)
        ((BYTE *)own.PebBaseAddress)[FLAGS_OFFSET] |= IS_LONG_PATH_AWARE;
}

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(shell_code_page);
}

/* Output is the same bytes as elsewhere: UTF-8, bare line feeds and escape sequences. */
static void prepare_output(FILE *stream)
{
    HANDLE handle = (HANDLE)_get_osfhandle(fileno(stream)); /* NOLINT(performance-no-int-to-ptr) */
    DWORD mode = 0;

    setvbuf(stream, NULL, _IOFBF, OUTPUT_BUFFER_SIZE);
    _setmode(fileno(stream), _O_BINARY);
    if (GetConsoleMode(handle, &mode))
        SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

char **platform_start(int *argc, char **argv)
{
    (void)argv;
    allow_long_paths();
    /* An empty card reader is then an error, and not a dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS);
    prepare_output(stdout);
    prepare_output(stderr);
    shell_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    return read_arguments(argc);
}

bool platform_has_own_window(void)
{
    return GetConsoleProcessList((DWORD[2]){ 0 }, 2) == 1;
}

void platform_set_priority(enum priority priority)
{
    if (priority == PRIORITY_LOW)
        SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

uint64_t platform_raise_file_limit(void)
{
    return 0;
}

void platform_survive_failed_writes(void)
{
}

static BOOL WINAPI on_console_event(DWORD event)
{
    if (event != CTRL_C_EVENT)
        return FALSE;
    interrupt_handler(SIGINT);
    return TRUE;
}

void platform_on_interrupt(void (*handler)(int number))
{
    if (!atomic_exchange(&interrupt_handler, handler))
        SetConsoleCtrlHandler(on_console_event, TRUE);
}

/* libuv's own fails on drives that cannot follow links. */
int platform_real_path(char real[PATH_MAX], const char *path)
{
    if (!realpath(path, real))
        return errno == ENOENT ? UV_ENOENT : uv_translate_sys_error((int)GetLastError());
    for (char *slash = real; (slash = strchr(slash, '/'));)
        *slash = '\\';
    return 0;
}

/* A file takes the rights of its folder, and those of the user's own folders are private. */
int platform_create_private_file(const char *path)
{
    struct stat status;

    if (stat(path, &status) == 0)
        return 0;
    FILE *file = fopen(path, "ab");

    return file && fclose(file) == 0 ? 0 : errno;
}

bool platform_user_folder(char folder[PATH_MAX], enum user_folder kind)
{
    const char *own = kind == USER_STATE ? "fray" : "fray/cache";
    char local[PATH_MAX];

    return uv_os_getenv("LOCALAPPDATA", local, &(size_t){ sizeof local }) == 0 && *local &&
           snprintf(folder, PATH_MAX, "%s/%s", local, own) < PATH_MAX;
}

bool platform_drive(int index, char folder[PATH_MAX])
{
    DWORD drives = GetLogicalDrives();

    for (int letter = 0; letter < DRIVE_LETTERS; letter++) {
        if (drives >> letter & 1 && index-- == 0)
            return snprintf(folder, PATH_MAX, "%c:\\", 'A' + letter) > 0;
    }
    return false;
}

/* An address is ASCII. */
bool platform_open_browser(const char *url)
{
    SHELLEXECUTEINFOA request = { .cbSize = sizeof request,
                                  .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                                  .lpFile = url,
                                  .nShow = SW_SHOWNORMAL };

    return ShellExecuteExA(&request);
}

/* Windows cannot tell whether a pipe has room. */
bool platform_can_log(void)
{
    return true;
}

struct tm platform_utc(time_t moment)
{
    return *gmtime(&moment); /* NOLINT(concurrency-mt-unsafe): each thread has its own here. */
}
