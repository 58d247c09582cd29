import { type Pool, query } from "./query.js";
import { HAS_NO_SESSION_LOCK } from "./tables.js";

/** A worker's claim on a key, which it renews until it ends it. */
interface Lease {
  readonly holder: string;
  /** Aborts before the lease can have run out. */
  readonly signal: AbortSignal;
  /** Aborts the signal if that is due. After a stall, a query's answer may be handled before the timer. */
  readonly checkClock: () => void;
  readonly end: () => Promise<void>;
}

const ENDS_AT = "clock_timestamp() + $3 * interval '1 millisecond'";
const CLAIM = `
  insert into guarded_node_leases as held (key, holder, ends_at, has_written)
  select $1::text, $2::text, ${ENDS_AT}, false where ${HAS_NO_SESSION_LOCK}
  on conflict (key) do update set holder = $2, ends_at = ${ENDS_AT}, has_written = false
    where held.ends_at <= clock_timestamp() or held.holder = $2
  returning 1`;
const RENEW = `update guarded_node_leases set ends_at = ${ENDS_AT} where key = $1 and holder = $2 returning 1`;
const END = "delete from guarded_node_leases where key = $1 and holder = $2";

/** Shares of a lease: three tries at renewing it, and then time for the effect to stop. */
const RENEW_EVERY = 0.2;
const ABORT_AT = 0.8;

/** Nothing while another worker's lease lasts. */
export async function takeLease(pool: Pool, key: string, leaseMs: number): Promise<Lease | undefined> {
  const holder = crypto.randomUUID();
  const values = [key, holder, leaseMs];
  const claimedAt = performance.now();
  if (!(await query(pool, CLAIM, values))) return undefined;

  const lost = new AbortController();
  const lose = (): void => lost.abort(new Error("The ledger could not renew its lease on the key."));
  let deadline: ReturnType<typeof setTimeout> | undefined;
  let countedFrom = claimedAt;
  let hasEnded = false;
  // From when the statement was sent, which is no later than when the database began to count.
  function countFrom(sentAt: number): void {
    countedFrom = Math.max(countedFrom, sentAt);
    clearTimeout(deadline);
    deadline = setTimeout(lose, Math.max(0, countedFrom + ABORT_AT * leaseMs - performance.now())).unref();
  }
  async function renew(): Promise<void> {
    const sentAt = performance.now();
    const row = await query(pool, RENEW, values, RENEW_EVERY * leaseMs);
    if (hasEnded) return;
    if (row) return countFrom(sentAt);
    clearInterval(renewals);
    lose();
  }
  countFrom(claimedAt);
  // On a timer, since one renewal may hang. It goes on after an abort, which an effect may ignore.
  const renewals = setInterval(() => void renew().catch(() => {}), RENEW_EVERY * leaseMs).unref();

  return {
    holder,
    signal: lost.signal,
    checkClock() {
      if (performance.now() >= countedFrom + ABORT_AT * leaseMs) lose();
    },
    async end() {
      hasEnded = true;
      clearInterval(renewals);
      clearTimeout(deadline);
      // A lease that cannot be removed runs out.
      await query(pool, END, [key, holder]).catch(() => {});
    },
  };
}
