interface Container {
  readonly closer: string;
  readonly members: unknown[] | Map<string, unknown>;
  /** In an object, the key whose value is awaited. */
  key?: string | undefined;
}

/** A value under construction. Closed containers never change, so that copies can share them. */
export class PartialValue {
  readonly open: Container[] = [];
  changed = false;
  /** The open string, or in the end the whole value. */
  private innermost: unknown;

  begin(closer: string): void {
    this.open.push({ closer, members: closer === "}" ? new Map() : [] });
    this.changed = true;
  }

  show(text: string): void {
    this.innermost = text;
    this.changed = true;
  }

  add(value: unknown): void {
    const top = this.open.at(-1);
    // A string or container is on show before it ends.
    this.changed ||= this.innermost === undefined;
    this.innermost = top ? undefined : value;
    if (!top) return;
    if (Array.isArray(top.members)) top.members.push(value);
    else if (top.key !== undefined) top.members.set(top.key, value);
    top.key = undefined;
  }

  end(): void {
    const top = this.open.pop();
    if (!top) return;
    this.innermost = build(top, undefined);
    this.add(this.innermost);
  }

  copy(): unknown {
    this.changed = false;
    return this.open.reduceRight((inner: unknown, container) => build(container, inner), this.innermost);
  }
}

function build({ members, key }: Container, last: unknown): unknown {
  if (Array.isArray(members)) return last === undefined ? [...members] : [...members, last];
  // `fromEntries` defines its keys, so `__proto__` runs no setter.
  return Object.fromEntries(last === undefined || key === undefined ? members : [...members, [key, last]]);
}
