/** The files that keys and requests tie to the changed ones: templates, catalogues, schemas, clients and handlers. */
import { type CodeNode, parseId } from '@codemap/core'
import type { Link } from '@codemap/core/internal'
import type { Corpus } from '../omissions/clues.js'
import type { ChangedFile } from './changed-file.js'
import type { SignTable } from './sign-table.js'

export function writeLinkSigns(table: SignTable, { graph, linksOf }: Corpus, changed: readonly ChangedFile[]): void {
  const names = ['file', 'edited', 'field', 'editedField'].map((name) => `links.${name}`)
  for (const name of names) table.column(name)
  const best = new Map<string, { worth: number; own: CodeNode; tie: Link }>()
  for (const { node, symbols } of changed) {
    if (!node) continue
    const isEdited = ({ startLine, endLine }: CodeNode): boolean =>
      symbols.some((symbol) => symbol.startLine <= startLine && endLine <= symbol.endLine)
    for (const own of [node, ...graph.symbolsIn(node.file)]) {
      const ties = linksOf(own.id).filter(({ other }) => parseId(other).file !== node.file)
      const byFile = new Map(ties.map((tie) => [parseId(tie.other).file, tie]))
      for (const [file, tie] of byFile) {
        const [whole, part] = tie.via === 'field' ? names.slice(2) : names
        table.add(whole, file, 1 / byFile.size)
        if (isEdited(own)) table.add(part, file, 1 / byFile.size)
        const worth = (isEdited(own) ? 10 : 1) / byFile.size
        if (worth > (best.get(file)?.worth ?? TELLING)) best.set(file, { worth, own, tie })
      }
    }
  }
  table.temper(...names)
  table.reasons.set('links', (file) => {
    const { own, tie } = best.get(table.paths[file]) ?? {}
    return own && tie && describe(tie, own, graph.node(tie.other) as CodeNode)
  })
}

/** A tie that more files share than one over this is no reason. */
const TELLING = 0.04

function describe({ isLeaving, via }: Link, own: CodeNode, other: CodeNode): string {
  if (via === 'field') return `has the field \`${isLeaving ? other.name : own.name}\``
  if (!isLeaving) return `reaches \`${own.name}\` by ${via}`
  if (other.kind === 'file') return `is named in \`${own.name}\``
  return `defines \`${other.name}\`, which \`${own.name}\` reaches by ${via}`
}
