/**
 * The keys by which the resolver notes what it reads of other files, misses included. An update works out which keys
 * a change touches, and resolves again whatever noted one. Two keys may collide, which costs only needless work.
 *
 * @module
 */
import { hashText, mixHashes } from '@codemap/core/internal'

/** Questions that span files. Each is asked of a name. */
export const Across = {
  /** Which files offer this name to their package. */
  offered: 1,
  /** Which methods have this name. */
  method: 2,
  /** Whether any symbol has this name. */
  declared: 3,
  /** What the macros of this name leave out. */
  gate: 4,
  /** What is attached to the external type of this name; with no name, to every type. */
  attached: 5,
  /** Something that a module system knows. */
  layout: 6,
  /** Which files call this name with arguments. */
  called: 7,
  /** With no name: which files each large barrel passes on. */
  barrels: 8,
} as const

/** Questions about one file, besides what it binds a name to. None is a possible name. */
export const About = {
  /** Which names its types and modules bind. */
  names: ' names',
  /** What its modules pass on by wildcard imports. */
  openings: ' openings',
  imports: ' imports',
  /** All of its code, the bodies of its functions included. */
  body: ' body',
  /** Its attachments. */
  attachments: ' attachments',
  /** Before the name of one of its types: what is attached to that. */
  attachedTo: ' attached to ',
} as const

/** `subject` is one of `Across`, or the hash of a file's path. */
export function keyOf(subject: number, name: string): number {
  return mixHashes(subject, hashText(name))
}
