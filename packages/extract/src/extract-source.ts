import { CodemapError, type Diagnostic, type Facts, type FileFacts } from '@codemap/core'
import type { LoweredFile, LoweredLanguage } from '@codemap/core/lowered'
import type { Parser } from 'web-tree-sitter'
import { bareFacts, messageOf } from './bare-facts.js'
import { isBinary } from './decode-source.js'
import { type GrammarLocator, loadParser } from './grammars.js'
import type { Language } from './lowering/language.js'
import { lowerFile } from './lowering/lower-file.js'
import { isMinifiedBundle } from './minified-bundle.js'
import { LimitError } from './syntax/limits.js'

/** Also adds the language to `languages`, if they are given and lack it. */
export async function extractSource(
  path: string,
  text: string,
  language: Language,
  languages: Facts['languages'] | undefined,
  locate: GrammarLocator | undefined,
): Promise<FileFacts> {
  const skip = (code: Diagnostic['code'], message: string) => bareFacts(path, language.name, null, { code, message })
  if (isBinary(text)) return skip('binary', 'not text, so it was skipped')
  if (isMinifiedBundle(path, text))
    return { ...skip('too-complex', 'a minified bundle, so it was skipped'), generated: true }
  let parser: Parser
  try {
    parser = await loadParser(language.grammar, locate)
    if (languages) languages[language.name] ??= await loadLanguage(language, locate)
  } catch (error) {
    // Every other file would fail too, and leave an empty answer.
    if (error instanceof CodemapError && error.code === 'missing-assets') throw error
    return skip(
      'grammar-unavailable',
      `the ${language.name} grammar did not load (${messageOf(error)}); reinstall @codemap/extract`,
    )
  }
  try {
    return lowerFile(path, text, language, parser)
  } catch (error) {
    parser.reset()
    if (error instanceof LimitError) return skip(error.code, `${error.message}, so it was skipped`)
    if (error instanceof RangeError) return skip('too-deep', 'nested too deeply, so it was skipped')
    return skip('unreadable', `extraction failed (${messageOf(error)}), so it was skipped`)
  }
}

const loweredPreludes = new Map<string, LoweredLanguage['prelude']>()

/** A language's traits and lowered prelude. A prelude is lowered once, however many languages share it. */
async function loadLanguage(language: Language, locate: GrammarLocator | undefined): Promise<LoweredLanguage> {
  let prelude = loweredPreludes.get(language.prelude)
  if (!prelude) {
    const parser = await loadParser(language.preludeGrammar ?? language.grammar, locate)
    const lowered = lowerFile('prelude', language.prelude, { ...language, unwrap: undefined }, parser)
      .lowered as LoweredFile
    prelude = { ...lowered, references: [], heirs: [], imports: [] }
    loweredPreludes.set(language.prelude, prelude)
  }
  return { traits: language.traits, prelude }
}
