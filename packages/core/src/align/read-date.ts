/** A time without a zone names no one moment, and a `Date` would round what is finer than a millisecond. */
const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d{1,3}0{0,6})?)?(?:Z|[+-]\d\d:\d\d))?$/;

export function readDate(text: string): Date | undefined {
  const day = ISO_DATE.exec(text)?.[1];
  if (day === undefined) return undefined;
  const date = new Date(text);
  // `Date` turns 30 February into a day in March.
  return !Number.isNaN(date.getTime()) && new Date(day).toISOString().startsWith(day) ? date : undefined;
}
