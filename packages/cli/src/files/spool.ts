import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, closeSync, openSync, read, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { BrokenInput } from "#tooling";
import { readLines } from "./read-text.js";

const PIECE = 64 * 1024;
const readAt = promisify(read);
/** In characters of JSON. */
const MAX_HELD = 2_000_000;
const PARTS = 32;

/** A list of JSON values that moves to a temporary file once it is long. */
export class Spool<T extends object> {
  #unwritten = "";
  #descriptor: number | undefined;

  push(value: T): void {
    this.#unwritten += `${JSON.stringify(value)}\n`;
    if (this.#unwritten.length < PIECE) return;
    try {
      this.#descriptor ??= openNameless();
      appendFileSync(this.#descriptor, this.#unwritten);
    } catch (error) {
      throw new BrokenInput(
        `a temporary file: ${(error as Error).message}. Set TMPDIR to a folder with room.`,
      );
    }
    this.#unwritten = "";
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<T> {
    for await (const { text } of readLines({ name: "a temporary file", bytes: this.#bytes() }))
      yield JSON.parse(text) as T;
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
    this.#unwritten = "";
  }

  async *#bytes(): AsyncGenerator<Buffer> {
    for (let position = 0; this.#descriptor !== undefined; ) {
      const { buffer, bytesRead } = await readAt(this.#descriptor, Buffer.alloc(PIECE), 0, PIECE, position);
      if (bytesRead === 0) break;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
    yield Buffer.from(this.#unwritten);
  }
}

/** Its name is removed at once, so that not even a killed process leaves replies behind. */
function openNameless(): number {
  const path = join(tmpdir(), `guarded-node-${randomUUID()}`);
  const descriptor = openSync(path, "ax+", 0o600);
  unlinkSync(path);
  return descriptor;
}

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
