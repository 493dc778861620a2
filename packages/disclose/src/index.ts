export { type FitOptions, type Fitted, fitBudget } from './fit-budget.js'
export { type FitSkeletonOptions, fitSkeleton } from './fit-skeleton.js'
export { type Detail, renderSkeleton, type SkeletonOptions } from './render-skeleton.js'
export { type CountTokens, type Encoding, loadTokenizer, type TokenizerOptions } from './tokenizer.js'
