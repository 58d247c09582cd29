const PLAIN = /^(\d*)(?:[.,](\d+))?(?:e([+-]?\d+))?$/;
/** In threes, or in twos before the last three as in India. The decimal mark is not the separator. */
const GROUPED = /^([1-9]\d{0,2}([,.' ])(?:(?:\d{3}\2)*|(?<=^\d\d?,)(?:\d\d,)+)\d{3})(?:(?!\2)[.,](\d+))?$/;

/**
 * The values that a numeral may have, the likelier first: `1,250` is 1250, or 1.25. None if it is no number.
 * A value is a text, the same for equal numbers, since a double would take two long numbers for one.
 */
export function valuesOf(numeral: string, shift = 0): string[] {
  const values: string[] = [];
  const grouped = GROUPED.exec(numeral);
  if (grouped) values.push(valueOf((grouped[1] as string).replace(/\D/g, ""), grouped[3], shift));
  const plain = PLAIN.exec(numeral);
  if (plain) values.push(valueOf(plain[1] as string, plain[2], Number(plain[3] ?? 0) + shift));
  return values;
}

export function negative(value: string): string {
  return value === "0" ? value : `-${value}`;
}

function valueOf(whole: string, fraction = "", exponent: number): string {
  const digits = (whole + fraction).replace(/^0+/, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return end === 0 ? "0" : `${digits.slice(0, end)}e${exponent - fraction.length + digits.length - end}`;
}
