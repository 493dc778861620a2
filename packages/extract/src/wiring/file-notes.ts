/** One file, and the notes that every part of the walk reads or adds to. */
import type { ReferenceFact } from '@codemap/core'
import { Slot } from '@codemap/core/lowered'
import type { ListenerDraft, SymbolDraft } from '../lowering/draft.js'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { ComputedNames } from './computed-names.js'
import { Contexts } from './contexts.js'
import { Origins } from './origins.js'
import { Rows } from './rows.js'
import { Stores } from './stores.js'

/** One file, with its symbols and references in their final order. */
export interface Wired {
  root: SyntaxNode
  symbols: SymbolDraft[]
  references: ReferenceFact[]
  /** The offset of each reference. */
  starts: number[]
  language: string
  /** An object with one method may be a function. */
  functionalInterfaces: boolean
  /** The functions with no name that a route has made symbols of, each with the start of its symbol. */
  handlers: ReadonlyMap<SyntaxNode, { start: number }>
  listeners: readonly ListenerDraft[]
}

export interface FileNotes {
  file: Wired
  rows: Rows
  origins: Origins
  stores: Stores
  computed: ComputedNames
  contexts: Contexts | undefined
  /** In Java only a lambda or a method reference makes a function, and a name never stands for one. */
  namesFunctions: boolean
}

export const LAST_POSITION = Slot.block - 1
const HAS_PROPS = /^(javascript|typescript|tsx|vue|svelte|astro)$/

export function notesFor(file: Wired): FileNotes {
  const { language, symbols, references, starts } = file
  const named = new Map(symbols.map(({ nameStart }, index) => [nameStart, index + 1]))
  const [namesFunctions, hasProps] = [language !== 'java', HAS_PROPS.test(language)]
  const rows = new Rows(symbols)
  const origins = new Origins(references, starts, named, namesFunctions, hasProps)
  const contexts = hasProps ? new Contexts(rows, origins) : undefined
  return {
    file,
    rows,
    origins,
    stores: new Stores(rows, origins),
    computed: new ComputedNames(rows),
    contexts,
    namesFunctions,
  }
}
