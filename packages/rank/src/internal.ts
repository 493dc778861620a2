/**
 * What `cascade` and `locate` need of this package. It may change in any release.
 *
 * @module
 */

export { requireOwnChannels } from './blend/own-channels.js'
export { blendCascade } from './cascade/blend-cascade.js'
export { cascadeSymbols } from './cascade/cascade-symbols.js'
export { graphChannels } from './cascade/graph-channels.js'
export { changedFilesOf } from './change/changed-file.js'
export { rankChange } from './change/rank-change.js'
export { isEditable } from './conventions/kept-files.js'
export { locate } from './locate/locate.js'
export type { Corpus, LineEdit } from './omissions/clues.js'
