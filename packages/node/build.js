// Builds the extension into the package. npm runs this when it packs or installs from git.
"use strict";

const { execFileSync } = require("node:child_process");
const { copyFileSync, mkdirSync } = require("node:fs");
const { availableParallelism } = require("node:os");
const { basename, dirname, join } = require("node:path");
const { loadablePath } = require("./index.js");

const source = join(__dirname, "..", "..");
const build = join(source, "build-node");

/** @param {string[]} options */
function cmake(...options) {
  // Standard output is npm's: `npm pack` prints the file's name there.
  execFileSync("cmake", options, { stdio: ["ignore", process.stderr, process.stderr] });
}

cmake("-S", source, "-B", build, "--log-level=WARNING");
cmake("--build", build, "--target", "medsum", "--parallel", String(availableParallelism()));
mkdirSync(dirname(loadablePath()), { recursive: true });
copyFileSync(join(build, basename(loadablePath())), loadablePath());
