// Summarizes the articles in a file or folder, with medsum linked into the program.
//
//   cc summarize.c $(pkg-config --cflags --libs medsum sqlite3) -o summarize
//   ./summarize articles/
#include <medsum.h>
#include <stdio.h>

static int print_row(void* context, int count, char** values, char** names) {
  (void)context, (void)count, (void)names;
  return puts(values[0] ? values[0] : "") < 0;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: summarize PATH\n", stderr);
    return 2;
  }
  sqlite3* db = NULL;
  char* error = NULL;
  char* import = sqlite3_mprintf("SELECT medsum_import(%Q)", argv[1]);
  int result = sqlite3_open(":memory:", &db);
  if (result == SQLITE_OK) result = sqlite3_medsum_init(db, &error, NULL);
  if (result == SQLITE_OK) result = sqlite3_exec(db, import, NULL, NULL, &error);
  if (result == SQLITE_OK) {
    result = sqlite3_exec(db, "SELECT summarize(article(id)) FROM medsum_article ORDER BY id",
                          print_row, NULL, &error);
  }
  if (result != SQLITE_OK) fprintf(stderr, "%s\n", error ? error : sqlite3_errstr(result));
  sqlite3_free(error);
  sqlite3_free(import);
  sqlite3_close(db);
  return result != SQLITE_OK;
}
