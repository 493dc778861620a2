/**
 * The answers of the queries. They are here so that `disclose` can render what `graph` and `rank` find.
 *
 * @module
 */
import type { FlowStep } from './exploration.js'
import type { CodeEdgeKind, CodeNode, OpenCall, Site } from './graph.js'
import type { Route } from './routes.js'

/** A request, job or event that is sent and matches nothing. */
export interface LooseEnd {
  /** The id of the symbol or file that sends it. */
  from: string
  file: string
  line: number
  /** The `via` that its edge would have had, such as `request`, `socket` or `job`. */
  via: string
  /** What is known of it, such as `POST /beds/{}`, where `{}` is not known. */
  name?: string
}

/** The answer of `repo.unlinked`. */
export interface Unlinked {
  name: string
  /** Source first. */
  places: { file: string; line: number }[]
  /** So many lines spell the name that they were not told apart, and `places` is empty. */
  isCommon?: true
}

/** What an answer may be missing. */
export interface Doubt {
  /** What is sent, matches nothing, and may belong in the answer. Absent if there is none. */
  looseEnds?: LooseEnd[]
  /** The lines that spell the symbol and have no edge. A graph has no text, so this is for you to add from `repo.unlinked`. */
  unlinked?: Unlinked
  /** Calls that could not be resolved and that may belong in the answer. */
  unresolved: OpenCall[]
  /** How many entries `limit` left out. */
  omitted: number
}

/** A node at the other end of some calls. */
export interface CallEntry {
  node: CodeNode
  sites: Site[]
  /** The id of the overridden method that the calls name. They reach this one only for some receivers. */
  through?: string
  /** How a `dispatches` edge is made. */
  via?: string
}

/** The answer of `findCallers`. */
export interface Callers extends Doubt {
  symbol: CodeNode
  callers: CallEntry[]
  /** Uses that are not calls, such as passing it as a callback, through which it may be called too. */
  references: CallEntry[]
  /** What runs it with no call of it: through a request, a job, an event or a stored function. Absent if nothing does. */
  dispatchers?: CallEntry[]
}

/** The answer of `findCallees`. Its `unresolved` are the symbol's own calls that lead nowhere. */
export interface Callees extends Doubt {
  symbol: CodeNode
  callees: (CallEntry & { /** The ids of the overrides that may run in its place. */ overrides: string[] })[]
  /** How many of its calls go to the standard library or a dependency. */
  external: number
}

/** The answer of `findImporters`. */
export interface Importers extends Doubt {
  file: CodeNode
  /** `sites` are the imports, or the first use in a file that needs none, as one of the same package does. */
  importers: { node: CodeNode; sites: Site[]; implicit: boolean }[]
}

/** The answer of `findDependencies`. Modules are plain paths; the root folder is `.`. */
export interface Dependencies {
  /** Strongest first. */
  dependencies: { from: string; to: string; uses: number }[]
  /** Each set of modules that all depend on each other, largest first, with one shortest loop through it. */
  cycles: { modules: string[]; loop: string[] }[]
  omitted: number
}

/** A supertype or subtype. `of` is the id of its neighbour one step nearer to the symbol asked about. */
export interface Relative {
  node: CodeNode
  depth: number
  of: string
}

/** The answer of `findHierarchy`. Types from outside the repository are not nodes; they show in signatures. */
export interface Hierarchy {
  symbol: CodeNode
  /** The prototypes of a C or C++ function, whose definition is `symbol`. */
  prototypes: CodeNode[]
  supertypes: Relative[]
  subtypes: Relative[]
  omitted: number
}

/** The answer of `findPaths`. */
export interface Paths extends Pick<Doubt, 'looseEnds' | 'unlinked'> {
  from: CodeNode
  to: CodeNode
  /** The shortest ones, all equally short. Empty when none is known. */
  paths: FlowStep[][]
  /** Calls that could not be resolved and that may be calls of `to`. */
  unresolved: OpenCall[]
  /** Where no path is known: the unresolved calls that `from` reaches, nearest first. Any of them may lead on. */
  stops?: OpenCall[]
}

/**
 * How one node depends on another. `may call` is a call of a method that the other overrides, or the making of an
 * object on which it is called implicitly. `declares` and `defines` join a prototype and its definition.
 */
export type Dependence =
  'calls' | 'may call' | 'uses' | 'inherits from' | 'overrides' | 'declares' | 'defines' | 'renders'

/** Something that a change may break. */
export interface Affected {
  node: CodeNode
  depth: number
  /** Why: it `relation` the node with the id `of`, which is one step nearer to the change. */
  reason: {
    relation: Dependence
    of: string
    site?: Site
    /** That of an edge of your own. */
    kind?: string
    /** How a `dispatches` edge is made. */
    via?: string
  }
  /** `high` is a certain, direct call or override; `medium` is any other direct use, or a certain call two away. */
  risk: 'high' | 'medium' | 'low'
}

/** The answer of `findImpact`. */
export interface Impact extends Doubt {
  symbol: CodeNode
  /** Nearest and riskiest first. */
  affected: Affected[]
  /** The routes whose handlers may run it, at any depth. `limit` cuts them too. */
  routes: Route[]
}

/** A file with tests that a change may break. */
export interface AffectedTest {
  file: string
  /** From 0 to 1; higher is more closely tied to the change. */
  score: number
  /** Ids from a test to the changed code: its strongest way there. Empty when only its name ties it. */
  chain: string[]
  /** The ids of its most closely tied test symbols. */
  symbols: string[]
}

/** The answer of `findAffectedTests`. */
export interface AffectedTests extends Doubt {
  /** Most closely tied first. */
  tests: AffectedTest[]
  /** Test files that reach the change too, but only faintly, as through a hub that most tests use. */
  distant: string[]
}

/** The answer of `findDeadCode`. Its `unresolved` are the calls for whose sake some symbols were spared. */
export interface DeadCode extends Doubt {
  /** Largest first. What a dead symbol contains is not listed again. `usedBy` are the dead symbols that use it. */
  symbols: { node: CodeNode; usedBy: string[] }[]
}

/** The answer of `findComplexFunctions`. */
export interface ComplexFunctions {
  /** Highest `complexity` first. */
  functions: CodeNode[]
  omitted: number
}

/** The answer of `findRoutes`. */
export interface Routes {
  /** By path and method. */
  routes: Route[]
  /** How many `limit` left out. */
  omitted: number
}

/** A file that is likely to change. */
export interface Prediction {
  /** A plain path. */
  file: string
  /** Roughly the probability that it changes. */
  score: number
  /** For people, most concrete first. */
  reasons: string[]
}

/** Where a task lives, likeliest first. */
export interface Location {
  files: Prediction[]
  /** `score` is from 0 to 1, and the best has 1. */
  symbols: { id: string; score: number }[]
}

/** A symbol beside another. */
export interface Neighbour {
  node: CodeNode
  /** The id of the node that it is beside. */
  of: string
  direction: 'in' | 'out'
  kind: CodeEdgeKind
  /** The edge's mechanism. It is `prototype` for the `overrides` edge from a definition to its declaration. */
  via?: string
  depth: number
}
