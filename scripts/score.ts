// Scores the reader on labelled replies: npm run score -- FILE_OR_FOLDER...
import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type Outcome, readCases, type Scored, scoreCase } from "../test/corpus/score-case.js";

/** The share of its recoverable replies that a file must recover. */
const THRESHOLDS: Readonly<Record<string, number>> = {
  "field.jsonl": 0.98,
  "valid-json.jsonl": 1,
  "reports.jsonl": 0.9,
};
const DEFAULT_THRESHOLD = 0.93;

function corpusFiles(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => name.endsWith(".jsonl"));
  return names.sort().map((name) => join(path, name));
}

function show(value: unknown): string {
  const json = JSON.stringify(value);
  return json.length > 100 ? `${json.slice(0, 99)}…` : json;
}

function describe({ outcome, id, raw, verdict }: Scored): string {
  const result = verdict.ok ? show(verdict.value) : `${verdict.failure}: ${verdict.issues[0]?.message}`;
  return `${outcome}: ${id}\n  reply   ${show(raw)}\n  result  ${result}`;
}

const paths = process.argv.slice(2);
const files = (paths.length > 0 ? paths : ["test/corpus"]).flatMap(corpusFiles);
if (files.length === 0) throw new Error(`No .jsonl file in ${paths.join(", ")}.`);

const table: Record<string, Record<string, string | number>> = {};
for (const file of files) {
  const scored = await Promise.all(readCases(file).map(scoreCase));
  if (scored.length === 0) throw new Error(`${file} has no cases.`);
  const having = (outcome: Outcome): Scored[] => scored.filter((entry) => entry.outcome === outcome);
  const [recovered, missed, wrong] = [having("recovered"), having("missed"), having("wrong accept")];
  for (const entry of [...missed, ...wrong]) console.log(describe(entry));

  const recoverable = recovered.length + missed.length + wrong.filter(({ expect }) => expect.ok).length;
  const share = recoverable === 0 ? 1 : recovered.length / recoverable;
  const passes = wrong.length === 0 && share >= (THRESHOLDS[basename(file)] ?? DEFAULT_THRESHOLD);
  if (!passes) process.exitCode = 1;
  table[basename(file)] = {
    recovered:
      recoverable === 0 ? "-" : `${recovered.length} of ${recoverable} (${(share * 100).toFixed(1)}%)`,
    "refused rightly": having("refused rightly").length,
    missed: missed.length,
    "wrong accepts": wrong.length,
    result: passes ? "pass" : "FAIL",
  };
}
console.table(table);
