/** As much of `pg`'s Pool as the ledger uses. */
export interface Pool {
  /** Runs one statement on any free connection. */
  query(
    text: string,
    values?: unknown[],
  ): Promise<{
    /** What the statement returned, by column name. */
    rows: Row[];
  }>;
  /** Lets the ledger listen for a dropped connection, whose error would otherwise end the process. */
  on(event: "error", listener: (error: Error) => void): unknown;
  /** Tells the ledger whether you listen for errors already, in which case it adds no listener. */
  listenerCount(event: "error"): number;
}

type Row = Record<string, unknown>;

/** SQLSTATEs outside the classes of a lost connection, a conflict, a full server and a shutdown. */
const LASTING = /^(?!08|40|53|57)(\d\w|P0|XX)\w{3}$/;

export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code);
}

/** Runs a statement that is safe to repeat, and repeats it after a passing fault for up to `patienceMs`. */
export async function query(
  pool: Pool,
  text: string,
  values: unknown[],
  patienceMs = 1000,
): Promise<Row | undefined> {
  const giveUpAt = performance.now() + patienceMs;
  for (let pause = 10; ; pause = Math.min(2 * pause, 1000)) {
    try {
      return (await pool.query(text, values)).rows[0];
    } catch (error) {
      if (LASTING.test(codeOf(error)) || performance.now() + pause > giveUpAt) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}
