// Runs the TextMate grammar through the engine that VS Code uses, found as VS Code finds it: by the manifest.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const root = fileURLToPath(new URL("../..", import.meta.url));
const extension = join(root, "grammar/vscode");
const { contributes } = JSON.parse(readFileSync(join(root, "interpreter/web/extension/manifest.json"), "utf8"));
const grammar = await loadGrammar(contributes.grammars[0]);

/** @param {{ scopeName: string, path: string }} entry */
async function loadGrammar({ scopeName, path }) {
  await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(readFileSync(join(extension, path), "utf8"), path),
  });
  const loaded = await registry.loadGrammar(scopeName);
  assert.ok(loaded);
  return loaded;
}

/**
 * The coloured parts of a line, each with its innermost scope. No colour may run on to the next line.
 * @param {string} line
 */
function partsOf(line) {
  const { tokens, ruleStack } = grammar.tokenizeLine(line, textmate.INITIAL);
  assert.equal(ruleStack.depth, 1, line);
  return tokens
    .map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex),
      scope: scopes[scopes.length - 1].replace(/\.adjutant$/, ""),
    }))
    .filter(({ scope }) => scope !== "source" && scope !== "meta.row");
}

/**
 * @param {string} line
 * @param {string} scope
 */
function scoped(line, scope) {
  return partsOf(line)
    .filter((part) => part.scope.startsWith(scope))
    .map((part) => part.text);
}

test("The manifest gives .rules files the grammar, and their comments and brackets", () => {
  const [language] = contributes.languages;
  assert.deepEqual(language.extensions, [".rules"]);
  assert.equal(contributes.grammars[0].language, language.id);
  assert.equal(JSON.parse(readFileSync(join(extension, language.configuration), "utf8")).comments.lineComment, "#");
});

test("An inch mark opens no text", () => {
  const line = 'near: 4" when range <= 1 1/2" or edge < 1½” cite "5.1" # a 6" move';
  assert.deepEqual(scoped(line, "string"), ['"5.1"']);
  assert.deepEqual(scoped(line, "constant.numeric"), ['4"', "1", "1", '2"', "1½”"]);
  assert.deepEqual(scoped(line, "comment"), ['# a 6" move']);
});

test("A word that is free as a name is coloured only where it is a keyword", () => {
  assert.deepEqual(scoped("value roll = table + change + to", "storage"), ["value"]);
  assert.deepEqual(scoped("value roll = table + change + to", "keyword"), ["=", "+", "+"]);
  assert.deepEqual(scoped("  roll is high and next", "storage"), []);
  assert.deepEqual(scoped("  start: 2 when d6_bonus > notes", "keyword.control"), ["when"]);
  assert.deepEqual(scoped("value a = d6_bonus + 2D10 + d%", "constant"), ["2D10", "d%"]);
  assert.deepEqual(scoped("TABLE Mêlée: whole BY a rounded down across b {", "entity"), ["Mêlée"]);
  assert.deepEqual(scoped("TABLE Mêlée: whole BY a rounded down across b {", "keyword"), [
    "BY",
    "rounded down",
    "across",
  ]);
});

test("An amendment shows its verb and its target", () => {
  const line = "change condition of melee.cover.wall to previous was -2";
  assert.deepEqual(scoped(line, "keyword.control.amendment"), ["change condition of"]);
  assert.deepEqual(scoped(line, "entity"), ["melee.cover.wall"]);
  assert.deepEqual(scoped(line, "keyword.other"), ["to", "was"]);
});

test("Rosters, waivers, renames and the like are coloured, but not where their words are names", () => {
  assert.deepEqual(scoped('roster Unit by "Name" from "units.md" under "Foot" {', "keyword"), ["by", "from", "under"]);
  assert.deepEqual(scoped('  reach: inches column "Rng" "Melee" means 0', "keyword"), ["column", "means"]);
  assert.deepEqual(scoped("  led: waives raw when led", "keyword"), ["waives", "when"]);
  assert.deepEqual(scoped("  first: waives when column", "keyword"), ["when"]);
  assert.deepEqual(scoped("rename Unit.men to figures", "keyword"), ["rename", "to"]);
  assert.deepEqual(scoped("rename roll to throw", "entity"), ["roll"]);
  assert.deepEqual(scoped("change description of hits", "entity"), ["hits"]);
  for (const word of ["standing example", "sequence", "questions"]) {
    assert.deepEqual(scoped(`${word} first`, "storage"), [word]);
  }
  assert.deepEqual(scoped("value sequence = rename + questions", "storage"), ["value"]);
});

test("A row may have a # in its first cell, and a comment or a brace after its last", () => {
  assert.deepEqual(scoped('  | # of men | 6" | "1/2" | n/a | # why', "comment"), ["# why"]);
  assert.deepEqual(scoped('  | # of men | 6" | "1/2" | 3" |', "string"), ['"1/2"']);
  assert.deepEqual(scoped('add rate { | else | 5" | } cite "3"', "keyword.other"), ["cite"]);
});

test("Every line of the bundled files is coloured for what it is", () => {
  const files = ["rules", "stdlib"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".rules"))
      .map((name) => join(root, folder, name)),
  );
  assert.ok(files.length > 10);
  for (const file of files) {
    for (const line of readFileSync(file, "utf8").split("\n")) {
      const parts = partsOf(line);
      const place = `${file}: ${line}`;
      if (/^\s*#/.test(line)) {
        assert.deepEqual(scoped(line, "comment"), [line.trim()], place);
        continue;
      }
      // The files are laid out, so a word in the first column starts a declaration or an amendment.
      if (/^(?!if\b)\w/.test(line)) {
        assert.match(parts[0].scope, /^(storage\.type|keyword\.control)/, place);
        assert.match(parts[parts[1].scope === "storage.type" ? 2 : 1].scope, /^(entity|string|constant)/, place);
      }
      if (/^\s+\|/.test(line)) assert.equal(parts[0].scope, "punctuation.separator.cell", place);
      const cite = /^[^#]*\bcite ("[^"]*")/.exec(line);
      if (cite) assert.ok(scoped(line, "string").includes(cite[1]), place);
    }
  }
});
