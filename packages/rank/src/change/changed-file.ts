import { type CodeGraph, type CodeNode, formatId, parseId } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import type { LineEdit } from '../omissions/clues.js'

/** One file of a change. */
export interface ChangedFile {
  path: string
  /** Absent if it was deleted, or is not text. */
  node?: CodeNode
  /** Absent if the change is not made yet. */
  edit?: LineEdit
  /** The symbols that were edited, or named as about to be. */
  symbols: CodeNode[]
  /** Those of them whose own line was rewritten, as a new name or parameter does. */
  reshaped: CodeNode[]
}

/** Gathers the ids of files and symbols, and any edits, by file. `isBefore` says that the graph lacks the edits. */
export function changedFilesOf(
  graph: CodeGraph,
  ids: readonly string[],
  edits: readonly LineEdit[],
  isBefore = false,
): ChangedFile[] {
  const editsByPath = new Map(edits.map((edit) => [edit.path, edit]))
  const idsByPath = new Map<string, string[]>(edits.map(({ path }) => [path, []]))
  for (const id of ids) appendTo(idsByPath, parseId(id).file, id)
  return [...idsByPath.keys()].sort().map((path) => {
    const edit = editsByPath.get(path)
    const named = (idsByPath.get(path) ?? []).flatMap((id) => (id.includes('#') ? (graph.node(id) ?? []) : []))
    const { edited = [], reshaped = [] } = edit ? symbolsEditedBy(edit, graph.symbolsIn(path), isBefore) : {}
    return { path, node: graph.node(formatId(path)), edit, symbols: [...new Set([...named, ...edited])], reshaped }
  })
}

/** The innermost symbols around each hunk's two ends. One that was added whole is no edit of a symbol. */
function symbolsEditedBy(
  { hunks }: LineEdit,
  all: CodeNode[],
  isBefore: boolean,
): { edited: CodeNode[]; reshaped: CodeNode[] } {
  const symbols = all.filter(({ visibility }) => visibility !== 'local')
  const [edited, reshaped] = [new Set<CodeNode>(), new Set<CodeNode>()]
  let growth = 0
  for (const { line, removed, added } of hunks) {
    const first = isBefore ? line - growth : line
    const last = first + (isBefore ? removed : added).length - 1
    growth += added.length - removed.length
    const isRewrite = removed.length > 0 && added.length > 0
    const around = (from: number, to: number): CodeNode | undefined =>
      symbols.findLast(({ startLine, endLine }) => startLine <= from && to <= endLine)
    const owners = isRewrite ? [around(first, first), around(last, last)] : [around(first - 1, last + 1)]
    for (const owner of owners) if (owner) edited.add(owner)
    for (const symbol of isRewrite ? symbols : [])
      if (first <= (symbol.line ?? 0) && (symbol.line ?? 0) <= Math.min(last, first + 2)) reshaped.add(symbol)
  }
  return { edited: [...new Set([...edited, ...reshaped])], reshaped: [...reshaped] }
}
