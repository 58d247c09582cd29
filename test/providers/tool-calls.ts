import { expect, test } from "vitest";
import { CUT, sendsArgsAsText, visit, WHOLE } from "./visit.js";

export function toolCalls({ name }, mock, path) {
  const asText = [
    ["a call cut with no sign from the provider", { calls: [CUT] }, "truncated"],
    ["an invalid call that can be repaired", { calls: ["{n: 12,}"] }, "ok"],
  ];
  const rows = [
    ["a call beside text", { text: 'Not {"n": 1}', calls: [WHOLE] }, "ok"],
    ["a call cut at the output limit", { calls: [CUT], end: "length" }, "truncated"],
    ["two different calls", { calls: [WHOLE, '{"n": 3}'] }, "ambiguous"],
    ["the same call twice", { calls: [WHOLE, WHOLE] }, "ok"],
    ...(sendsArgsAsText(name, path) ? asText : []),
  ];
  test.each(rows)("%s", async (_, turn, expected) => {
    const { outcome, value } = await visit(path, mock.model([turn]));
    expect({ outcome, value }).toEqual({
      outcome: expected,
      value: expected === "ok" ? { n: 12 } : undefined,
    });
  });

  if (path === "invoke" || !sendsArgsAsText(name, path)) return;
  test.each([CUT, ""])("a stream that closes at the arguments %j is truncated", async (args) => {
    expect((await visit(path, mock.model([{ calls: [args], dropped: true }]))).outcome).toBe("truncated");
  });

  test("arguments that LangChain completed are truncated, also when the function picks them out", async () => {
    const model = mock.model([{ calls: [CUT] }]);
    const ask = async (prompt) => ({ ...(await model.invoke(prompt)).tool_calls[0]?.args });
    expect((await visit(path, ask)).outcome).toBe("truncated");
  });
}
