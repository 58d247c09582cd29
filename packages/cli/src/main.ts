import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { FAILURES, FINISHES, printable } from "#engine";
import { BrokenInput, ToleranceSchema } from "#tooling";
import { add } from "./commands/add.js";
import { check } from "./commands/check.js";
import { init } from "./commands/init.js";
import { parse } from "./commands/parse.js";
import { report } from "./commands/report.js";
import { sample } from "./commands/sample.js";
import { BROKEN, type Io, PASSED } from "./io.js";
import { REPORTERS } from "./reporters/reporters.js";

/** Runs the command, and gives its exit code. */
export async function main(args: readonly string[], io: Io): Promise<number> {
  let code = PASSED;
  const program = new Command("guarded-node")
    .description("Turns bad model replies into a CI gate.")
    .exitOverride()
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(text),
    });

  const command = <Argument, Options>(
    usage: string,
    description: string,
    run: (argument: Argument, options: Options, io: Io) => Promise<number>,
  ): Command =>
    program
      .command(usage)
      .description(description)
      .action(async function (this: Command) {
        code = await run(this.processedArgs[0] as Argument, this.opts() as Options, io);
      });

  withConfig(command("check [files...]", "run the fixtures", check))
    .addOption(
      new Option("--reporter <name>", "the form of the result")
        .choices(Object.keys(REPORTERS))
        .default("terminal"),
    )
    .option("--out <file>", "write the result there")
    .option("--base <ref>", "also fail for a case that was removed or changed since this git ref")
    .option("--allow-changes", "with --base: list such cases, and do not fail for them");
  withReading(command("parse [file]", "print the value in a reply, from a file or standard input", parse));
  withReading(command("add [file]", "append a reply, or the failures in a recording, as fixtures", add))
    .option("--recording", "the file is a recording")
    .option("--node <name>", "with --recording: only this node's failures")
    .option("--to <file>", "the fixture file, if the config finds more than one")
    .addOption(
      new Option("--expect <outcome>", "what must happen; you are asked if it is left out").choices([
        "pass",
        "fail",
      ]),
    )
    .addOption(
      new Option("--value <json>", "it must pass, with this value")
        .argParser(json)
        .conflicts(["recording", "failure"]),
    )
    .addOption(new Option("--failure <kind>", "it must be refused, as this").choices(FAILURES))
    .addOption(new Option("--id <id>", "a name for the case").conflicts("recording"));
  withConfig(command("sample <contract>", "ask the model for new replies, and check them", sample))
    .option("-n, --count <number>", "how many", numberFrom(1, Infinity, Number.isInteger), 20)
    .option(
      "--threshold <rate>",
      "fail under this pass rate, from 0 to 1",
      numberFrom(0, 1, Number.isFinite),
      0.9,
    )
    .option("--concurrency <number>", "calls at a time", numberFrom(1, Infinity, Number.isInteger), 1)
    .option("--save <file>", "append the replies to this recording");
  command("report <recordings...>", "write one HTML page about recordings", report).option(
    "--out <file>",
    "where",
    "guarded-node-report.html",
  );
  command("init", "write a config, a fixture file and a CI job; overwrites nothing", init).addOption(
    new Option("--ci <service>", "by default circleci if the project uses it").choices([
      "github",
      "circleci",
    ]),
  );

  try {
    await program.parseAsync(args, { from: "user" });
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? PASSED : BROKEN;
    const isExpected = error instanceof BrokenInput || (error instanceof Error && "syscall" in error);
    const lines = (isExpected ? error.message : String((error as Error | undefined)?.stack ?? error)).split(
      "\n",
    );
    io.stderr.write(`guarded-node: ${lines.map(printable).join("\n  ")}\n`);
    return BROKEN;
  }
}

function withConfig(command: Command): Command {
  return command
    .option("--config <file>", "by default guarded-node.config.ts, if there is one")
    .option(
      "--tolerance <setting>",
      "strict, fenced, repair, or repair codes with commas between",
      tolerance,
    );
}

function withReading(command: Command): Command {
  return withConfig(command)
    .addOption(new Option("--contract <name>", "a contract of the config").conflicts("schema"))
    .option("--schema <file>", "a JSON Schema")
    .option("--context <json>", "what the contract's rules get", json)
    .addOption(new Option("--finish <reason>", "how the reply ended").choices(FINISHES));
}

function asArgument<T>(read: (text: string) => T): (text: string) => T {
  return (text) => {
    try {
      return read(text);
    } catch (error) {
      throw new InvalidArgumentError((error as Error).message);
    }
  };
}

// In a box, because commander turns a parser's null into "".
const json = asArgument((text) => ({ json: JSON.parse(text) as unknown }));

function tolerance(text: string): unknown {
  const setting = [text, text.split(/\s*,\s*/)].find((each) => ToleranceSchema.safeParse(each).success);
  if (setting) return setting;
  throw new InvalidArgumentError("Give strict, fenced, repair, or repair codes with commas between.");
}

function numberFrom(min: number, max: number, isValid: (value: number) => boolean): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (isValid(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(
      max === Infinity ? `Give a whole number from ${min}.` : `Give a number from ${min} to ${max}.`,
    );
  };
}
