/**
 * What makes and updates records. It holds the resolver, which a question of a current index does without. It may change in any release.
 *
 * @module
 */
export { buildRecords } from './build-code-graph.js'
export { Linker, type SharedProgram } from './update/linker.js'
export { planUpdate, type UpdatePlan } from './update/update-records.js'
