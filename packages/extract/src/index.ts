export { decodeSource } from './decode-source.js'
export { type ExtractOptions, extractFiles, type SourceFile } from './extract-files.js'
export { languageOf } from './languages/registry.js'
export { stripComments } from './strip-comments.js'
