import { type AttemptEvent, type Contract, guard } from "#core";
import { printable } from "#engine";
import { BrokenInput, toRecordedAttempt } from "#tooling";
import { expectWritable, lineAppender } from "../files/write-file.js";
import { FAILED, type Io, PASSED } from "../io.js";
import { type ConfigOptions, loadProject } from "../project.js";

interface SampleOptions extends ConfigOptions {
  readonly count: number;
  readonly threshold: number;
  readonly concurrency: number;
  readonly save?: string;
}

export async function sample(name: string, options: SampleOptions, io: Io): Promise<number> {
  const { count, threshold, concurrency } = options;
  const { gate } = await loadProject(options, io);
  const { generate, context } = gate.entry(name);
  if (!generate)
    throw new BrokenInput(
      `"${name}" has no generate. In the config, write ${name}: { contract, generate: () => askTheModel() }`,
    );
  if (options.save !== undefined) await expectWritable("--save", options.save, io, "a recording");
  const save = options.save === undefined ? undefined : lineAppender(options.save, io, { mode: 0o600 });
  const failures = new Map<string, number>();
  const totals = { done: 0, passed: 0, repaired: 0 };

  async function onAttempt(event: AttemptEvent): Promise<void> {
    save?.(await toRecordedAttempt({ ...event, contract: name }));
    totals.done++;
    if (event.failure) failures.set(event.failure, (failures.get(event.failure) ?? 0) + 1);
    else totals.passed++;
    if (!event.failure && event.repairs.length > 0) totals.repaired++;
    io.stderr.write(
      `${totals.done}/${count} ${event.failure ?? "ok"}${io.stderr.isTTY && totals.done < count ? "\u001b[K\r" : "\n"}`,
    );
  }

  // One attempt each: this measures the prompt, not the retries.
  const output = gate.contractFor({ contract: name }) as Contract<unknown>;
  const ask = guard((index: number) => generate(index), {
    name,
    output,
    maxAttempts: 1,
    context: () => context,
    onAttempt,
  });
  let next = 0;
  const work = async (): Promise<void> => {
    while (next < count) {
      await ask.safe(next++).catch((error: unknown) => {
        next = count;
        throw error;
      });
    }
  };
  // The calls in flight are paid for, so they finish and are saved even after one has thrown.
  const thrown = (await Promise.allSettled(Array.from({ length: Math.min(concurrency, count) }, work))).find(
    (result) => result.status === "rejected",
  );
  if (thrown)
    throw new BrokenInput(
      `"${name}" threw after ${totals.done} of ${count} replies: ${String(thrown.reason)}`,
    );

  const rate = totals.passed / count;
  const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;
  const lines = [
    `${printable(name)}: ${totals.passed} of ${count} passed (${percent(rate)}), ${totals.repaired} of them after repair`,
    ...[...failures].sort(([, a], [, b]) => b - a).map(([failure, times]) => `  ${times} ${failure}`),
    ...(rate < threshold ? [`That is under the threshold of ${percent(threshold)}.`] : []),
  ];
  io.stdout.write(`${lines.join("\n")}\n`);
  return rate < threshold ? FAILED : PASSED;
}
