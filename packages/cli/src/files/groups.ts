import { createHash } from "node:crypto";
import { Spool } from "./spool.js";

/** In characters of JSON. */
const MAX_HELD = 2_000_000;
const PARTS = 32;

/** Merges the JSON values that share a key. When they are many, it deals them out by key to temporary files, and merges each file in turn. */
export class Groups<T> {
  readonly #merge: (earlier: T, later: T) => T;
  readonly #depth: number;
  readonly #held = new Map<string, T>();
  #size = 0;
  #parts: Spool<[string, T]>[] | undefined;

  constructor(merge: (earlier: T, later: T) => T, depth = 0) {
    this.#merge = merge;
    this.#depth = depth;
  }

  add(key: string, value: T): void {
    const earlier = this.#held.get(key);
    this.#held.set(key, earlier === undefined ? value : this.#merge(earlier, value));
    this.#size += key.length + JSON.stringify(value).length;
    if (this.#size > MAX_HELD && this.#held.size > 1) this.#dealOut();
  }

  /** One value for each key, in no particular order. It can be read once. */
  async *merged(): AsyncGenerator<T> {
    if (!this.#parts) return yield* this.#held.values();
    this.#dealOut();
    for (const part of this.#parts) {
      const groups = new Groups(this.#merge, this.#depth + 1);
      try {
        for await (const [key, value] of part) groups.add(key, value);
        part.close();
        yield* groups.merged();
      } finally {
        groups.close();
      }
    }
  }

  close(): void {
    for (const part of this.#parts ?? []) part.close();
  }

  #dealOut(): void {
    this.#parts ??= Array.from({ length: PARTS }, () => new Spool());
    for (const entry of this.#held) {
      const hash = createHash("sha256").update(entry[0]).digest();
      this.#parts[hash.readUInt8(this.#depth) % PARTS]?.push(entry);
    }
    this.#held.clear();
    this.#size = 0;
  }
}
