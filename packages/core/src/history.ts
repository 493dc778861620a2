import type { RankEdge } from './graph.js'

/** One commit, as the history readers give it. */
export interface Commit {
  id: string
  /** When it was committed, in Unix seconds. */
  time: number
  subject: string
  files: { path: string; status: 'added' | 'modified' | 'deleted' | 'renamed'; previousPath?: string }[]
}

/** Two files that changed together. `from` and `to` are file ids, under the files' latest names. */
export interface CoChangeEdge extends RankEdge<'cochanges'> {
  /** The number of commits that changed both. */
  support: number
  /** The share of `from`'s commits that also changed `to`, from 0 to 1. */
  confidence: number
}
