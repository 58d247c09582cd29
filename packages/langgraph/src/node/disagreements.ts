import type { Issue } from "#core";
import { clip, isPlainObject, type Path, type SchemaResult, toJson } from "#engine";

/**
 * Where the accepted value is not the one that the function held when it chose a route or returned a tool call.
 * With `"false"` it took the route for true, so aligning that to `false` would mend only half of what is handed on.
 */
export function disagreements(
  held: unknown,
  { aligned, value, repairs }: SchemaResult<unknown> & { ok: true },
  format: "json" | "text",
  keepsEveryKey: boolean,
): Issue[] {
  if (typeof held === "string" || isOpaque(held)) {
    // Of a text or a message, what the function read is not known. It can only have read what is there.
    const isBareWord =
      format === "json" && typeof held === "string" && typeof aligned === "string" && held !== aligned;
    return isBareWord
      ? [asAccepted([], aligned)]
      : repairs.map(({ path = [] }) => asAccepted(path, at(aligned, path)));
  }
  const compare = (was: unknown, given: unknown, is: unknown, path: Path): Issue[] => {
    const isSameKind = isPlainObject(is)
      ? isPlainObject(was)
      : Array.isArray(is) && Array.isArray(was) && was.length === is.length;
    if (isSameKind) {
      const keys = new Set([
        ...Object.keys(is as object),
        ...(keepsEveryKey ? Object.keys(was as object) : []),
      ]);
      return [...keys].flatMap((key) =>
        compare(at(was, [key]), at(given, [key]), at(is, [key]), [
          ...path,
          Array.isArray(is) ? Number(key) : key,
        ]),
      );
    }
    // A model cannot write a date, or whatever else of another kind the schema makes of what it wrote.
    const isConverted =
      isOpaque(is) ||
      (was === given && typeof was !== typeof is && (was ?? null) !== null && is !== undefined);
    return Object.is(was ?? null, is ?? null) || isConverted ? [] : [asAccepted(path, is)];
  };
  return compare(held, aligned, value, []);
}

function asAccepted(path: Path, value: unknown): Issue {
  return {
    code: "not-as-accepted",
    path,
    message: "the node acts on this as it is written, so it cannot be mended afterwards",
    suggestion: value === undefined ? "leave it out" : `write exactly ${clip(toJson(value), 200)}`,
  };
}

function isOpaque(value: unknown): boolean {
  return (
    typeof value === "bigint" ||
    (typeof value === "object" && value !== null && !Array.isArray(value) && !isPlainObject(value))
  );
}

function at(value: unknown, path: Path): unknown {
  return path.reduce((item, step) => (item as Record<string, unknown> | null | undefined)?.[step], value);
}
