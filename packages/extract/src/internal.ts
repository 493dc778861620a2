/**
 * What codemap's other packages need of this one. It may change in any release.
 *
 * @module
 */
export { extractBeyond } from './extract-files.js'
export { parserAssets } from './grammars.js'
export { extensionByContent, mayBeSource } from './languages/by-content.js'
export { languageOfPath } from './languages/registry.js'
export { stripComments } from './strip-comments.js'
export { holdsSettings, maskSecrets } from './text/mask-secrets.js'
export { isReadBy, requirePlugins } from './text/plugins.js'
export { readText } from './text/read-text.js'
