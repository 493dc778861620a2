/**
 * The comparison of two graphs, for a review. It may change in any release.
 *
 * @module
 */
export { compareGraphs } from './compare/compare-graphs.js'
