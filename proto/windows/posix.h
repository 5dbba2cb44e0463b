/*
 * What fray uses of C11 and POSIX, and Windows lacks. Its calls on files know neither UTF-8 nor
 * long paths. The build includes this header before every source, so that no call can miss it.
 */
#ifndef PROTO_WINDOWS_POSIX_H
#define PROTO_WINDOWS_POSIX_H

/* These come first, as they declare names that this header and core/heap.h redefine. */
#include <dirent.h>
#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* In bytes of UTF-8. A name has up to 255 units of UTF-16, and each may take three. */
#undef PATH_MAX
#define PATH_MAX 4096
#define NAME_MAX 765

/* mingw-w64's are slow, and warn of conversions that they do not make. */
#undef isfinite
#undef isinf
#undef isnan
#undef signbit
#define isfinite(number) __builtin_isfinite(number)
#define isinf(number) __builtin_isinf(number)
#define isnan(number) __builtin_isnan(number)
#define signbit(number) __builtin_signbit(number)

/* Given a frame, longjmp() unwinds the stack to it, and may never find the one that GCC names. */
#undef setjmp
#define setjmp(place) _setjmp(place, NULL)

#define TIME_UTC 1

struct windows_listing;

struct windows_entry {
    char d_name[NAME_MAX + 1];
};

/* Always in binary. Other programs may write, replace or delete the file meanwhile. */
FILE *windows_fopen(const char *path, const char *mode);
int windows_remove(const char *path);
/* It fills in only `st_mode`. */
int windows_stat(const char *path, struct stat *status);
/* The result has forward slashes. */
char *windows_realpath(const char *path, char real[PATH_MAX]);
struct windows_listing *windows_opendir(const char *path);
struct windows_entry *windows_readdir(struct windows_listing *listing);
int windows_closedir(struct windows_listing *listing);
int windows_timespec_get(struct timespec *now, int base);

/* A console must get whole letters and lines, so standard error has a buffer, and this flushes it.
 */
int windows_end_output(FILE *stream, int result);

#define fprintf(stream, ...) windows_end_output(stream, fprintf(stream, __VA_ARGS__))
#define fputs(text, stream) windows_end_output(stream, fputs(text, stream))
#define fopen(path, mode) windows_fopen(path, mode)
#define remove(path) windows_remove(path)
#define stat(path, status) windows_stat(path, status)
#define access(path, mode) windows_stat(path, &(struct stat){ 0 })
#define realpath(path, real) windows_realpath(path, real)
#define DIR struct windows_listing
#define dirent windows_entry
#define opendir(path) windows_opendir(path)
#define readdir(listing) windows_readdir(listing)
#define closedir(listing) windows_closedir(listing)
#define timespec_get(now, base) windows_timespec_get(now, base)

#endif
