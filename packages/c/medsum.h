// medsum as a static library, for programs that embed SQLite 3.35 or later.
//
//   sqlite3_medsum_init(db, &error, NULL);                        // One connection, or
//   sqlite3_auto_extension((void (*)(void))sqlite3_medsum_init);  // every new one.
//
// Both functions return SQLITE_OK, or an error code and a message to pass to sqlite3_free().
#ifndef MEDSUM_H
#define MEDSUM_H

#include <sqlite3.h>

#ifdef __cplusplus
extern "C" {
#endif

int sqlite3_medsum_init(sqlite3* db, char** error, const sqlite3_api_routines* api);

// Leaves out the functions that write, read files or run SQL.
int sqlite3_medsum_readonly_init(sqlite3* db, char** error, const sqlite3_api_routines* api);

#ifdef __cplusplus
}
#endif

#endif  // MEDSUM_H
