/**
 * What codemap's other packages need of this one. It may change in any release.
 *
 * @module
 */

export { requireOwnChannels } from './blend/own-channels.js'
export { cascadeSymbols } from './cascade/cascade-symbols.js'
export { changedFilesOf } from './change/changed-file.js'
export { rankChange } from './change/rank-change.js'
export { isEditable } from './conventions/kept-files.js'
export { placesToEdit } from './explore/places-to-edit.js'
export { siblingMember, similarCommit } from './explore/precedents.js'
export { orientationOf } from './map/orientation.js'
export { rankingOf } from './map/rank-symbols.js'
export type { Corpus, LineEdit } from './omissions/clues.js'
export { findOmissions } from './omissions/find-omissions.js'
export { taskOf } from './question/task.js'
