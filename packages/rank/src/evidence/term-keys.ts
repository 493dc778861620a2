/** Numbers terms in the order of their arrival. A `Map` of a million terms would take longer to store and copy than to fill. */
export interface TermKeys {
  /** By key. It is half as long as `slots`, and the first `count` are used. */
  terms: Int32Array
  count: number
  /** An open hash table of one more than each key. */
  slots: Int32Array
}

/** A copy of `earlier`, or an empty table. */
export function termKeysFrom(earlier?: TermKeys): TermKeys {
  if (!earlier) return { terms: new Int32Array(256), count: 0, slots: new Int32Array(512) }
  return { terms: earlier.terms.slice(), count: earlier.count, slots: earlier.slots.slice() }
}

/** -1 for a term that has none. */
export function keyOf(table: TermKeys, term: number): number {
  return table.slots[slotOf(table, term)] - 1
}

/** The key of a term, which is given one if it is new. */
export function addTerm(table: TermKeys, term: number): number {
  if (table.count === table.terms.length) grow(table)
  const slot = slotOf(table, term)
  if (table.slots[slot] === 0) {
    table.terms[table.count] = term
    table.slots[slot] = ++table.count
  }
  return table.slots[slot] - 1
}

/** A term is a hash already, but for its last bit. */
function slotOf({ terms, slots }: TermKeys, term: number): number {
  const mask = slots.length - 1
  let slot = (term >> 1) & mask
  while (slots[slot] !== 0 && terms[slots[slot] - 1] !== term) slot = (slot + 1) & mask
  return slot
}

function grow(table: TermKeys): void {
  const { terms } = table
  table.terms = new Int32Array(2 * terms.length)
  table.terms.set(terms)
  table.slots = new Int32Array(4 * terms.length)
  for (let key = 0; key < terms.length; key++) table.slots[slotOf(table, terms[key])] = key + 1
}
