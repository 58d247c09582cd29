import type { Issue, Path } from "../../types/issue.js";
import { matchesAt } from "./look-ahead.js";

/** A LaTeX command or a Windows path whose backslash happens to begin a valid escape. */
const SUSPECT =
  /\\(?:[bf][a-z]|(?:times|theta|text|textbf|tau|tan|neq|nabla|rho|right|rightarrow)\b)|(?<=(?:^|["'\s])[C-Z]:)\\[nrt][a-z]/y;

export function findSuspectEscape(source: string): number | undefined {
  for (let at = source.indexOf("\\"); at >= 0; at = source.indexOf("\\", at + 2)) {
    if (matchesAt(SUSPECT, source, at)) return at;
  }
  return undefined;
}

export function suspectEscapeWarning(text: string, at: number, path: Path): Issue {
  const escape = text.slice(at, at + 2);
  return {
    code: "suspect-escape",
    path,
    message: `${escape} was read as a control character, but looks like part of a path or a formula`,
    suggestion: `write \\${escape} to keep the backslash`,
  };
}
