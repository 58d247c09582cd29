import { expect, it } from "vitest";
import { readCases, scoreCase } from "./score-case.js";

// Model-written and model-labelled replies, after the kinds of failure in public bug reports.
it.each(readCases(new URL("field.jsonl", import.meta.url)))("$id", async (entry) => {
  const { outcome, verdict } = await scoreCase(entry);
  expect(outcome, JSON.stringify(verdict)).toBe(entry.expect.ok ? "recovered" : "refused rightly");
});
