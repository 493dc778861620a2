/**
 * What a review needs of this package, and no more. It may change in any release.
 *
 * @module
 */
export { findOmissions } from './omissions/find-omissions.js'
