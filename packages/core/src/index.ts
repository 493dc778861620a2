export type {
  Affected,
  AffectedTest,
  AffectedTests,
  CallEntry,
  Callees,
  Callers,
  ComplexFunctions,
  DeadCode,
  Dependence,
  Dependencies,
  Doubt,
  Hierarchy,
  Impact,
  Importers,
  Location,
  LooseEnd,
  Neighbour,
  Paths,
  Prediction,
  Relative,
  Routes,
  Unlinked,
} from './answers.js'
export {
  CodemapError,
  type CodemapErrorCode,
} from './errors.js'
export type { ExplorePlan, ExploreTask, FlowStep, Highlight } from './exploration.js'
export type {
  Diagnostic,
  ExportFact,
  Facts,
  FileFacts,
  ImportFact,
  ReferenceFact,
  SymbolFact,
  SymbolKind,
  Visibility,
} from './facts.js'
export { mergeFacts } from './facts.js'
export type {
  CallOutcome,
  CodeEdge,
  CodeEdgeKind,
  CodeGraph,
  CodeNode,
  EntryKind,
  FileRole,
  OpenCall,
  Provenance,
  RankEdge,
  Site,
  Span,
} from './graph.js'
export type { ChannelEdge, Channels, CoChangeEdge, Commit, HistoryIndex } from './history.js'
export { formatId, parseId } from './ids.js'
export type { DefinedKey, GraphParts, Plugin, Reading, ReadSymbol, UsedKey } from './plugin.js'
export type { Change, FileEdit, Finding, GraphComparison } from './review.js'
export type { Route } from './routes.js'
export type { SearchMatch, Use } from './search.js'
