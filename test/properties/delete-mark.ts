import { isDeepStrictEqual } from "node:util";
import { parseJson } from "../../packages/core/src/read/parse-json.js";

export interface Deletion {
  readonly text: string;
  readonly result: "original" | "refused" | "valid JSON" | "other value";
}

/** Deletes, in turn, each quote, bracket, colon and comma that gives `json` its structure, and reads what is left. */
export function deleteEachMark(json: string): Deletion[] {
  const places = [...json.matchAll(/"(?:[^"\\]|\\.)*"|[{}[\]:,]/g)].flatMap(({ 0: token, index }) =>
    token.length === 1 ? [index] : [index, index + token.length - 1],
  );
  return places.map((place) => {
    const text = json.slice(0, place) + json.slice(place + 1);
    const verdict = parseJson(text);
    if (!verdict.ok) return { text, result: "refused" };
    if (isDeepStrictEqual(verdict.value, JSON.parse(json))) return { text, result: "original" };
    // `[1,2]` less its comma is `[12]`, which no reader could doubt.
    return { text, result: verdict.repairs.length === 0 ? "valid JSON" : "other value" };
  });
}
