import { ASSETS_FOLDER, findAsset, isOnNode } from '@codemap/core/internal'
import type { Grammar, GrammarParser } from './syntax/grammar.js'

/** Gives a grammar's bytes or address. */
export type GrammarLocator = (fileName: string) => string | URL | Uint8Array

const GRAMMARS = '@codemap/extract/grammars'
const RUNTIME = 'web-tree-sitter/web-tree-sitter.wasm'

const parsers = new WeakMap<Grammar, Promise<GrammarParser>>()

/** The parser for a grammar, loaded on first use. A failure is not remembered, so a later call tries again. */
export function loadParser(grammar: Grammar, locate: GrammarLocator = shippedGrammar): Promise<GrammarParser> {
  let parser = parsers.get(grammar)
  if (!parser) {
    parser = import('./syntax/create-parser.js').then(({ createParser }) =>
      createParser(grammar, grammar.source ?? locate(`${grammar.name}.wasm`), isOnNode() ? runtimePath : undefined),
    )
    parsers.set(grammar, parser)
    parser.catch(() => parsers.delete(grammar))
  }
  return parser
}

/** What a bundle needs beside it to parse: each place there, with the file or folder to copy to it. */
export function parserAssets(): [place: string, source: string][] {
  return [
    [`${ASSETS_FOLDER}/${GRAMMARS}`, grammarPath('')],
    [`${ASSETS_FOLDER}/${RUNTIME}`, runtimePath()],
  ]
}

/** This module sits directly in `src` and in `dist`, so one relative path serves both. */
function shippedGrammar(fileName: string): string | URL {
  return isOnNode() ? grammarPath(fileName) : new URL(`../grammars/${fileName}`, import.meta.url)
}

function grammarPath(fileName: string): string {
  const folders = ['../grammars', 'codemap/grammars', GRAMMARS]
  return findAsset(
    folders.map((folder) => `${folder}/${fileName}`),
    import.meta.url,
  )
}

function runtimePath(): string {
  return findAsset([RUNTIME], import.meta.url)
}
