import { BrokenInput, printable, type RecordedAttempt } from "#engine";
import type { AddOptions, NewCase } from "./commands/add.js";
import { readRecording } from "./files/read-recording.js";
import { sourceOf } from "./files/read-text.js";
import type { Io } from "./io.js";
import type { Project } from "./project.js";
import { readingOf } from "./read-case.js";

/** Failures that the client reported, and that the text alone does not show. */
const NOT_IN_THE_TEXT = ["client-parse-error", "broken-off", "several-tool-calls", "unknown-tool"];

/** The failed attempts of a recording, as cases. Those that cannot be replayed are left out, and said. */
export async function recordedFailures(
  file: string | undefined,
  options: AddOptions,
  { config }: Project,
  io: Io,
): Promise<NewCase[]> {
  const given = await readingOf(options, io);
  const cases: NewCase[] = [];
  for await (const attempt of readRecording(sourceOf(file, io), io)) {
    const { place, node, visit, number, reply, failure } = attempt;
    if (!failure || (options.node ?? node) !== node) continue;
    const reason = whyNotReplayable(attempt);
    if (reason) {
      io.stderr.write(`${printable(place)}: skipped: ${reason}\n`);
      continue;
    }
    const named =
      given.contract ??
      [attempt.contract, node].find(
        (name) => name !== undefined && Object.hasOwn(config.contracts ?? {}, name),
      );
    if (named === undefined && given.schema === undefined) {
      throw new BrokenInput(
        `${place}: the config has no contract named "${attempt.contract ?? node}". Add it, or give --contract or --schema, with --node for one node's failures.`,
      );
    }
    cases.push({
      id: `${node}-${visit.slice(0, 8)}-${number}`,
      ...given,
      contract: given.schema === undefined ? named : undefined,
      context: given.context ?? attempt.context,
      finish: given.finish ?? attempt.finish,
      raw: reply,
    });
  }
  return cases;
}

function whyNotReplayable({ clipped, form, sentBackBy, issues }: RecordedAttempt): string | undefined {
  if (clipped) return "the reply was clipped, so it is not what the model wrote";
  if (sentBackBy) return "a later node sent it back; its contract had accepted it";
  if (form === "patch") return "the reply is a patch, not a whole value";
  if (form === "prose") return "the node's function made the value that was checked";
  return issues.some(({ code }) => NOT_IN_THE_TEXT.includes(code))
    ? "the fault was in how the reply came, not in its text"
    : undefined;
}
