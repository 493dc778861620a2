/**
 * How functions travel as values in one file, as rows of numbers. A row names the file's references and symbols by
 * index, so it needs no resolving: the edges of those references say what it means. Part of the private contract
 * between @codemap/extract and @codemap/graph.
 *
 * @module
 */
import { hashText } from './bytes.js'

/** A row is a `Wire`, the node that owns the code, a reference that marks the place or -1, and two terms. */
export const WiringRow = { wire: 0, owner: 1, site: 2, first: 3, second: 6, width: 9 } as const

export const Wire = {
  /** What the first term holds goes into the second. */
  flows: 0,
  /** The same, into a collection. */
  joins: 1,
  /** What the first term holds is called. */
  calls: 2,
  /** The first term is handed to a function that runs its argument, such as `setTimeout` or `map`. */
  hands: 3,
  /** The state of the component in the first term is set. */
  setsState: 4,
  /** The first term is the name of an action that is sent to a store. */
  sendsAction: 5,
  /** The owner handles the action whose name is the first term. */
  handlesAction: 6,
  /** The first term is written in the table that the second is. */
  lists: 7,
  /** Something is sent on the channel that the first term holds. */
  sends: 8,
  /** The owner waits on the channel that the first term holds. */
  receives: 9,
  /** The parameter in the first term takes all further arguments too. */
  gathers: 10,
  /** The first term is added to the collection that the callers pass as the second. */
  fills: 11,
  /** The owner is a type that any class with its methods implements. */
  isProtocol: 12,
  /** The owner calls a method of its own object whose name starts with the first term. The second has that start's length. */
  callsByStart: 13,
  /**
   * A record may be written. The first term has the `modelKey` of the receiver, or 0 for the object itself. The second has
   * the `Write`, and 1 if the receiver is surely some model.
   */
  writes: 14,
  /** The first term is the value of the context that the second is, or a member of that value. */
  provides: 15,
  /** The first term handles the component's event that the second is. */
  listens: 16,
} as const

/** What a call may do to a record, as bits. */
export const Write = { create: 1, update: 2, save: 3, delete: 4, upsert: 8 } as const

/** The same number for `SeedPacket`, `seed_packets`, `seedPacketRepository` and `SeedPacketStore`. */
export function modelKey(name: string): number {
  const stem = name.replaceAll('_', '').toLowerCase()
  const singular = stem
    .replace(/(?<=.)(repository|repo|schema|store|model|api|service)$/, '')
    .replace(/(ie|e)?s$|[ey]$/, '')
  return hashText(singular) || 1
}

/** A term is one of these and two numbers. Nodes are places in the file: 0 for the file, and from 1 its symbols. */
export const Term = {
  none: 0,
  /** A reference: the function that it names, or what the field or variable holds. */
  reference: 1,
  /** A node, likewise. */
  node: 2,
  /** A function with no name, by the first of its references and the one after its last. */
  lambda: 3,
  /** A node and a slot: what that function receives or returns. */
  own: 4,
  /** The reference of a call, and a slot of the function that it calls. */
  passed: 5,
  /** The name of an event or an action: a reference to a constant and 0, or -1 and the hash of a string. */
  key: 6,
  /** A channel, by the offset at which it is made. */
  channel: 7,
} as const

/**
 * A slot is a parameter's position, one of these, or from `named` up the hash of a parameter's or a prop's name. `block`
 * is the closure that follows a call's parentheses.
 */
export const Slot = { block: 29, result: 30, value: 31, named: 32 } as const

export function slotOf(name: string): number {
  return Slot.named + (hashText(name) >> 2)
}
