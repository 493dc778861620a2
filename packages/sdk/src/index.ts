export * from '@codemap/cochange'
export {
  type CallOutcome,
  type CoChangeEdge,
  type CodeEdge,
  type CodeEdgeKind,
  type CodeGraph,
  CodemapError,
  type CodemapErrorCode,
  type CodeNode,
  type Commit,
  type Diagnostic,
  type Facts,
  type FileFacts,
  formatId,
  mergeFacts,
  type OpenCall,
  type Provenance,
  parseId,
  type RankEdge,
  type Site,
  type Span,
} from '@codemap/core'
export * from '@codemap/disclose'
export * from '@codemap/extract'
export * from '@codemap/graph'
export * from '@codemap/rank'
export type { Changes } from './changes.js'
export type { Update } from './indexing/indexer.js'
export type { Progress } from './indexing/update-index.js'
export { type OpenOptions, openRepo } from './open-repo.js'
export type { Repo, RepoCascade } from './repo.js'
export type { MapOptions, OutlineOptions, Skeleton } from './skeletons.js'
export type { Status } from './status.js'
export type { Watcher, WatchOptions } from './watch.js'
