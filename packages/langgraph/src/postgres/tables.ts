import { codeOf, type Pool, query } from "./query.js";

/**
 * Version 0.1.0 holds a session's advisory lock on a key, and knows no leases. This is false while such a
 * worker has the key in $1. It is shared, so that our own statements do not exclude each other.
 */
export const HAS_NO_SESSION_LOCK =
  "pg_try_advisory_xact_lock_shared(hashtextextended($1, 'guarded_node_ledger'::regclass::oid::bigint))";

// One statement, so that it is all or nothing, through a pooler or pasted into psql.
const SET_UP = `do $setup$
declare
  worker text;
begin
  -- For workers that start together: "if not exists" alone can collide.
  perform pg_advisory_xact_lock(hashtextextended('guarded_node_ledger', 0));
  -- Beside the tables that exist: empty ones earlier on the path would hide them.
  perform set_config('search_path', relnamespace::regnamespace::text, true)
    from pg_class where oid = to_regclass('guarded_node_ledger');
  -- Other workers queue behind an "alter table" that waits.
  perform set_config('lock_timeout', '5s', true);

  create table if not exists guarded_node_ledger (
    key text primary key, digest text not null, result text, written_at timestamptz not null default now());
  create table if not exists guarded_node_proposals (
    proposal text primary key, key text not null, written_at timestamptz not null default now());
  create table if not exists guarded_node_leases (
    key text primary key, holder text not null, ends_at timestamptz not null, has_written boolean not null);
  alter table guarded_node_ledger add column if not exists action text;

  for worker in
    select distinct case grantee when 0 then 'public' else grantee::regrole::text end
    from pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
    where oid = 'guarded_node_ledger'::regclass and privilege_type = 'INSERT'
  loop
    execute 'grant select, insert, update, delete on guarded_node_leases to ' || worker;
  end loop;

  -- Version 0.1.0 names no action when it writes, and holds the key's advisory lock when it deletes.
  create or replace function guarded_node_fence() returns trigger language plpgsql
  set search_path from current as $fence$
  declare
    wanted text;
  begin
    if tg_op = 'INSERT' then
      wanted := new.key;
    elsif exists (
      select from pg_locks where locktype = 'advisory' and pid = pg_backend_pid()
        and (classid::bigint << 32) | objid::bigint = hashtextextended(old.key, tg_relid::bigint)
    ) then
      wanted := old.key;
    else
      return old;
    end if;
    if exists (select from guarded_node_leases where key = wanted and ends_at > clock_timestamp())
      or exists (select from guarded_node_ledger where key = wanted and action is not null) then
      raise exception 'A newer guarded-node has the key %, and its effect may have run. Repeat the request, with the same key, on an upgraded worker.', wanted;
    end if;
    if tg_op = 'INSERT' then return new; end if;
    return old;
  end $fence$;
  drop trigger if exists guarded_node_fence_insert on guarded_node_ledger;
  create trigger guarded_node_fence_insert before insert on guarded_node_ledger
    for each row when (new.action is null) execute function guarded_node_fence();
  drop trigger if exists guarded_node_fence_delete on guarded_node_ledger;
  create trigger guarded_node_fence_delete before delete on guarded_node_ledger
    for each row execute function guarded_node_fence();
end $setup$;`;

const NOT_ALLOWED = ["42501", "3F000"];

/** Creates the tables, or brings them up to date. */
export async function setUpTables(pool: Pool): Promise<void> {
  // Asked first, so that a role that may not create tables can use existing ones.
  const found = await query(
    pool,
    `select quote_ident(current_user) as role,
       to_regclass('guarded_node_leases') is not null and to_regclass('guarded_node_proposals') is not null
       and exists (select from pg_attribute where attrelid = to_regclass('guarded_node_ledger') and attname = 'action')
       as ready`,
    [],
  );
  if (found?.ready) return;
  await query(pool, SET_UP, []).catch((cause: unknown) => {
    if (!NOT_ALLOWED.includes(codeOf(cause))) throw cause;
    const role = found?.role as string;
    throw new Error(
      [
        `postgresLedger needs its tables created or upgraded, and the role ${role} may not do it (${(cause as Error).message}). Run this as their owner, with the same search_path:`,
        SET_UP,
        `grant select, insert, update, delete on guarded_node_ledger, guarded_node_proposals, guarded_node_leases to ${role};`,
      ].join("\n\n"),
      { cause },
    );
  });
}
