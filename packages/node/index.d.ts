/** A connection that can load extensions, such as better-sqlite3's. */
export interface Database {
  loadExtension(path: string, entryPoint?: string): unknown;
}

export interface LoadOptions {
  /** Leaves out the functions that write, read files or run SQL. Default: false. */
  readOnly?: boolean;
}

/** Adds medsum's functions to a connection. */
export function load(db: Database, options?: LoadOptions): void;

/** The extension's file, for any client's loadExtension(). */
export function loadablePath(): string;
