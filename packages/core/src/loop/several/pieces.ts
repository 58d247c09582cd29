import type { AttemptRecord, ListProgress, Piece } from "../../types/attempt-record.js";
import type { Issue } from "../../types/verdict.js";
import type { Source } from "./divide-source.js";
import type { ListField } from "./list-field.js";

/** A piece while its step runs. It is stored as it stands. */
export type OpenPiece = { -readonly [Key in keyof Piece]: Piece[Key] };

/** One item of the joined list. */
export interface Row {
  readonly item: unknown;
  readonly piece: OpenPiece;
  /** Its place among its piece's items. */
  readonly inPiece: number;
  /** Its place among all items. */
  readonly inList: number;
  /** Present when it is set aside. */
  readonly issues: readonly Issue[] | undefined;
}

/** How a source has been divided, and what each piece has given. */
export class Pieces {
  size: number | undefined;
  all: OpenPiece[];
  fields: OpenPiece | undefined;

  constructor(
    private readonly source: Source,
    private readonly maxParts: number,
    { size, pieces, fields }: Omit<ListProgress, "source">,
  ) {
    this.size = size;
    this.all = pieces.map((piece) => ({ ...piece }));
    this.fields = fields && { ...fields };
  }

  get progress(): ListProgress {
    const { source, size, all: pieces, fields } = this;
    return {
      source: source.fingerprint,
      pieces,
      ...(size !== undefined && { size }),
      ...(fields && { fields }),
    };
  }

  /** Those that have still to be asked for, in order. */
  get waiting(): OpenPiece[] {
    return [...this.all, ...(this.fields ? [this.fields] : [])].filter(({ value }) => value === undefined);
  }

  get areTooMany(): boolean {
    return this.all.length > this.maxParts;
  }

  /** Gives the piece its number, when it is first asked for. `since` is the length of the visit's history. */
  begin(piece: OpenPiece, since: number): void {
    piece.part ??= piece === this.fields ? 0 : this.all.filter(({ part }) => part !== undefined).length + 1;
    piece.since ??= since;
  }

  /** The first half keeps the number, and begins again at attempt 1. */
  halve(piece: OpenPiece): void {
    const [first, second] = this.source.halve(piece) as [Piece, Piece];
    this.all.splice(this.all.indexOf(piece), 1, { ...first, part: piece.part }, second);
  }

  /** The first piece whose items have fitted into a reply gives the size for all that follows it. */
  noteFit({ from, to }: OpenPiece): void {
    if (this.size !== undefined) return;
    const done = this.all.filter((piece) => piece.to <= to);
    this.size = to - from;
    let rest = this.source.divide(to, this.size);
    // That piece may have been a dense one. A larger size may still fit, and fails no sooner if it does not.
    for (let size = this.size; rest.length > 1 && done.length + rest.length > this.maxParts; )
      rest = this.source.divide(to, (size = Math.ceil(size * 1.1)));
    this.all = [...done, ...rest];
  }

  /** In the order of the source. Pieces that have given nothing yet leave gaps. */
  rows(field: ListField): Row[] {
    const rows: Row[] = [];
    for (const piece of this.all) {
      for (const [inPiece, item] of (JSON.parse(piece.value ?? "[]") as unknown[]).entries()) {
        const issues = piece.aside?.filter((issue) => field.indexOf(issue) === inPiece);
        rows.push({ item, piece, inPiece, inList: rows.length, issues: issues?.length ? issues : undefined });
      }
    }
    return rows;
  }

  countAside(field: ListField): number {
    return this.all.reduce(
      (sum, { aside = [] }) => sum + new Set(aside.map((issue) => field.indexOf(issue))).size,
      0,
    );
  }
}

/** A piece's own attempts. A reply that was rejected again on joining counts once. */
export function attemptsOf({ part, since = 0 }: Piece, all: readonly AttemptRecord[]): AttemptRecord[] {
  const own = all.slice(since).filter((record) => record.part === part);
  return [...new Map(own.map((record) => [record.number, record])).values()];
}
