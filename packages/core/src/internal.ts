/**
 * Small pieces that the pipeline packages share. They may change in any release.
 *
 * @module
 */
export { appendTo } from './append-to.js'
export { requireChoice, requireFraction, requirePositiveInteger } from './require.js'
