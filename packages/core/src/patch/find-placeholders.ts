import { isContainer } from "../read/repair/same-value.js";
import type { Issue, Path } from "../types/issue.js";
import { listIssues } from "../validate/shortlist.js";
import { PLACEHOLDER } from "./operations.js";

const WORDS = PLACEHOLDER.slice(1, -1);
const ECHO = new RegExp(`(?:<|&lt;)\\s*${WORDS}\\s*(?:>|&gt;)|^\\W*${WORDS}\\W*$`, "i");

/** Where a value holds the placeholder that feedback gave it to fill in. */
export function findPlaceholders(value: unknown): Issue[] {
  return listIssues(placesOfEchoes(value, []), ({ path }) => ({
    code: "placeholder",
    path,
    message: "expected a real value, received the placeholder",
    expected: "a real value",
    suggestion: "replace the placeholder with the real value",
  }));
}

function* placesOfEchoes(value: unknown, path: Path): Generator<{ path: Path }> {
  if (typeof value === "string" && ECHO.test(value)) yield { path };
  if (!isContainer(value)) return;
  for (const [key, member] of Object.entries(value)) {
    if (ECHO.test(key)) yield { path };
    yield* placesOfEchoes(member, [...path, Array.isArray(value) ? Number(key) : key]);
  }
}
