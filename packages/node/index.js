"use strict";

const { existsSync } = require("node:fs");
const { join } = require("node:path");

const platform = `${process.platform}-${process.arch}`;
const suffix = process.platform === "win32" ? "dll" : process.platform === "darwin" ? "dylib" : "so";

/** @type {typeof import("./index.d.ts").loadablePath} */
function loadablePath() {
  return join(__dirname, "lib", platform, `medsum.${suffix}`);
}

/** @type {typeof import("./index.d.ts").load} */
function load(db, { readOnly = false } = {}) {
  if (!existsSync(loadablePath())) {
    throw new Error(
      `This copy of medsum has no library for ${platform}. Install it on this machine from its ` +
        "git URL, or run `npm pack` in a clone and install that, with npm's scripts allowed.",
    );
  }
  db.loadExtension(loadablePath(), `sqlite3_medsum_${readOnly ? "readonly_init" : "init"}`);
}

module.exports = { load, loadablePath };
