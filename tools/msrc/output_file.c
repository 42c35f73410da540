#include "output_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(const char *path, int failure) {
  return print_error("cannot write %s: %s", path, strerror(failure));
}

static bool is_input(const struct stat *file, const Settings *settings) {
  for (unsigned i = 0; i < settings->n_operands; i++) {
    const char *operand = settings->operands[i];
    struct stat input;
    if ((g_str_equal(operand, "-") ? fstat(STDIN_FILENO, &input) : stat(operand, &input)) == 0 &&
        input.st_dev == file->st_dev && input.st_ino == file->st_ino)
      return true;
  }
  return false;
}

bool output_file_check(const char *path, const Settings *settings) {
  if (g_str_equal(path, "-"))
    return true;
  struct stat file;
  if (stat(path, &file) != 0) {
    g_autofree char *folder = g_path_get_dirname(path);
    return (errno == ENOENT && access(folder, W_OK) == 0) || refuse(path, errno);
  }
  if (S_ISDIR(file.st_mode))
    return refuse(path, EISDIR);
  if (S_ISREG(file.st_mode) && is_input(&file, settings))
    return print_error("%s is an input, and would be overwritten", path);
  if (msrc_is_model_file(path))
    return print_error("%s looks like a model, and would be overwritten; name another output",
                       path);
  return access(path, W_OK) == 0 || refuse(path, errno);
}

static char *resolve(const char *path) {
  char *real = realpath(path, nullptr);
  return real != nullptr ? real : g_canonicalize_filename(path, nullptr);
}

bool output_files_clash(const char *a, const char *b) {
  g_autofree char *first = resolve(a), *second = resolve(b);
  return !g_str_equal(a, "-") && g_str_equal(first, second) &&
         (g_file_test(a, G_FILE_TEST_IS_REGULAR) || !g_file_test(a, G_FILE_TEST_EXISTS));
}

/* For a device or a pipe, which renaming would destroy. */
static bool write_in_place(const char *path, const char *text) {
  FILE *stream = fopen(path, "we");
  if (stream == nullptr)
    return refuse(path, errno);
  bool written = fputs(text, stream) != EOF;
  return (fclose(stream) == 0 && written) || refuse(path, errno);
}

/* Whether it is, as /dev/stdout is, the file that standard output already goes to. */
static bool is_standard_output(const struct stat *file) {
  struct stat output;
  return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
         output.st_ino == file->st_ino;
}

bool output_file_write(const char *path, const char *text) {
  struct stat file;
  bool exists = stat(path, &file) == 0;
  if (g_str_equal(path, "-") || (exists && is_standard_output(&file))) {
    print_output(text);
    return true;
  }
  if (exists && !S_ISREG(file.st_mode))
    return write_in_place(path, text);
  g_autofree char *target = realpath(path, nullptr); /* A link stays a link. */
  g_autoptr(GError) error = nullptr;
  const GFileSetContentsFlags flags =
      // NOLINTNEXTLINE(*EnumCastOutOfRange)
      G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
  return g_file_set_contents_full(target != nullptr ? target : path, text, -1, flags,
                                  exists ? (int)(file.st_mode & ACCESSPERMS) : DEFFILEMODE,
                                  &error) ||
         print_error("cannot write %s: %s", path, error->message);
}
