/** The one form to which JSON, YAML and TOML are brought, with offsets. @module */

/** A map has `entries`, a list has `items`, and a scalar has `text`. */
export interface Value {
  start: number
  end: number
  text?: string
  /** Where `text` starts, if not at `start`. */
  at?: number
  entries?: Entry[]
  items?: Value[]
}

export interface Entry {
  key: string
  at: number
  start: number
  value: Value
}

/** No reader makes a deeper tree, so it is safe to walk one by recursion. */
export const DEEPEST = 200

export function findValue(map: Value | undefined, wanted: string): Value | undefined {
  return map?.entries?.find(({ key }) => key === wanted)?.value
}

/** Builds a tree from a parser's events. */
export class TreeBuilder {
  readonly roots: Value[] = []
  private readonly open: { value: Value; key?: Value }[] = []

  get depth(): number {
    return this.open.length
  }

  /** In a map, keys and values are added by turns. */
  add(value: Value): void {
    const around = this.open.at(-1)
    if (!around) this.roots.push(value)
    else if (around.value.items) around.value.items.push(value)
    else if (!around.key) around.key = value
    else {
      const { text = '', start, at = start } = around.key
      // An empty value has no place of its own.
      if (value.end < around.key.end) value.start = value.end = around.key.end
      around.value.entries?.push({ key: text, at, start, value })
      around.key = undefined
    }
  }

  begin(value: Value): void {
    this.add(value)
    this.open.push({ value })
  }

  /** Without an offset, the collection ends with its last member. */
  end(offset?: number): void {
    const value = this.open.pop()?.value
    if (!value) return
    const last = value.entries?.at(-1)?.value ?? value.items?.at(-1)
    value.end = offset ?? Math.max(value.end, last?.end ?? 0)
  }
}
