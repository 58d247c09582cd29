import { createHash } from "node:crypto";
import { parseJson } from "#core";
import { isWholeReply, printable } from "#engine";
import { BrokenInput, type RecordedAttempt } from "#tooling";
import { readRecording } from "../files/read-recording.js";
import { sourceOf } from "../files/read-text.js";
import type { Io } from "../io.js";
import type { Project } from "../project.js";
import { type NewCase, readingOf, type ReadingOptions } from "./read-case.js";

/** Failures that the client reported, and that the text alone does not show. */
const NOT_IN_THE_TEXT = [
  "client-parse-error",
  "broken-off",
  "several-tool-calls",
  "unknown-tool",
  "fewer-items",
  "no-value",
  "not-in-contract",
  "not-as-accepted",
];

/** The failed attempts of a recording, as cases. Those that cannot be replayed are left out, and said. */
export async function* recordedFailures(
  file: string | undefined,
  options: ReadingOptions & { readonly node?: string },
  { config }: Project,
  io: Io,
): AsyncGenerator<NewCase> {
  const given = await readingOf(options, io);
  const nodes = new Set<string>();
  for await (const { attempt, location } of readRecording(sourceOf(file, io), io)) {
    const { node, reply, failure, part, listAt } = attempt;
    nodes.add(node);
    if (!failure || (options.node ?? node) !== node) continue;
    const reason = whyNotReplayable(attempt);
    if (reason) {
      io.stderr.write(`${printable(location)}: skipped: ${reason}\n`);
      continue;
    }
    const named =
      given.contract ??
      [attempt.contract, node].find(
        (name) => name !== undefined && Object.hasOwn(config.contracts ?? {}, name),
      );
    if (named === undefined && given.schema === undefined) {
      throw new BrokenInput(
        `${location}: the config has no contract named "${attempt.contract ?? node}". Add it, or give --contract or --schema, with --node for one node's failures.`,
      );
    }
    const found: NewCase = {
      id: idOf(attempt),
      ...given,
      contract: given.schema === undefined ? named : undefined,
      context: given.context ?? attempt.context,
      finish: given.finish ?? attempt.finish,
      ...(part !== undefined && {
        listPart: { at: listAt || undefined, holds: part === 0 ? "fields" : "items" },
      }),
      raw: reply,
    };
    // A placeholder can break the syntax, and the case would then fail for that alone.
    const isSpoilt = attempt.redacted && !parseJson(reply).ok && (failure === "schema" || failure === "rule");
    if (isSpoilt)
      io.stderr.write(`${printable(location)}: skipped: redaction has made the reply unreadable\n`);
    else if (attempt.redacted)
      io.stderr.write(`${printable(location)}: the reply is redacted, and so is its case\n`);
    if (!isSpoilt) yield found;
  }
  if (options.node !== undefined && !nodes.has(options.node))
    throw new BrokenInput(`--node ${options.node}: the recording has only ${[...nodes].join(", ")}`);
}

function idOf({ node, visit, sample, part, number, reply }: RecordedAttempt): string {
  const start = `${node}-${visit.slice(0, 8)}`;
  if (sample === undefined && part === undefined) return `${start}-${number}`;
  // A piece that is halved, and a sample that is asked again on a resume, count from 1 again.
  const digest = createHash("sha256").update(reply).digest("hex").slice(0, 6);
  return `${start}-${part === undefined ? `sample${sample}` : `part${part}`}-${number}-${digest}`;
}

function whyNotReplayable(attempt: RecordedAttempt): string | undefined {
  const { clipped, form, sentBackBy, issues, recheck, part, listAt } = attempt;
  if (recheck) return "the fault showed once the list was joined, not in this reply alone";
  if (part !== undefined && listAt === undefined)
    return 'it is about a piece, and has no "listAt" to name the list';
  if (clipped) return "the reply was clipped, so it is not what the model wrote";
  if (sentBackBy) return "a later node sent it back; its contract had accepted it";
  if (!isWholeReply({ form })) return "the reply is a patch, not a whole value";
  if (form === "prose") return "the node's function made the value that was checked";
  return issues.some(({ code }) => NOT_IN_THE_TEXT.includes(code))
    ? "the fault was in how the reply came, not in its text"
    : undefined;
}
