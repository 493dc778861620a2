/**
 * What codemap's other packages need of this one. It may change in any release.
 *
 * @module
 */
export { checkCall } from '@codemap/core/internal'
export { holds, inOtherWorktrees } from './files/checkouts.js'
export { findProjectRoot, isAboveProjects } from './files/project-root.js'
export { cacheFolderFor, openRepo } from './open-repo.js'
export { corpusOf } from './review/corpus.js'
export { codeOf, withHunks } from './review/read-edits.js'
export { isFolderOfRepositories } from './tool/roots.js'
