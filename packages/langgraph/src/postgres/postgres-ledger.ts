import type { Ledger, LedgerEntry, LedgerHold } from "../action/ledger.js";
import { takeSeat } from "./take-seat.js";

interface Queryable {
  query(text: string, values?: unknown[]): Promise<{ rows: Record<string, unknown>[] }>;
}

interface Client extends Queryable {
  on(event: "error", listener: (error: Error) => void): unknown;
  off(event: "error", listener: (error: Error) => void): unknown;
  release(destroy?: boolean): void;
}

/** As much of `pg`'s Pool as the ledger uses. */
interface Pool extends Queryable {
  readonly options?: { readonly max?: number | undefined };
  connect(): Promise<Client>;
}

// One transaction. The lock is for workers that start together: "if not exists" alone can collide.
const CREATE_TABLES = `
  select pg_advisory_xact_lock(hashtextextended('guarded_node_ledger', 0));
  create table if not exists guarded_node_ledger (
    key text primary key, digest text not null, result text, written_at timestamptz not null default now());
  create table if not exists guarded_node_proposals (
    proposal text primary key, key text not null, written_at timestamptz not null default now());`;
const LOCK_ID = "hashtextextended($1, 'guarded_node_ledger'::regclass::oid::bigint)";

/** A ledger for many processes. A session's advisory lock shows that a worker is alive: it ends with the connection. */
export function postgresLedger(pool: Pool): Ledger {
  if (typeof pool?.connect !== "function") throw new TypeError("postgresLedger takes a Pool from pg.");
  let tables: Promise<void> | undefined;
  const ready = (): Promise<void> =>
    (tables ??= createTables(pool).catch((error: unknown) => {
      tables = undefined;
      throw error;
    }));

  return {
    async bind(proposal, key) {
      await ready();
      const { rows } = await pool.query(
        `insert into guarded_node_proposals as held (proposal, key) values ($1, $2)
         on conflict (proposal) do update set key = held.key returning key`,
        [proposal, key],
      );
      return rows[0]?.key as string;
    },
    async read(key) {
      await ready();
      return readEntry(pool, key);
    },
    async hold(key) {
      await ready();
      return holdKey(pool, key);
    },
  };
}

async function createTables(pool: Pool): Promise<void> {
  // Asked first, so that a role that may not create tables can use existing ones.
  const { rows } = await pool.query("select to_regclass('guarded_node_proposals') as found");
  if (!rows[0]?.found) await pool.query(CREATE_TABLES);
}

async function readEntry(from: Queryable, key: string): Promise<LedgerEntry | undefined> {
  const {
    rows: [row],
  } = await from.query("select digest, result from guarded_node_ledger where key = $1", [key]);
  return row && { digest: row.digest as string, result: (row.result as string | null) ?? undefined };
}

function writeEntry(to: Queryable, key: string, entry: LedgerEntry | undefined): Promise<unknown> {
  if (!entry) return to.query("delete from guarded_node_ledger where key = $1", [key]);
  return to.query(
    `insert into guarded_node_ledger (key, digest, result) values ($1, $2, $3)
     on conflict (key) do update set digest = $2, result = $3, written_at = now()`,
    [key, entry.digest, entry.result ?? null],
  );
}

async function holdKey(pool: Pool, key: string): Promise<LedgerHold | undefined> {
  const leave = await takeSeat(pool, (pool.options?.max ?? 10) - 1);
  const client = await pool.connect().catch((error: unknown) => {
    leave();
    throw error;
  });
  const lost = new AbortController();
  const onError = (error: Error): void => lost.abort(error);
  client.on("error", onError);
  // A connection in doubt is closed, which frees its lock. It keeps the listener, for errors yet to come.
  const giveBack = (isSound: boolean): void => {
    if (isSound) client.off("error", onError);
    client.release(!isSound);
    leave();
  };

  try {
    const { rows } = await client.query(`select pg_try_advisory_lock(${LOCK_ID}) as held`, [key]);
    if (!rows[0]?.held) {
      giveBack(true);
      return undefined;
    }
    return {
      signal: lost.signal,
      entry: await readEntry(client, key),
      // On the lock's own connection, so that a worker that has lost the key cannot write.
      write: (entry) => writeEntry(client, key, entry).then(() => {}),
      release: () =>
        client.query(`select pg_advisory_unlock(${LOCK_ID})`, [key]).then(
          () => giveBack(true),
          () => giveBack(false),
        ),
    };
  } catch (error) {
    giveBack(false);
    throw error;
  }
}
