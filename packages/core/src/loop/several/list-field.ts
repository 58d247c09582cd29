import type { CompiledContract } from "../../contract/contract.js";
import { formatPath, isPlainObject, valueAt } from "../../json/paths.js";
import type { SchemaResult } from "../../types/target.js";
import type { Issue } from "../../types/verdict.js";
import { unlistedIn } from "../../validate/shortlist.js";

/** The place of a long list in its value, and the parts of a contract that concern the items and the rest. */
export class ListField {
  constructor(readonly at: readonly string[]) {}

  get name(): string {
    return formatPath(this.at);
  }

  itemsIn(value: unknown): unknown[] | undefined {
    const items = valueAt(value, this.at);
    return Array.isArray(items) ? items : undefined;
  }

  /** The value with these items as its list. */
  withItems(value: unknown, items: readonly unknown[], [key, ...deeper] = this.at): unknown {
    if (key === undefined) return items;
    const holder = isPlainObject(value) ? value : {};
    return { ...holder, [key]: this.withItems(holder[key], items, deeper) };
  }

  /** The index of the item that an issue lies in. */
  indexOf({ path }: Issue): number | undefined {
    const index = path[this.at.length];
    return typeof index === "number" && this.at.every((key, depth) => path[depth] === key)
      ? index
      : undefined;
  }

  atIndex(issue: Issue, index: number): Issue {
    return { ...issue, path: issue.path.with(this.at.length, index) };
  }

  /** Takes a reply by its items alone. Its value is those items as they were written, to be checked again once joined. */
  itemsContract<T>(whole: CompiledContract<T>): CompiledContract<unknown> {
    return narrowed(whole, ({ aligned, repairs, ...result }) => {
      const items = this.itemsIn(aligned);
      // A reply without the list may have its items elsewhere, which would leave a gap.
      if (!items) return { ok: false, aligned, repairs, issues: [this.#noList()] };
      const found = result.ok ? [] : result.issues;
      const issues = found.filter((issue) => this.indexOf(issue) !== undefined || this.#mayLoseItems(issue));
      const kept = { aligned: this.withItems({}, items), repairs };
      if (issues.length === 0) return { ok: true, value: items, warnings: [], ...kept };
      return { ok: false, issues: [...issues, ...found.filter((issue) => unlistedIn(issue) > 0)], ...kept };
    });
  }

  /** Takes a reply by its other fields. A check that may compare them with the items waits until the list is joined. */
  fieldsContract<T>(whole: CompiledContract<T>): CompiledContract<unknown> {
    return narrowed(whole, ({ aligned, repairs, ...result }) => {
      const isOutside = ({ path }: Issue): boolean => !this.at.every((key, depth) => path[depth] === key);
      const issues = (result.ok ? [] : result.issues).filter(
        (issue) => isOutside(issue) && [...LOSSES, ...ABOUT_ONE_FIELD].includes(issue.code),
      );
      const fields = this.withItems(aligned, []);
      if (issues.length === 0) return { ok: true, value: fields, warnings: [], aligned: fields, repairs };
      // Without any items that it has, or the next reply would be held to bring them back.
      return { ok: false, issues, aligned: this.itemsIn(aligned) ? fields : aligned, repairs };
    });
  }

  /** Whether the schema may have fields beside the list. */
  hasOtherFields({ target }: Pick<CompiledContract<unknown>, "target">): boolean {
    return this.at.length > 1 || (this.at.length === 1 && target.keys?.size !== 1);
  }

  /** A key outside the items may be one of theirs, or a second list. Any other loss counts if it is around the list. */
  #mayLoseItems({ code, path }: Issue): boolean {
    const isAround = path.every((step, depth) => step === this.at[depth]);
    return MISPLACED.includes(code) || (isAround && LOSSES.includes(code));
  }

  #noList(): Issue {
    const suggestion = "write the items as a list, and [] if the source has none";
    return {
      code: "missing",
      path: this.at,
      message: "expected a list here",
      expected: "a list",
      suggestion,
    };
  }
}

const MISPLACED = ["stray-key", "conflicting-keys"];
/** Only the reply shows these, so the check of the joined value would not find them again. */
const LOSSES = [...MISPLACED, "lossy-number", "unclear-escape"];
const ABOUT_ONE_FIELD = ["missing", "wrong-type", "schema-echo", "no-known-key"];

/** The contract without its rules, and with another judgement of what its schema has found. */
function narrowed<T>(
  whole: CompiledContract<T>,
  judge: (result: SchemaResult<T>) => SchemaResult<unknown>,
): CompiledContract<unknown> {
  const fit = async (...candidate: Parameters<typeof whole.target.fit>): Promise<SchemaResult<unknown>> => {
    const result = await whole.target.fit(...candidate);
    const judged = judge(result);
    return judged.ok && result.ok ? { ...judged, whole: result } : judged;
  };
  return { ...whole, rules: [], target: Object.create(whole.target, { fit: { value: fit } }) };
}
