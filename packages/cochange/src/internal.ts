/**
 * What codemap's other packages need of this one. It may change in any release.
 *
 * @module
 */
export { runGit, whyGitFailed } from './run-git.js'
