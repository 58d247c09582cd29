import { randomUUID } from "node:crypto";
import { appendFileSync, closeSync, openSync, read, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { BrokenInput } from "#tooling";
import { readLines } from "./read-text.js";

const PIECE = 64 * 1024;
const readAt = promisify(read);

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
