import { listIssues } from "../validate/shortlist.js";
import { showValue } from "../validate/show-value.js";
import type { Rule } from "./rule.js";
import { onFields, select } from "./select.js";

/** By the conventions of POSIX, Windows and URLs alike, since we cannot know where a path will be used. */
const FAULTS: readonly (readonly [RegExp, string])[] = [
  [/^\s*$/, "is empty"],
  [/[\p{Cc}\p{Cf}]/u, "holds a control character"],
  [/^\s*([/\\~$%]|[a-z][a-z\d+.-]*:)/i, "does not start inside the folder"],
  [/(^|[/\\]) *\.\.[. ]*($|[/\\])/, 'climbs out with ".."'],
  [/%(2e|2f|5c|25|00)/i, "holds an encoded dot or separator"],
  [/[*?[\]{}]/, "holds a wildcard"],
];

/** Every value at a field is a relative path, with no traversal and no wildcard. It does not look at any disk. */
export function relativePaths(paths: string): Rule<unknown> {
  return onFields([paths], (value) => {
    const unsafe = select(value, paths).flatMap(({ path, value: file }) => {
      const fault =
        typeof file === "string"
          ? FAULTS.find(([pattern]) => pattern.test(file.normalize("NFKC")))?.[1]
          : "is not text";
      return fault ? { path, file, fault } : [];
    });
    return listIssues(unsafe, ({ path, file, fault }) => {
      const expected = "a relative path";
      const message = `expected ${expected}, received ${showValue(file)}, which ${fault}`;
      const suggestion = 'name one file or folder in full, such as "src/app.ts"';
      return { code: "unsafe-path", path, message, expected, received: showValue(file), suggestion };
    });
  });
}
