/**
 * What a join may ask of the files. Questions are noted in `reads`, so that the join's result can outlast an edit that
 * changes no answer. A question about one node notes that node. To be handed a file notes all of it.
 *
 * Inheritance, paths, roles and manifests are not noted, since any change of them ends the result. A rule may read only
 * those through `files`.
 *
 * @module
 */
import { appendTo, hashText, type PathNote, remembered, type UrlNote } from '@codemap/core/internal'
import { noReads, Read, type Reads } from '../mend/reads.js'
import type { CodeReference, CodeSymbol } from '../records/code.js'
import type { RecordFiles } from '../store/record-files.js'
import type { NodeNotes, NotedFile, NoteKind } from './noted-file.js'

const DEEPEST = 12

export class NotedFiles {
  /** A node and all that it inherits from or overrides, nearest first. */
  readonly lineOf = remembered((node: number): readonly number[] => {
    const line = new Set([node])
    for (const each of line) for (const base of this.home(each).bases.get(each) ?? []) line.add(base)
    return [...line]
  })
  private readonly ownBaseNames = remembered((type: number): string[] => {
    const file = this.read(type, Read.symbol)
    return file
      .referencesBy(type)
      .flatMap((index) => (file.references[index].kind === 'inherit' ? file.references[index].name : []))
  })
  private readonly declarers = new Map<string, Map<number, number | undefined>>()
  private allNoted?: NotedFile[]
  private allFlags?: Set<string>
  private overriders?: Map<number, number[]>

  constructor(
    readonly files: RecordFiles,
    readonly reads: Reads = noReads(files),
  ) {}

  /** The files that have routes, beans or messages. */
  get noted(): NotedFile[] {
    this.allNoted ??= this.having('any')
    return this.allNoted
  }

  get flags(): Set<string> {
    this.allFlags ??= new Set(this.noted.flatMap(({ notes }) => notes.flags ?? []))
    return this.allFlags
  }

  /** Those of `noted` that have notes of some kinds. */
  having(...lists: NoteKind[]): NotedFile[] {
    for (const list of lists) this.reads.lists.add(list)
    const { files } = this
    return files.withNotes.flatMap((rank) => (files.notedAt(rank).has(lists) ? this.at(rank) : []))
  }

  at(rank: number): NotedFile {
    return this.read(this.files.starts[rank], Read.whole)
  }

  around(node: number): NotedFile {
    return this.at(this.files.rankOf(node))
  }

  /** `undefined` for a file. */
  symbolAt(node: number): CodeSymbol | undefined {
    const file = this.read(node, Read.symbol)
    return node === file.first ? undefined : file.code.symbols.at(node - file.first - 1)
  }

  parentOf(node: number): number {
    return this.home(node).first + (this.symbolAt(node)?.parent ?? -1) + 1
  }

  /** That of the node's file. */
  roleOf(node: number): string {
    return this.read(node, Read.symbol).role
  }

  /** The notes on a node, with the file in which their references are to be looked up. */
  notesOn(node: number): (NodeNotes & { file: NotedFile }) | undefined {
    const isNew = !(this.reads.marks[node] & Read.notes)
    const file = this.read(node, Read.notes)
    const notes = file.notesOn(node)
    if (notes && isNew && this.files.shelf) this.reads.notes.set(node, file.printOfNotesOn(node) as number)
    return notes && { ...notes, file }
  }

  /** The URLs that a node holds under some keys, each with its file. */
  urlsIn(node: number, keys: string): [NotedFile, UrlNote][] {
    const notes = this.notesOn(node)
    return (
      notes?.urls.flatMap((note): [NotedFile, UrlNote][] => (note[1] === keys ? [[notes.file, note[2]]] : [])) ?? []
    )
  }

  /** A path of a file's notes, with its constants filled in. */
  textOf(file: NotedFile, path: PathNote, depth = 0): string {
    const constantOf = (reference: number): string | undefined => {
      const node = depth < DEEPEST ? file.targetOf(reference) : undefined
      const notes = node === undefined ? undefined : this.notesOn(node)
      return notes?.constants[0] && this.textOf(notes.file, notes.constants[0][1], depth + 4)
    }
    return path
      .map((part) => (typeof part === 'string' ? part : (constantOf(part.reference) ?? `\${${part.name}}`)))
      .join('')
  }

  /** The type that a construction makes, or the class that a file is there for. */
  typeOf(node: number): number {
    const symbol = this.symbolAt(node)
    if (symbol) return symbol.kind === 'constructor' ? this.parentOf(node) : node
    const { code, rank } = this.around(node)
    const plain = (name: string): string => name.replace(/.*[/:]|\.\w+$|_/g, '').toLowerCase()
    const names = [...code.symbols].map(({ kind, name }) => (kind === 'class' ? plain(name) : undefined))
    const named = names.indexOf(plain(this.files.sources[rank].path))
    return node + (named < 0 ? names.findIndex((name) => name !== undefined) : named) + 1
  }

  /** The methods, in files with notes, that override one directly. */
  overridersOf(method: number): number[] {
    if (!this.overriders) {
      this.overriders = new Map()
      for (const { bases } of this.noted)
        for (const [node, above] of bases) for (const base of above) appendTo(this.overriders, base, node)
    }
    return this.overriders.get(method) ?? []
  }

  /** The first symbol of a name directly inside a node. */
  childOf(node: number, name: string): number | undefined {
    return this.firstChild([node], name)
  }

  memberOf(type: number, name: string): number | undefined {
    return this.firstChild(this.lineOf(type), name)
  }

  /** The nearest class in a type's line that declares a member, or that assigns a URL to it. */
  declarerOf(type: number, name: string): number | undefined {
    const known = this.declarers.get(name) ?? new Map<number, number | undefined>()
    if (!known.has(type)) {
      const declarer = this.lineOf(type).find(
        (owner) => this.childOf(owner, name) !== undefined || this.urlsIn(owner, `.${name}`).length > 0,
      )
      this.declarers.set(name, known.set(type, declarer))
    }
    return known.get(type)
  }

  /** The names of all that a type inherits from, in the repository or not. */
  baseNamesOf(type: number): string[] {
    return this.lineOf(type).flatMap((owner) => this.ownBaseNames(owner))
  }

  /** The other nodes that a symbol's own references lead to. */
  targetsOf(node: number): number[] {
    const file = this.around(node)
    return file
      .referencesBy(node)
      .flatMap((index) => file.targetOf(index) ?? [])
      .filter((each) => each !== node)
  }

  /** The references that a symbol makes itself. */
  referencesOf(node: number): CodeReference[] {
    const file = this.around(node)
    return file.referencesBy(node).map((index) => file.references[index])
  }

  private firstChild(owners: readonly number[], name: string): number | undefined {
    const hash = hashText(name)
    this.reads.memberNames.add(hash)
    for (let at = 0; at < owners.length; at++) {
      const child = this.read(owners[at], Read.symbol).childOf(owners[at], name, hash)
      if (child === undefined) continue
      this.reads.marks[child] |= Read.symbol
      return child
    }
    return undefined
  }

  private read(node: number, what: number): NotedFile {
    this.reads.marks[node] |= what
    return this.home(node)
  }

  private home(node: number): NotedFile {
    return this.files.notedAt(this.files.rankOf(node))
  }
}
