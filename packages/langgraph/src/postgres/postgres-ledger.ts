import { clip, expectKnownOptions } from "#engine";
import type { Ledger, LedgerEntry, LedgerHold } from "../action/ledger.js";
import { takeLease } from "./lease.js";
import { codeOf, type Pool, query } from "./query.js";
import { HAS_NO_SESSION_LOCK, setUpTables } from "./tables.js";

interface PostgresLedgerOptions {
  /**
   * How long a worker's claim on a key lasts unless it is renewed, and so how long a dead worker blocks the
   * key. In milliseconds; default 30,000.
   */
  readonly leaseMs?: number;
}

const MIN_LEASE_MS = 100;
const MAX_LEASE_MS = 86_400_000;
const TOO_LARGE_TO_INDEX = "54000";

const BIND = `
  insert into guarded_node_proposals as held (proposal, key) values ($1, $2)
  on conflict (proposal) do update set key = held.key returning key`;
const IS_ABANDONED = `
  select from guarded_node_ledger where key = $1 and result is null and ${HAS_NO_SESSION_LOCK}
  and not exists (select from guarded_node_leases where key = $1 and has_written and ends_at > clock_timestamp())`;
// The update locks the lease's row, so that no one takes the key over in the middle of the statement.
const WHILE_LEASED = `
  with lease as (
    update guarded_node_leases set has_written = true
    where key = $1 and holder = $2 and ends_at > clock_timestamp() returning key)`;
const BEGIN = `${WHILE_LEASED}
  insert into guarded_node_ledger as held (key, digest, action) select key, $3::text, $4::text from lease
  on conflict (key) do update set digest = $3, action = $4, written_at = now() where held.result is null
  returning 1`;
// Only the entry that the holder has seen: a late worker may have recorded its result since.
const REMOVE = `${WHILE_LEASED},
  removed as (delete from guarded_node_ledger where key in (select key from lease) and result is not distinct from $3)
  select from lease`;
// It needs no lease: that an effect has finished is true however late it is told.
const FINISH = `
  insert into guarded_node_ledger as held (key, digest, action, result) values ($1, $2, $3, $4)
  on conflict (key) do update set action = $3, result = $4, written_at = now()
    where held.digest = $2 and coalesce(held.result, $4) = $4
  returning 1`;

/**
 * Keeps an `actionNode`'s record of effects in PostgreSQL, so that it outlasts a restart and serves many
 * processes. It creates its tables on first use. Each step is one statement, so it works through a pooler and
 * holds no connection.
 *
 * @example
 * const ledger = postgresLedger(new pg.Pool({ connectionString: process.env.DATABASE_URL }));
 */
export function postgresLedger(pool: Pool, options: PostgresLedgerOptions = {}): Ledger {
  if (typeof pool?.query !== "function" || typeof pool.on !== "function")
    throw new TypeError("postgresLedger takes a Pool from pg.");
  expectKnownOptions("postgresLedger", options, ["leaseMs"]);
  const { leaseMs = 30_000 } = options;
  if (!Number.isInteger(leaseMs) || leaseMs < MIN_LEASE_MS || leaseMs > MAX_LEASE_MS)
    throw new TypeError(`leaseMs must be a whole number from ${MIN_LEASE_MS} to ${MAX_LEASE_MS}.`);
  // The pool replaces an idle connection that the server has closed. Unheard, its error would end the process.
  if (pool.listenerCount("error") === 0) pool.on("error", () => {});

  let tables: Promise<void> | undefined;
  async function readyFor(key: string): Promise<void> {
    if (key.includes("\0") || /\p{Surrogate}/u.test(key))
      throw badKey(key, "holds a NUL or half of a surrogate pair");
    await (tables ??= setUpTables(pool).catch((error: unknown) => {
      tables = undefined;
      throw error;
    }));
  }

  return {
    async bind(proposal, key) {
      await readyFor(key);
      return (await query(pool, BIND, [proposal, key]))?.key as string;
    },
    async read(key) {
      await readyFor(key);
      return readEntry(pool, key);
    },
    async hold(key) {
      await readyFor(key);
      return holdKey(pool, key, leaseMs);
    },
    async isAbandoned(key) {
      await readyFor(key);
      return (await query(pool, IS_ABANDONED, [key])) !== undefined;
    },
  };
}

function badKey(key: string, fault: string): TypeError {
  return new TypeError(
    `The idempotencyKey ${JSON.stringify(clip(key, 60))} ${fault}, so PostgreSQL cannot store it. Use a hash of such keys, and leave other keys as they are.`,
  );
}

async function readEntry(pool: Pool, key: string): Promise<LedgerEntry | undefined> {
  const row = await query(pool, "select digest, action, result from guarded_node_ledger where key = $1", [
    key,
  ]);
  return (
    row && {
      digest: row.digest as string,
      action: (row.action as string | null) || undefined,
      result: (row.result as string | null) ?? undefined,
    }
  );
}

async function holdKey(pool: Pool, key: string, leaseMs: number): Promise<LedgerHold | undefined> {
  const lease = await takeLease(pool, key, leaseMs).catch((error: unknown) => {
    throw codeOf(error) === TOO_LARGE_TO_INDEX ? badKey(key, "is too long (over 2,600 bytes)") : error;
  });
  if (!lease) return undefined;
  const { holder, signal, checkClock, end } = lease;
  let seen = await readEntry(pool, key).catch(async (error: unknown) => {
    await end();
    throw error;
  });

  function store(entry: LedgerEntry | undefined): Promise<unknown> {
    if (!entry) return query(pool, REMOVE, [key, holder, seen?.result ?? null]);
    // Never null, which is how the table's trigger knows a worker of version 0.1.0.
    const { digest, action = "", result } = entry;
    return result === undefined
      ? query(pool, BEGIN, [key, holder, digest, action])
      : query(pool, FINISH, [key, digest, action, result], leaseMs);
  }

  return {
    entry: seen,
    signal,
    async write(entry) {
      if (!(await store(entry)))
        throw new Error("This worker has lost the key to another, or its lease has ended.");
      seen = entry;
      checkClock();
    },
    release: end,
  };
}
