import { alignCandidate, type Alignment, isSchemaEcho } from "../align/align-candidate.js";
import type { AnySchema, JsonSchema } from "../shape/json-schema.js";
import { canReach, expectedAt, KINDS, namesKey } from "../shape/search-shape.js";
import { createShape, type Shape } from "../shape/shape.js";
import { toShape } from "../shape/to-shape.js";
import { andThen, type MaybePromise, once } from "../types/maybe-promise.js";
import type { SchemaResult, Target } from "../types/target.js";
import type { Issue } from "../types/verdict.js";
import { createIssue } from "../validate/create-issue.js";
import { refuseLeftovers } from "../validate/leftovers.js";
import type { Judgement, Library } from "../validate/library.js";
import { offerNone } from "../validate/offer-none.js";
import { showValue } from "../validate/phrases.js";
import { withMore } from "../validate/shortlist.js";
import { toIssues } from "../validate/to-issues.js";
import { describeShape } from "./describe-shape.js";
import { droppedKeys, strayKeys } from "./ignored-keys.js";
import { isSchema, libraryOf } from "./libraries/library-of.js";

interface TargetOptions {
  /** The contract's name, which may serve as an envelope key. */
  readonly name?: string;
  /** What the schema takes as input, where its library cannot say. */
  readonly jsonSchema?: object;
  /** Whether a key that the schema would drop is a warning (the default) or an issue. */
  readonly unknownKeys?: "warn" | "reject";
  /** Codes of issues that are only warnings. */
  readonly allow?: ReadonlySet<string>;
}

export interface SchemaTarget<T> extends Target<T> {
  /** For the application's own data: nothing is aligned, and unknown keys go unremarked. */
  validate(value: unknown): MaybePromise<SchemaResult<T>>;
  readonly keys: ReadonlySet<string> | undefined;
  readonly namesKey: (key: string) => boolean;
  /** Whether a value can hold something at these steps. True when that is unknown. */
  canReach(steps: readonly string[]): boolean;
  /** The input's shape, for a provider. Nothing if the schema's library cannot say. */
  toJsonSchema(): JsonSchema | undefined;
  /** The input's shape in the manner of TypeScript, for a first prompt. */
  describe(): string;
}

const UNKNOWN_SHAPE = createShape([], { open: true });

export function createTarget<T>(schema: AnySchema<T>, options: TargetOptions = {}): SchemaTarget<T> {
  checkArguments(schema, options);
  const library = libraryOf(schema);
  const shape = once(() => findShape(library, options.jsonSchema));
  const kinds = once(() =>
    shape().open ? undefined : new Set(shape().forms.map((form) => KINDS[form.kind])),
  );
  const keys = once(() => namedKeys(shape()));

  const isAllowed = ({ code }: Issue): boolean => code === "unclear-escape" && !!options.allow?.has(code);

  function conclude(
    judgement: Judgement,
    { value: aligned, repairs, losses: found }: Alignment,
    dropped: readonly Issue[],
    strays: readonly Issue[] = [],
  ): SchemaResult<T> {
    const losses = found.filter((loss) => !isAllowed(loss));
    const refusedStrays = options.allow?.has("stray-key") ? [] : strays;
    const rejected = options.unknownKeys === "reject" ? onePerPlace(dropped, refusedStrays) : refusedStrays;
    if (!judgement.complaints && losses.length === 0 && rejected.length === 0) {
      return {
        ok: true,
        value: judgement.value as T,
        aligned,
        repairs,
        warnings: onePerPlace(onePerPlace(strays, dropped), found),
      };
    }
    const refusals = judgement.complaints
      ? toIssues(judgement.complaints, { value: aligned, shape: shape() })
      : [];
    return {
      ok: false,
      aligned,
      repairs,
      issues: withMore([...mergeIssues(refusals, losses), ...rejected]),
    };
  }

  return {
    name: options.name,
    get kinds() {
      return kinds();
    },
    get keys() {
      return keys();
    },

    fit(candidate, readNested) {
      if (isSchemaEcho(candidate.value, shape())) {
        return { ok: false, aligned: candidate.value, repairs: [], issues: [schemaEcho()] };
      }
      const alignment = alignCandidate(candidate, shape(), options.name, readNested);
      return andThen(library.judge(alignment.value), (judgement) => {
        // Without an output to look at, such a library may well have kept them.
        const isUnsure = judgement.complaints && library.keepsUnknownKeys;
        const dropped = isUnsure ? [] : droppedKeys(alignment, judgement, shape());
        const strays = alignment.isExact ? [] : strayKeys(alignment.value, shape(), judgement);
        const result = conclude(judgement, alignment, dropped, strays);
        const isClear = candidate.hasNoLeftovers && alignment.value === candidate.value;
        const checked = isClear ? result : refuseLeftovers(result, shape(), options.allow);
        if (checked.ok) return checked;
        return {
          ...checked,
          issues: checked.issues.map((issue) => offerNone(issue, shape(), checked.aligned)),
        };
      });
    },

    validate(value) {
      return andThen(library.judge(value), (judgement) =>
        conclude(judgement, { value, repairs: [], losses: [], unnamed: [] }, []),
      );
    },

    toJsonSchema: () => options.jsonSchema ?? library.toJsonSchema(),
    canReach: (steps) => canReach(shape(), steps),
    namesKey: (key) => namesKey(shape(), key),
    expectedAt: (path) => expectedAt(shape(), path),
    offerNone: (issue, written) => offerNone(issue, shape(), written),

    describe() {
      if (shape() !== UNKNOWN_SHAPE) return describeShape(shape());
      throw new TypeError(
        "The shape of this schema is not known. Give its JSON Schema as the `jsonSchema` option.",
      );
    },
  };
}

function checkArguments(schema: unknown, { jsonSchema, unknownKeys }: TargetOptions): void {
  if (!isSchema(schema)) {
    throw new TypeError(
      `Expected a JSON Schema, or a schema from zod (3.24 or later), valibot, arktype or another Standard Schema library, received ${showValue(schema)}.`,
    );
  }
  if (jsonSchema !== undefined && (typeof jsonSchema !== "object" || jsonSchema === null)) {
    throw new TypeError(`\`jsonSchema\` must be an object, received ${showValue(jsonSchema)}.`);
  }
  if (unknownKeys !== undefined && unknownKeys !== "warn" && unknownKeys !== "reject") {
    throw new TypeError(`\`unknownKeys\` must be "warn" or "reject", received ${showValue(unknownKeys)}.`);
  }
}

function findShape(library: Library, given: JsonSchema | undefined): Shape {
  if (given) return toShape(given);
  try {
    const jsonSchema = library.toJsonSchema();
    return jsonSchema === undefined ? UNKNOWN_SHAPE : toShape(jsonSchema);
  } catch {
    // A schema that cannot be converted still validates.
    return UNKNOWN_SHAPE;
  }
}

/** A record names no keys, and allows any. */
function namedKeys({ objects, forms, open }: Shape): Set<string> | undefined {
  const isRecord = objects.some((form) => form.fields.length === 0 && typeof form.rest === "object");
  if (isRecord || (open && forms.length === 0)) return undefined;
  return new Set(objects.flatMap((form) => [...form.byKey.keys()]));
}

function schemaEcho(): Issue {
  return createIssue([], {
    code: "schema-echo",
    expected: "a value that fits the schema",
    received: "the schema itself",
    suggestion: "write the data that the schema describes, not the schema",
  });
}

const placeOf = ({ path }: Issue): string => JSON.stringify(path);

/** The first issues, and those of the others that are about another place. */
function onePerPlace(first: readonly Issue[], others: readonly Issue[]): readonly Issue[] {
  if (first.length === 0 || others.length === 0) return first.length === 0 ? others : first;
  const told = new Set(first.map(placeOf));
  return withMore([...first, ...others.filter((issue) => !told.has(placeOf(issue)))]);
}

/** The schema's refusals and the losses that alignment found, with nothing told twice. */
function mergeIssues(refusals: readonly Issue[], losses: readonly Issue[]): readonly Issue[] {
  if (losses.length === 0) return refusals;
  // There the schema judged a rounded number or a cast of nothing, which the model never wrote.
  const unwritten = new Set(
    losses.filter(({ code }) => code === "lossy-number" || code === "missing").map(placeOf),
  );
  const kept = refusals.filter((issue) => !unwritten.has(placeOf(issue)));
  const told = new Set(kept.map((issue) => issue.code + placeOf(issue)));
  return [
    ...kept,
    ...losses.filter((issue) => issue.code === "more" || !told.has(issue.code + placeOf(issue))),
  ];
}
