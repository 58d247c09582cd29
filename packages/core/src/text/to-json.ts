/** A value as JSON, for the record. Never throws: the application's values may hold bigints and cycles. */
export function toJson(value: unknown): string {
  try {
    return (
      JSON.stringify(value, (_, item: unknown) => (typeof item === "bigint" ? String(item) : item)) ?? ""
    );
  } catch {
    return "";
  }
}
