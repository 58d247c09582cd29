import { condenseIssue } from "../../feedback/condense-issues.js";
import { toJson } from "../../json/text.js";
import type { ListProgress, Piece } from "../../types/attempt-record.js";
import type { Issue } from "../../types/verdict.js";
import type { SetAsideItem } from "../visit.js";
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
  /** Present when it is set aside. */
  readonly issues: readonly Issue[] | undefined;
}

/** How a source has been divided, and what each piece has given. */
export class Pieces {
  size: number | undefined;
  all: OpenPiece[];
  readonly fields: OpenPiece | undefined;
  /** How many items are set aside. */
  asideCount: number;
  #lastPart: number;
  /** Those that have still to be asked for, the next one last. */
  #waiting: OpenPiece[] = [];

  constructor(
    readonly source: Source,
    readonly field: ListField,
    private readonly maxParts: number,
    { size, pieces, fields }: Omit<ListProgress, "source">,
  ) {
    this.size = size;
    this.all = pieces.map((piece) => ({ ...piece }));
    this.fields = fields && { ...fields };
    this.asideCount = pieces.reduce((sum, piece) => sum + this.#asideIn(piece).size, 0);
    this.#lastPart = pieces.filter(({ part }) => part !== undefined).length;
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

  get areRead(): boolean {
    return this.#unread().length === 0;
  }

  /** Call it while no piece is being asked for. */
  lineUp(): void {
    this.#waiting = this.#unread().toReversed();
  }

  takeWaiting(count: number): OpenPiece[] {
    return count > 0 ? this.#waiting.splice(-count).toReversed() : [];
  }

  /** Gives the piece its number, when it is first asked for. `since` is the length of the visit's history. */
  begin(piece: OpenPiece, since: number): void {
    piece.part ??= piece === this.fields ? 0 : ++this.#lastPart;
    piece.since ??= since;
  }

  /** The first half keeps the number, and begins again at attempt 1. */
  halve(piece: OpenPiece): void {
    const [start, second] = this.source.halve(piece) as [Piece, Piece];
    const first = { ...start, part: piece.part };
    this.all.splice(this.all.indexOf(piece), 1, first, second);
    this.#waiting.push(second, first);
  }

  /** The first piece whose items have fitted into a reply gives the size for all that follows it. */
  noteFit({ from, to }: OpenPiece): void {
    if (this.size !== undefined) return;
    const done = this.all.filter((piece) => piece.to <= to);
    this.size = to - from;
    let rest = this.source.divide(to, this.size, "estimate");
    // That piece may have been a dense one. A larger size may still fit, and fails no sooner if it does not.
    for (let size = this.size; rest.length > 1 && done.length + rest.length > this.maxParts; )
      rest = this.source.divide(to, (size = Math.ceil(size * 1.1)), "estimate");
    this.all = [...done, ...rest];
    this.lineUp();
  }

  /** Takes the items that these issues lie in out of the list. */
  putAside(piece: OpenPiece, issues: readonly Issue[]): void {
    const before = this.#asideIn(piece).size;
    piece.aside = [...(piece.aside ?? []), ...issues.map((issue) => condenseIssue(issue, (text) => text))];
    this.asideCount += this.#asideIn(piece).size - before;
  }

  /** In the order of the source. Pieces that have given nothing yet leave gaps. */
  rows(): Row[] {
    return this.all.flatMap((piece) => {
      const aside = this.#asideIn(piece);
      const items = JSON.parse(piece.value ?? "[]") as unknown[];
      return items.map((item, inPiece) => ({ item, piece, inPiece, issues: aside.get(inPiece) }));
    });
  }

  get setAside(): SetAsideItem[] {
    return this.rows().flatMap(({ item, issues }, index) =>
      issues
        ? { index, item: toJson(item), issues: issues.map((issue) => this.field.atIndex(issue, index)) }
        : [],
    );
  }

  /** The other fields, with the rows that are not set aside. */
  joined(rows: readonly Row[]): unknown {
    const items = rows.filter(({ issues }) => !issues).map(({ item }) => item);
    return this.field.withItems(JSON.parse(this.fields?.value ?? "{}"), items);
  }

  #unread(): OpenPiece[] {
    return [...this.all, ...(this.fields ? [this.fields] : [])].filter(({ value }) => value === undefined);
  }

  /** The issues of each item that is set aside, by its place in the piece. */
  #asideIn({ aside = [] }: Piece): Map<number | undefined, Issue[]> {
    const byItem = new Map<number | undefined, Issue[]>();
    for (const issue of aside) {
      const index = this.field.indexOf(issue);
      byItem.set(index, [...(byItem.get(index) ?? []), issue]);
    }
    return byItem;
  }
}
