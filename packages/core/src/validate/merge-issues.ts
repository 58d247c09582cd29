import type { Issue } from "../types/verdict.js";
import { withMore } from "./shortlist.js";

const placeOf = ({ path }: Issue): string => JSON.stringify(path);

/** The first issues, and those of the others that are about another place. */
export function onePerPlace(first: readonly Issue[], others: readonly Issue[]): readonly Issue[] {
  if (first.length === 0 || others.length === 0) return first.length === 0 ? others : first;
  const told = new Set(first.map(placeOf));
  return withMore([...first, ...others.filter((issue) => !told.has(placeOf(issue)))]);
}

/** The schema's refusals and the losses that alignment found, with no fault told twice. */
export function mergeIssues(refusals: readonly Issue[], losses: readonly Issue[]): readonly Issue[] {
  if (losses.length === 0) return refusals;
  // There the schema judged a rounded number or a cast of nothing, which the model never wrote.
  const unwritten = new Set(
    losses.filter(({ code }) => code === "lossy-number" || code === "missing").map(placeOf),
  );
  const kept = refusals.filter((issue) => !unwritten.has(placeOf(issue)));
  const told = new Set(kept.map((issue) => issue.code + placeOf(issue)));
  return [
    ...kept,
    ...losses.filter((issue) => issue.code === "more" || !told.has(issue.code + placeOf(issue))),
  ];
}
