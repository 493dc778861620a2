import type { AffectedTest } from './answers.js'
import type { CodeNode } from './graph.js'
import type { Route } from './routes.js'

/** One file as it was and as it is. `before` is absent for a file that was added, and `after` for one that was deleted. */
export interface FileEdit {
  path: string
  before?: string
  after?: string
}

/** One difference between two graphs. What a symbol contains is not listed when it was added, removed or moved whole. */
export interface Change {
  /** A symbol that differs in several ways has the first of these kinds that applies. */
  kind: 'added' | 'removed' | 'renamed' | 'moved' | 'signature' | 'body'
  subject: CodeNode['kind'] | 'route'
  /** A node's id, or a route's method and path. For what was removed, it and the place are those that it had. */
  id: string
  /** Its earlier id, if that was another. */
  previous?: string
  file: string
  line: number
}

/** Something that is wrong with a change, or probably missing from it. */
export interface Finding {
  kind: 'broken' | 'missing' | 'rule'
  /** For `broken`, the place of the use that no longer works. For `missing`, the one that probably must change too. */
  file: string
  line: number
  message: string
  /** The place in the change that leads to it. */
  cause?: { file: string; line: number }
}

/** The answer of `compareGraphs`. */
export interface GraphComparison {
  /** By file and line. */
  changes: Change[]
  /** `broken` first, and then by file and line. */
  findings: Finding[]
  /** The test files that reach what changed or broke, most closely tied first. */
  tests: AffectedTest[]
  /** The routes whose handlers may run what changed or broke. */
  routes: Route[]
  /** What could not be checked. */
  notes: string[]
}

/** A node's tie to another that no compiler sees, without its sites. */
export interface Link {
  other: string
  via: string
  isLeaving: boolean
}
