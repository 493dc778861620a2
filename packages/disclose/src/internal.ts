/**
 * What codemap's other packages need of this one. It may change in any release.
 *
 * @module
 */
export { renderCascadeSkeletons } from './answers/cascade-skeletons.js'
export { type ChangePlan, changeSections, type FileToTouch } from './answers/change-sections.js'
export { impactSections, locationSections } from './answers/explore-sections.js'
export { unmatched } from './answers/graph-wording.js'
export { count, type Listing, renderListing } from './answers/listing.js'
export { renderNeighbours } from './answers/neighbours.js'
export { renderOrientation } from './answers/render-orientation.js'
export { REVIEW_FORMATS, renderEditFindings, renderReview } from './answers/review.js'
export { dataKeys, renderSearch } from './answers/search-answer.js'
export type { Section } from './source/render-exploration.js'
export { counterFor, tokenizerAssets } from './tokenizer.js'
