import type { Issue } from "../types/issue.js";

/** The schema's refusals and the losses that alignment found, with no fault told twice. */
export function mergeIssues(refusals: readonly Issue[], losses: readonly Issue[]): readonly Issue[] {
  if (losses.length === 0) return refusals;
  const placeOf = ({ path }: Issue): string => JSON.stringify(path);
  // There the schema judged a rounded number, which the model never wrote.
  const rounded = new Set(losses.filter(({ code }) => code === "lossy-number").map(placeOf));
  const kept = refusals.filter((issue) => !rounded.has(placeOf(issue)));
  const told = new Set(kept.map((issue) => issue.code + placeOf(issue)));
  return [
    ...kept,
    ...losses.filter((issue) => issue.code === "more" || !told.has(issue.code + placeOf(issue))),
  ];
}
