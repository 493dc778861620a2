import { CodemapError, type Facts, type FileFacts, mergeFacts } from '@codemap/core'
import { checkCall, normalizePath, sealFacts } from '@codemap/core/internal'
import { bareFacts, messageOf } from './bare-facts.js'
import { type LanguageDefinition, sourceLanguageOf } from './languages/registry.js'
import { isSharedConfig, manifestFormatOf } from './manifest-names.js'
import { cleanText } from './read-syntax.js'

/** Set by the build to a hash of this package's sources and grammars. */
declare const EXTRACTOR_FINGERPRINT: string | undefined
const VERSION = typeof EXTRACTOR_FINGERPRINT === 'string' ? EXTRACTOR_FINGERPRINT : 'unbuilt'

/** Loaded for the first source file, which a query of a current index never has. */
let extractor: typeof import('./extract-source.js') | undefined

/** A file to extract. */
export interface SourceFile {
  /** Relative to the repository's root. Its extension picks the language, or else the text's `#!` line. */
  path: string
  text: string
}

/** Options of `extractFiles`. */
export interface ExtractOptions {
  /** Where to find a grammar such as `python.wasm`, for bundlers that move it. The default is this package's copy. */
  locateGrammar?: (fileName: string) => string | URL | Uint8Array
  /** Languages of your own, from `defineLanguage`. */
  languages?: readonly LanguageDefinition[]
}

/**
 * Finds the symbols, imports, exports and references of each file, and reads manifests such as tsconfig.json. Files
 * of other kinds are left out. Bad source never throws: it becomes a diagnostic of that file.
 */
export async function extractFiles(
  files: Iterable<SourceFile> | AsyncIterable<SourceFile>,
  options: ExtractOptions = {},
): Promise<Facts> {
  options = checkCall('extractFiles', {}, options, ['languages', 'locateGrammar'])
  if (typeof files !== 'object' || files === null || !(Symbol.iterator in files || Symbol.asyncIterator in files)) {
    throw new CodemapError('invalid-argument', 'files must be a list; pass [{ path, text }]')
  }
  return extractBeyond(new Set(), files, options)
}

/** `extractFiles` for a caller that has the `known` languages already. Their preludes are not lowered, nor given. */
export async function extractBeyond(
  known: ReadonlySet<string>,
  files: Iterable<SourceFile> | AsyncIterable<SourceFile>,
  { locateGrammar, languages }: ExtractOptions,
): Promise<Facts> {
  const facts: Facts = { version: VERSION, files: [], languages: {} }
  for await (const file of files) {
    const text = cleanText(file)
    const path = normalizePath(file.path)
    const language = await sourceLanguageOf(path, languages, text)
    if (language) {
      extractor ??= await import('./extract-source.js')
      const found = known.has(language.name) ? undefined : facts.languages
      facts.files.push(await extractor.extractSource(path, text, language, found, locateGrammar))
    } else {
      const manifest = await extractManifest(path, text)
      if (manifest) facts.files.push(manifest)
    }
  }
  for (const file of facts.files) file.seal = sealFacts(file)
  return mergeFacts(facts)
}

async function extractManifest(path: string, text: string): Promise<FileFacts | undefined> {
  const format = manifestFormatOf(path) ?? (isSharedConfig(path, text) ? 'tsconfig' : undefined)
  if (!format) return undefined
  const read = (await import('./manifests.js')).MANIFEST_READERS[format]
  try {
    return bareFacts(path, 'manifest', read(text))
  } catch (error) {
    const message = `${messageOf(error)}; imports that depend on this file may stay unresolved`
    return bareFacts(path, 'manifest', null, { code: 'bad-manifest', message })
  }
}
