// Runs against the installed package: see packages/test.sh.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";

import Database from "better-sqlite3";
import { load, loadablePath } from "medsum";

const article = String(process.env.MEDSUM_ARTICLE);
const summary = process.env.MEDSUM_SUMMARY;

/** @param {import("medsum").LoadOptions} [options] */
function open(options) {
  const db = new Database(":memory:");
  load(db, options);
  /** @type {(query: string, ...parameters: unknown[]) => unknown} */
  const value = (query, ...parameters) =>
    db
      .prepare(query)
      .pluck()
      .get(...parameters);
  return value;
}

test("summarizes a Buffer, a string and a stored article", () => {
  const value = open();
  assert.equal(value("SELECT summarize(?)", readFileSync(article)), summary);
  assert.equal(value("SELECT summarize(?)", readFileSync(article, "utf8")), summary);
  value("SELECT medsum_import(?)", article);
  assert.equal(value("SELECT summarize(article(?))", 1), summary);
});

test("a number, which JavaScript binds as REAL, is a count of sentences", () => {
  assert.equal(open()("SELECT count(*) FROM summarize(?, ?)", readFileSync(article), 2), 2);
});

test("readOnly leaves out what reads files", () => {
  const value = open({ readOnly: true });
  assert.equal(value("SELECT summarize(?)", readFileSync(article)), summary);
  assert.throws(() => value("SELECT medsum_import(?)", article), /no such function/);
});

test("the package can be required too, and has the library's version", () => {
  const require = createRequire(import.meta.url);
  assert.equal(require("medsum").loadablePath(), loadablePath());
  assert.equal(open()("SELECT medsum_version()"), require("medsum/package.json").version);
});
