export type {
  Affected,
  AffectedTest,
  AffectedTests,
  CallEntry,
  Callees,
  Callers,
  CoChangeEdge,
  CodeGraph,
  Commit,
  ComplexFunctions,
  DeadCode,
  Dependencies,
  Facts,
  FileEdit,
  GraphParts,
  Hierarchy,
  Impact,
  Importers,
  Paths,
  Relative,
  Routes,
} from '@codemap/core'
export { type BuildOptions, buildCodeGraph, type UpdateOptions, updateCodeGraph } from './build-code-graph.js'
export { type CompareOptions, compareGraphs } from './compare/compare-graphs.js'
export { createGraph, extendGraph } from './create-graph.js'
export { fileEdges } from './file-edges.js'
export { findNode } from './find-node.js'
export * from './formats/index.js'
export type { EntryPoints, EntryRule } from './frameworks/entry-rules.js'
export { exportGraph, fromGraphology, type GraphExport, type GraphologyGraph, toGraphology } from './interchange.js'
export * from './overlays/index.js'
export * from './overview/index.js'
export { findAffectedTests } from './queries/affected-tests.js'
export {
  countCallOutcomes,
  findCallees,
  findCallers,
} from './queries/calls.js'
export { type ComplexityOptions, findComplexFunctions } from './queries/complexity.js'
export { type DeadCodeOptions, findDeadCode } from './queries/dead-code.js'
export {
  type DependencyOptions,
  findDependencies,
  findImporters,
} from './queries/dependencies.js'
export { findHierarchy } from './queries/hierarchy.js'
export { findImpact, type ImpactOptions } from './queries/impact.js'
export type { ListOptions } from './queries/listing.js'
export { findPaths } from './queries/paths.js'
export { findRoutes, type RouteOptions } from './queries/routes.js'
export { type TraverseOptions, traverse, type Visit } from './traverse.js'
