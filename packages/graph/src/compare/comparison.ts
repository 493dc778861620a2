import type { CodeGraph, CodeNode, FileEdit, Finding } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import { textHeaderOf } from '../keys/text-layer.js'
import { readNumbers } from '../records/pack-links.js'
import type { FileRecord } from '../records/records.js'
import { Row } from '../records/rows.js'
import { tokenize } from './code-tokens.js'
import { Matching } from './match-nodes.js'
import { Side, type Use } from './side.js'
import { spell } from './standing.js'

/** A use in the later graph, and the same use in the earlier one unless it is new. */
export interface UsePair {
  now: Use
  was?: Use
}

export type Place = NonNullable<Finding['cause']>

/** Two graphs and the edits between them: what every check of a change starts from. */
export class Comparison {
  readonly before: Side
  readonly after: Side
  readonly edited: ReadonlySet<string>
  readonly matching: Matching
  /** By path, why an edited file's symbols cannot be believed. */
  readonly misread = new Map<string, string>()
  /** The files that were not edited, and that use an edited one or resolve differently. */
  readonly bystanders: string[] = []
  /** The uses that the edits may have affected. */
  readonly uses: UsePair[]
  private readonly unsettled = new Map<CodeNode, boolean>()

  constructor(before: CodeGraph, after: CodeGraph, edits: readonly FileEdit[]) {
    this.before = new Side(
      before,
      edits.map((edit) => [edit.path, edit.before]),
    )
    this.after = new Side(
      after,
      edits.map((edit) => [edit.path, edit.after]),
    )
    this.edited = new Set(edits.map(({ path }) => path))
    this.matching = new Matching(this.before, this.after, [...this.edited])
    for (const edit of edits) this.checkReading(edit)
    this.uses = [...edits.flatMap(({ path }) => this.usesInEdited(path)), ...this.usesInOthers()]
  }

  /** What a node of the earlier graph became, or `undefined` if it was removed. */
  later(node: CodeNode): CodeNode | undefined {
    return this.matching.later.get(node) ?? this.after.node(node.id)
  }

  earlier(node: CodeNode): CodeNode | undefined {
    return this.matching.earlier.get(node) ?? this.before.node(node.id)
  }

  hasNewSignature(old: CodeNode, now: CodeNode): boolean {
    const plain = ({ signature = '', declarations = [] }: CodeNode): string =>
      tokenize([signature, ...declarations.map((other) => other.signature ?? '')]).join(' ')
    return (old.signature !== now.signature || now.declarations !== undefined) && plain(old) !== plain(now)
  }

  /** Where a node of the earlier graph is now, or else where it was. */
  placeOf(node: CodeNode): Place {
    const { file, line = 1 } = this.later(node) ?? node
    return { file, line }
  }

  /** Where a use is after the change: in an edited file, the nearest line that reads the same. */
  placeNow({ file, line }: Place): Place | undefined {
    const { before, after, edited } = this
    if (!edited.has(file)) return { file, line }
    const old = before.fileAt(file)
    const now = old && this.later(old)?.file
    const written = before.linesOf(file)[line - 1]?.trim()
    if (!now || !written) return undefined
    const same = after.linesOf(now).flatMap((text, index) => (text.trim() === written ? index + 1 : []))
    const [nearest] = same.sort((a, b) => Math.abs(a - line) - Math.abs(b - line))
    return nearest === undefined ? undefined : { file: now, line: nearest }
  }

  /** Whether an edited file declares routes, or a file came or went, which is how some frameworks do. */
  mayChangeRoutes(): boolean {
    return [...this.edited].some((path) => {
      const [old, now] = [this.before, this.after].map((side) => side.view(path)?.record.facts.header)
      return old?.frameworks || now?.frameworks || !old !== !now
    })
  }

  /** Whether the graph can be believed when it says that a file does not define a name. */
  isComplete(path: string): boolean {
    return !this.after.view(path)?.record.facts.header.diagnostics
  }

  /** A file that stops parsing loses symbols that are still written in it. */
  private checkReading({ path, after: text }: FileEdit): void {
    const [old, now] = [this.before, this.after].map((side) => side.view(path)?.record.facts.header)
    const [problem] = now?.diagnostics ?? []
    const unparsed = !textHeaderOf(this.before.whole, path)?.problem && textHeaderOf(this.after.whole, path)?.problem
    if (problem && !old?.diagnostics && old?.layout && this.hasLostSymbols(path, text ?? ''))
      this.misread.set(path, `${problem.message}${problem.line ? ` (line ${problem.line})` : ''}`)
    else if (unparsed) this.misread.set(path, unparsed.message)
    else if (old && !now && text !== undefined) this.misread.set(path, 'it is no longer indexed')
  }

  private hasLostSymbols(path: string, text: string): boolean {
    return this.before.graph.symbolsIn(path).some((node) => !this.later(node) && text.includes(node.name))
  }

  /** Positions shift in an edited file, so its uses are paired by how they are spelled, and by their owner if possible. */
  private usesInEdited(path: string): UsePair[] {
    const file = this.after.view(path)?.fileNode
    if (!file) return []
    const earlier = new Map<string, Use[]>()
    for (const use of this.before.usesIn(this.earlier(file)?.file ?? path)) appendTo(earlier, spell(use), use)
    return this.after.usesIn(path).map((now) => {
      const alike = earlier.get(spell(now)) ?? []
      const owner = this.earlier(now.owner)
      const own = alike.filter((use) => use.owner === owner)
      const pool = own.length > 0 ? own : alike
      const offset = (use: Use): number => use.line - use.owner.startLine
      const distance = (use: Use): number => Math.abs(offset(use) - offset(now))
      return { now, was: pool.length > 0 ? pool.reduce((a, b) => (distance(b) < distance(a) ? b : a)) : undefined }
    })
  }

  private usesInOthers(): UsePair[] {
    const { before, after } = this
    const editedIds = new Set([...this.edited].flatMap((path) => before.view(path)?.record.id ?? []))
    const earlier = new Map(before.graph.sources.map((record) => [record.path, record]))
    return after.graph.sources.flatMap((record) => {
      const old = earlier.get(record.path)
      if (!old || this.edited.has(record.path) || !record.facts.header.layout) return []
      if (old.links === record.links && !readNumbers(old.links, 'targets').some((id) => editedIds.has(id))) return []
      this.bystanders.push(record.path)
      return this.unsettledIn(old, record, editedIds).map((index) => ({
        now: after.useAt(record.path, index),
        was: before.useAt(record.path, index),
      }))
    })
  }

  /** The references that lost their edge, or whose target is no longer declared as it was. */
  private unsettledIn(old: FileRecord, record: FileRecord, editedIds: ReadonlySet<number>): number[] {
    if (old.links === record.links && !this.leadsToUnsettled(old, editedIds)) return []
    const linked = this.after.linksIn(record)
    return [...this.before.linksIn(old)].flatMap(([index, links]) => {
      const isUnsettled = links.some(({ file, place }) => editedIds.has(file) && this.isUnsettled(file, place))
      return isUnsettled || !linked.has(index) ? [index] : []
    })
  }

  private leadsToUnsettled({ links }: FileRecord, editedIds: ReadonlySet<number>): boolean {
    return [readNumbers(links, 'edges'), readNumbers(links, 'foreign')].some((rows) => {
      for (let row = 0; row < rows.length; row += Row.width) {
        const file = rows[row + Row.toFile]
        if (editedIds.has(file) && this.isUnsettled(file, rows[row + Row.toNode])) return true
      }
      return false
    })
  }

  /** Whether a node of the earlier graph is no longer declared as it was. */
  private isUnsettled(file: number, place: number): boolean {
    const target = this.before.graph.views.withId(file).nodeAt(place)
    if (!this.unsettled.has(target)) {
      const now = this.later(target)
      this.unsettled.set(
        target,
        now?.id !== target.id || this.hasNewSignature(target, now) || this.hasNewConstructor(now),
      )
    }
    return this.unsettled.get(target) as boolean
  }

  private hasNewConstructor(type: CodeNode): boolean {
    return this.after.childrenOf(type).some((member) => member.kind === 'constructor' && !this.earlier(member))
  }
}
