/**
 * What a map needs of this package, and no more. It may change in any release.
 *
 * @module
 */
export { orientationOf } from './map/orientation.js'
export { rankingOf, rankSymbols } from './map/rank-symbols.js'
