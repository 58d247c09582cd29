import { describe, expect, it } from "vitest";
import { z } from "zod";
import { defineContract } from "../contract/define-contract.js";

const Bill = z.object({ total: z.number(), paid: z.boolean(), state: z.enum(["open", "closed"]) });
const BILL = { total: 12, paid: true, state: "open" };
const Tags = z.array(z.string());

/** The value, or the code of the first issue. An `@` in the text stands for the bill. */
async function read(text: string, schema: z.ZodType = Bill, finish?: "stop") {
  const verdict = await defineContract({ schema }).check(text.replaceAll("@", JSON.stringify(BILL)), {
    finish,
  });
  return verdict.ok ? verdict.value : verdict.issues[0]?.code;
}

function passes(texts: readonly string[]): void {
  it.each(texts)("passes %j", async (text) => expect(await read(text)).toEqual(BILL));
}

function refuses(code: string, texts: readonly string[], schema?: z.ZodType): void {
  it.each(texts)("refuses %j", async (text) => expect(await read(text, schema)).toBe(code));
}

describe("an empty list", () => {
  refuses(
    "no-json",
    [
      "The parser returns [] when the file is blank, which hides the fault.",
      "The default is [].",
      "Two bugs. First: [] is shared between calls.",
      "1. [ ] water the plants\n2. [ ] lock up",
      "[ ] water the plants\n[x] lock up",
      "| done | task |\n| [ ] | lock up |",
      "函数在出错时返回 []，这会掩盖问题。",
      "Look here:\n```python\nseen = []\n```",
      "Use `[]` instead of `list()`",
    ],
    Tags,
  );
  it.each([
    "Tags: []",
    "Nothing found: `[]`.",
    "<answer>[]</answer>",
    "None.\n```json\n[]\n```",
    "`[]`",
    "结果：[]",
  ])("counts in %j", async (text) => expect(await read(text, Tags)).toEqual([]));
  refuses("several-values", ['I had ["a"] in mind, but the result is [].'], Tags);
});

describe("a piece of YAML or XML", () => {
  refuses("piece", [
    "total: 30\nprevious: @",
    "previous: @\ntotal: 30",
    "Customer: Ines\nLast bill: @",
    "---\nbill:\n  total: 30\n  history:\n    - @\n",
    "note_id: 7\nprevious:\n  @",
    "result: @\ntotal: 30",
    'name = "x"\nold = @',
    "<bill><old>@</old><total>30</total></bill>",
    '<bill>\n<line sku="a"/>\n<meta>\n@\n</meta>\n</bill>',
    "<bill total=\"30\" old='@'/>",
  ]);
  refuses(
    "piece",
    ['tags:\n  - ["a", "b"]\n  - c', 'fruit:\n- pear\n- fig\nnuts: ["pecan"]', 'a: ["x"]\nb: ["y"]'],
    Tags,
  );
  passes([
    "Reasoning: two lines of six\nAnswer: @",
    "Thought: add them\nAction: bill\nAction Input: @",
    "Bill: @\nNote: tax included",
    "Bill: @\n\nCaveat: The second line of the scan was hard to read.",
    "- I added both lines.\n- @",
    "Results:\n- @",
    "<summary>Two lines</summary>\n<answer>@</answer>",
    "<response><bill>@</bill></response>",
    "<explanation>Two lines.</explanation><bill>@</bill>",
  ]);
});

describe("an example or a supposition", () => {
  refuses("no-json", [
    "If I had the invoice, I would return @",
    "Had the scan been legible, I'd have written:\n@",
    "I can't open the file. The output would be:\n@",
    "Imagine a bill with two lines. That would give @",
    "Just to illustrate: @",
    "Since no bill was provided, I made up some values: @",
    "Once you send the bill, I will reply with @",
    "The required format is:\n@",
    "Sem a fatura não consigo. Um exemplo de resposta:\n@",
    "Je n'ai pas la facture. La réponse ressemblerait à ceci :\n@",
    "Mir fehlt die Rechnung. So könnte die Antwort aussehen:\n```json\n@\n```",
    "**Beispiel:**\n@",
    "Ecco un esempio:\n@",
    "Bijvoorbeeld: @",
    "Счёт не приложен. Например, ответ может быть таким:\n@",
    "Przykładowa odpowiedź:\n@",
    "Örneğin:\n@",
    "請求書がありません。出力例：\n@",
    "예를 들어 다음과 같습니다:\n@",
    "على سبيل المثال:\n@",
    "उदाहरण के लिए:\n@",
    "Contoh keluaran:\n@",
    "Ví dụ:\n@",
    "@\n\nHinweis: Das ist nur ein Beispiel.",
    "@\n（以上仅为示例）",
    "@\nI had no file to read. These values are made up.",
  ]);
  refuses("several-values", ['@\nWith the sum worked out it would look like this:\n{"total": 15}']);
  passes([
    "Here is the bill in the required format:\n@",
    "The result in the expected format is:\n@",
    "Converted to the expected structure:\n@",
    "With standard tax the bill would be:\n@",
    "I couldn't find a date, so I left it out:\n@",
    "Fees vary. For example, the second line has none.\n\n@",
    "Suppose the lines are x and y. Then x + y = 12, so:\n@",
    "Das Ergebnis für Ihr Beispiel:\n@",
    "Según el ejemplo que enviaste, el resultado es:\n@",
    "La respuesta sería:\n@",
    "Я проверил ваш пример. Результат:\n@",
    "根据您提供的示例，结果如下：\n@",
    '@\nIf it had been unpaid, I would have sent {"total": 12, "paid": false, "state": "open"}.',
  ]);
});

describe("words after the value", () => {
  refuses("retracted", [
    "I was leaning to @, but page two has a credit.",
    "A bill comes out as @. Please send yours.",
    "@\nWait. The second line was refunded.",
    "@\nOn second thought, the discount applies.",
    "@\nEspera, eso no es correcto.",
    "@\nNa verdade, está errado.",
    "@\nAttendez, je me suis trompé.",
    "@\nNein, das ist falsch.",
    "@\nMi correggo: manca una riga.",
    "@\nActually, no. One line was refunded.",
    "@\nWacht, dat klopt niet.",
    "@\nСтоп, это неверно.",
    "@\nPrzepraszam, pomyliłem się.",
    "@\nBir dakika, bu yanlış.",
    "@\n等等，不对，应该再算一次。",
    "@\nすみません、間違えました。",
    "@\n잠깐, 틀렸습니다.",
    "@\nعذرًا، هذا خطأ.",
    "@\nरुकिए, यह गलत है।",
    "@\nMaaf, itu salah.",
    "@\nKhoan, tôi nhầm rồi.",
    "@\nSix and nine make 15. So the final answer is 15.",
    "@\nThe correct answer is $15, not $12.",
    "@\n**Final answer:** 15",
    "@\nHence $\\boxed{15}$.",
    "@\nDie richtige Antwort lautet 15.",
    "@\n所以答案是15。",
    "@\nHowever, the total is 15.",
    "@\nNote: the total should actually be 15, as I missed a line.",
    "@\n**Note:** the total is 15.",
    "@\nPlease note that the total is 15.",
    "@\nEl total es 15, no 12.",
    "@\n`paid` should be false.",
    '@\nThe state is "closed".',
    `@\n${"Each line was added in turn. ".repeat(99)}The answer is 15.`,
  ]);
  passes([
    "@\nThe answer is 12 euros.",
    "@\nNote: the total is 12, and the tax is 2.",
    "@\nThe answer is 5 + 7 = 12.",
    "@\nThe answer is 12, not 15.",
    "@\nThe answer is based on 2 lines.",
    "@\nThe total is 12.00, and the state is open.",
    "@\nThe total is the sum of 2 lines.",
    "@\nThe total is 3 euros more than last month.",
    "@\nLast month's total is 15.",
    "@\nIf you add the tip, the answer is 15.",
    "@\nThe state is unchanged.",
    "@\nNo, nothing is overdue.",
    "@\nWait for the receipt before you file it.",
    "@\nWait, let me check. Yes, that is right.",
    "@\nThe clerk wrote 14. That is wrong.",
    "@\nEspero que te sirva.",
    "@\nIm Moment ist nichts offen.",
    "@\n抱歉，如果有误请告诉我。",
  ]);
});

describe("reasoning that breaks off", () => {
  refuses("cut-draft", [
    "So far I have @. The second page lists a credit, and",
    "Maybe @ will do.\n\nLet me check the second page again",
    "1. Add the lines.\n2. Write @\n3. Compare with page two",
    "Primero pruebo @. Falta revisar la segunda página donde aparece",
    "Two lines are listed.\n\n@\n\nThe contract on page two allow a discount within",
    "Vorläufig: @\nAber die zweite Seite zeigt",
    "Пока получается @, но на второй странице указано",
    "とりあえず @ としますが、二ページ目の",
    "Ensin @ näyttää oikealta. Toisella sivulla on kuitenkin",
  ]);
  passes([
    "Here it is:\n@\nLet me know if you need more",
    "Here it is:\n@\nBoth lines were legible. Hope this helps",
    "Here it is: @ as requested",
    "Here it is:\n@\nAmounts are in euros",
    "Here it is:\n@\nNotes:\n- tax is included\n- no tip",
    "Here it is:\n@\nI used the new rates. See https://example.org/rates",
    "Let me add the lines.\n@\nAmounts are in euros",
    "Voilà :\n@\nN'hésitez pas si besoin",
    "结果如下：\n@\n希望对你有帮助",
    "Tässä:\n@\nKerro jos tarvitset muuta",
  ]);
  it("is whole if the provider says so", async () =>
    expect(await read("So far I have @. Page two adds nothing", Bill, "stop")).toEqual(BILL));
});

describe("brackets in formulas and code", () => {
  const prose = [
    String.raw`So $x = \frac{1 + \sqrt[3]{y^{2}}}{a_{n}}$.`,
    String.raw`\[ 2(a + 1) = \left[ b \right] \]`,
    String.raw`On $(-\infty, 3] \cup [\frac{7}{2}, 9)$ and $\{1, 2\}$.`,
    String.raw`$\boxed{[4, 12]}$`,
    "The list becomes [3, 1, 2] and then ['a', 'b'].",
    "It calls `f({1: 2}, 'x')` on `s[:n // 2]` and `['-' + c for c in s]`.",
    'Lines start with "ERR {" there.',
  ];
  refuses("no-json", prose);
  passes(prose.flatMap((text) => [`${text}\n@`, `@\n${text}`]));
  refuses("not-a-value", ["@\nMake it {total: 6 * 7} instead."]);
});
