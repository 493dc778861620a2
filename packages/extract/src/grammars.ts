import { Language, Parser } from 'web-tree-sitter'
import { runtimeModule } from './syntax/cursor.js'

/** Gives a grammar's bytes or address. */
export type GrammarLocator = (fileName: string) => string | URL | Uint8Array

let runtime: Promise<void> | undefined
const parsers = new Map<string, Promise<Parser>>()

/** The parser for a grammar, loaded on first use. A failure is not remembered, so a later call tries again. */
export function loadParser(grammar: string, locate: GrammarLocator = shippedGrammar): Promise<Parser> {
  let parser = parsers.get(grammar)
  if (!parser) {
    parser = createParser(grammar, locate)
    parsers.set(grammar, parser)
    parser.catch(() => parsers.delete(grammar))
  }
  return parser
}

async function createParser(grammar: string, locate: GrammarLocator): Promise<Parser> {
  runtime ??= Parser.init(runtimeModule)
  await runtime
  const language = await Language.load(locate(`${grammar}.wasm`))
  return new Parser().setLanguage(language)
}

/** This module sits directly in `src` and in `dist`, so one relative path serves both. */
function shippedGrammar(fileName: string): URL {
  return new URL(`../grammars/${fileName}`, import.meta.url)
}
