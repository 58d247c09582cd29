import fc from "fast-check";

/** Everything that means something outside a string, and must mean nothing inside one. */
const MARKS = [
  ..."{ } [ ] ( ) \" ' ` , : \\ / # “ ” ’ ， ： \n \t".split(" "),
  ..."``` ```json <think> </think> </tool_call> // /* */ ... {{ [1]".split(" "),
  '": ',
  '", "',
];
const WORDS = ["tide", "north gate", "it's", "True", "None", "12", "é", "雨", "🙂", " ", "example"];

const stringOf = (parts: readonly string[]) =>
  fc.array(fc.constantFrom(...parts), { maxLength: 6 }).map((chosen) => chosen.join(""));

const number = fc.oneof(
  fc.integer({ min: -999, max: 99_999 }),
  fc.double({ noNaN: true, noDefaultInfinity: true }).filter((value) => !Object.is(value, -0)),
);

/** An object or a list, with these strings and keys. */
function documentOf(string: fc.Arbitrary<string>, key: fc.Arbitrary<string>): fc.Arbitrary<unknown> {
  const { container } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(string, string, number, fc.constantFrom(true, false, null)),
      string,
      tie("container"),
    ),
    container: fc.oneof(
      fc.array(tie("value"), { maxLength: 5 }),
      fc.array(fc.tuple(key, tie("value")), { maxLength: 5 }).map((entries) => Object.fromEntries(entries)),
    ),
  }));
  return container;
}

const plainKey = fc.constantFrom(
  "id",
  "name",
  "tags",
  "note",
  "total_due",
  "a",
  "b",
  "__proto__",
  "constructor",
);
const hostileString = stringOf([...MARKS, ...WORDS]);

export const hostileDocument = documentOf(hostileString, fc.oneof(plainKey, hostileString));

/** Strings as people write them: words and punctuation, with a bracket or a quotation now and then. */
const sentence = fc
  .array(
    fc.constantFrom(
      "tide",
      "north gate",
      "it's",
      "late,",
      "note:",
      "12",
      "(two)",
      "[1]",
      '"hush"',
      "{x}",
      "雨",
    ),
    { maxLength: 4 },
  )
  .map((words) => words.join(" "));

export const everydayDocument = documentOf(sentence, plainKey);

/** Any jumble of the marks that the reader knows. */
export const jumble = fc
  .array(
    fc.constantFrom(
      ...MARKS,
      ...WORDS,
      '"__proto__":',
      "__proto__:",
      '{"polluted": 1}',
      '{"a":',
      "constructor:",
      "1e999",
      "-",
      "<|channel|>analysis",
    ),
    { maxLength: 40, size: "max" },
  )
  .map((parts) => parts.join(""));
