/**
 * The plan of an exploration, with none of the models of a change. It may change in any release.
 *
 * @module
 */
export { placesToEdit } from './explore/places-to-edit.js'
export { planExploration } from './explore/plan-exploration.js'
export { siblingMember, similarCommit } from './explore/precedents.js'
export { taskOf } from './question/task.js'
