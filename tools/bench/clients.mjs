// The Node side of clients.py: reads its jobs on standard input, and prints the seconds of each.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { modules, library, database, jobs } = JSON.parse(readFileSync(0, "utf8"));
const Database = createRequire(modules + "/")("better-sqlite3");
const db = new Database(database);
db.loadExtension(library);

const seconds = jobs.map(({ query, files }) => {
  const documents = files.map((file) => readFileSync(file));
  const statement = db.prepare(query);
  db.exec("BEGIN");
  const start = performance.now();
  for (const doc of documents) statement.all({ doc });
  const elapsed = performance.now() - start;
  db.exec("ROLLBACK");
  return elapsed / 1000;
});
console.log(JSON.stringify(seconds));
