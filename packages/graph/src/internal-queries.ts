/**
 * The questions of a graph, without the resolver, the overview or the formats. It may change in any release.
 *
 * @module
 */
export { findAffectedTests } from './queries/affected-tests.js'
export { countCallOutcomes, findCallees, findCallers } from './queries/calls.js'
export { findComplexFunctions } from './queries/complexity.js'
export { findDeadCode } from './queries/dead-code.js'
export { findDependencies, findImporters } from './queries/dependencies.js'
export { findHierarchy } from './queries/hierarchy.js'
export { findImpact } from './queries/impact.js'
export { findPaths } from './queries/paths.js'
export { findRoutes } from './queries/routes.js'
