/** A result that is being computed, or that a cycle or the depth limit has cut short. */
class Provisional<T> {
  constructor(public value: T) {}
}

export type Slots<T> = (T | Provisional<T> | undefined)[]

/** Counted in nested results. At 600 the stack overflows. A long chain of calls needs few, since its start is known by then. */
const DEEPEST = 250
const DEEPEST_NESTING = 5

/**
 * Remembers results without letting the order of questions change the answers. What a cycle cut short depends on
 * where the cycle was entered, so it is kept only until the outermost question is answered.
 */
export class Memo {
  private depth = 0
  private nesting = 0
  private cuts = 0
  private unsettled: [Slots<unknown>, number][] = []

  /** The result in `slots[index]`, computed if need be. A computation that needs its own result gets `fallback`. */
  get<T>(slots: Slots<T>, index: number, fallback: T, compute: () => T): T {
    const slot = slots[index]
    if (slot instanceof Provisional) {
      this.cuts++
      return slot.value
    }
    if (slot !== undefined) return slot
    if (this.depth >= DEEPEST) {
      this.cuts++
      return fallback
    }
    const provisional = new Provisional(fallback)
    const cutsBefore = this.cuts
    slots[index] = provisional
    this.depth++
    provisional.value = compute()
    this.depth--
    if (this.cuts === cutsBefore) slots[index] = provisional.value
    else this.unsettled.push([slots, index])
    if (this.depth === 0 && this.unsettled.length > 0) {
      for (const [table, position] of this.unsettled) table[position] = undefined
      this.unsettled = []
    }
    return provisional.value
  }

  /** Runs a step that may lead back to itself with ever larger types, and so has no slot to mark. */
  nest<T>(fallback: T, compute: () => T): T {
    if (this.nesting >= DEEPEST_NESTING) {
      this.cuts++
      return fallback
    }
    this.nesting++
    const result = compute()
    this.nesting--
    return result
  }
}
