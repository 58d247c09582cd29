import fc from "fast-check";

/** Prose, dialogue, code and markup, as they stand in strings whose quotes and line breaks nobody escaped. */
const PASSAGES = [
  'She called it "a fair price", and left.',
  'The sign read "Closed"',
  '"Mind the step," he said. "It\'s loose."',
  'Options were "tea", "coffee" or "neither".',
  'Press "Save" (or "Apply"), then wait',
  'Error: "disk full": retry later',
  'A 27" monitor, boxed',
  'Panel 4" x 6"',
  'The keeper asked:\n"Who goes there?"\nNobody answered.',
  'console.log("ready", port);',
  'if (mode === "dry") { return ["a", "b"]; }',
  'row["total"] = sum(row["items"])',
  'names = line.split(",")\nprint(", ".join(names))',
  'def greet(name):\n    return f"Hello, {name}!"\n',
  '<a href="https://example.org/a" class="link">docs</a>',
  '<img src="pier.png" alt="">',
  'Send {"retry": true, "mode": "slow"} as the body',
  "SELECT * FROM boats WHERE name = 'Tern' AND size IN ('S', 'M');",
  "It's the neighbours' dog, isn't it?",
  "O'Neill didn't like the '80s",
  "Marked as 'urgent', then dropped",
  "the pilots'",
  "## Steps\n1. Open `config.toml`\n2. Set **port** [default: 80]\n```sh\nmake run\n```",
  '店员说"卖完了"，我们就走了',
  'git commit -m "fix: pier lights" && git push',
  "Plain words",
  "",
];

const passage = fc
  .array(fc.constantFrom(...PASSAGES), { minLength: 1, maxLength: 2 })
  .map((parts) => parts.join(" "));
const row = fc.record({ title: passage, count: fc.nat(99), body: passage }, { noNullPrototype: true });

export const carelessDocument = fc.oneof(
  row,
  fc.record(
    { rows: fc.array(row, { maxLength: 2 }), notes: fc.array(passage, { maxLength: 3 }) },
    { noNullPrototype: true },
  ),
);

/** JSON with `quote` around its strings and nothing escaped inside them. */
export function writeCarelessly(value: unknown, quote: string, indent: number): string {
  return JSON.stringify(value, null, indent).replace(
    /"(?:[^"\\]|\\.)*"/g,
    (string) => quote + JSON.parse(string) + quote,
  );
}
