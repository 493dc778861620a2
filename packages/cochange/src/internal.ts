/**
 * What codemap's other packages need of this one. It may change in any release.
 *
 * @module
 */

export { indexKeptHistory, type KeepTable } from './index-history.js'
export { runGit, whyGitFailed } from './run-git.js'
