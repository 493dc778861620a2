/** The page's data, arranged for drawing: a tree from the root folder down to symbols, and the ties of a file. */
import type { PageData, PageFile, PageSymbol } from '../page-data.js'
import { folderOf, nameOf } from './elements.js'

/** A folder, a file or a symbol. */
export interface Place {
  name: string
  /** A symbol has that of its file. */
  path: string
  lines: number
  /** Largest first. A file's are made by `symbolsOf`. */
  children: Place[]
  /** The files at or under it. */
  files: PageFile[]
  /** `rest` stands for the contents of its folder that are too small to draw. */
  kind: 'folder' | 'file' | 'symbol' | 'rest'
  symbol?: PageSymbol
}

/** The share at which a part stands for the whole. */
const DOMINANT = 0.8

export class Model {
  readonly findings: PageData['findings']
  readonly files: PageFile[]
  private readonly byPath: Map<string, PageFile>
  private readonly used = new Map<PageFile, [PageFile, number][]>()
  private readonly trees = new Map<boolean, Map<string, Place>>()

  constructor({ findings, files }: PageData) {
    this.findings = findings
    this.files = files
    this.byPath = new Map(files.map((file) => [file.path, file]))
    for (const file of files) this.used.set(file, [])
    for (const file of files) for (const [user, uses] of file.dependents) this.used.get(files[user])?.push([file, uses])
  }

  file(path: string | undefined): PageFile | undefined {
    return this.byPath.get(path ?? '')
  }

  /** The place with this path, or else the root. */
  place(path: string | undefined, withAll: boolean): Place {
    const tree = this.tree(withAll)
    return tree.get(path ?? '') ?? (tree.get('') as Place)
  }

  /** The shortest end of a path that no other source file or folder has, such as `math/index.ts`. */
  shortNameOf(path: string): string {
    let name = nameOf(path)
    const namesakes = [...this.tree(false).keys()].filter((other) => other !== path && nameOf(other) === name)
    while (name !== path && namesakes.some((other) => `/${other}`.endsWith(`/${name}`)))
      name = `${nameOf(path.slice(0, -name.length - 1))}/${name}`
    return name
  }

  /** The outermost folder that is little more than this one, since `math` says more than the `src` in it. */
  outerFolderOf(path: string): string {
    const most = this.place(path, false).files.length / DOMINANT
    let outer = path
    while (outer.includes('/') && this.place(folderOf(outer), false).files.length <= most) outer = folderOf(outer)
    return outer
  }

  dependentsOf(file: PageFile): [PageFile, number][] {
    return file.dependents.map(([user, uses]) => [this.files[user], uses])
  }

  dependenciesOf(file: PageFile): [PageFile, number][] {
    return (this.used.get(file) ?? []).toSorted((a, b) => b[1] - a[1])
  }

  /** The files with which it has the most uses either way, for their number of uses in all. */
  closestTo(file: PageFile): PageFile[] {
    const tiesOf = (end: PageFile): [PageFile, number][] => [...this.dependentsOf(end), ...(this.used.get(end) ?? [])]
    const scores = new Map<PageFile, number>()
    for (const [other, uses] of tiesOf(file)) {
      const total = tiesOf(other).reduce((sum, tie) => sum + tie[1], 1)
      scores.set(other, (scores.get(other) ?? 0) + uses / Math.sqrt(total))
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([other]) => other)
  }

  private tree(withAll: boolean): Map<string, Place> {
    const tree = this.trees.get(withAll) ?? treeOf(this.files.filter(({ isSource }) => isSource || withAll))
    this.trees.set(withAll, tree)
    return tree
  }
}

/** Whether one child is nearly all of a place. */
export function isWrapper({ children, lines }: Place): boolean {
  return children.length > 0 && children[0].lines >= DOMINANT * lines
}

/** A file's symbols as places, each with its members. */
export function symbolsOf(file: PageFile): Place[] {
  const top: Place[] = []
  const places: Place[] = []
  for (const symbol of file.symbols) {
    const [name, , , lines, parent] = symbol
    const place: Place = { name, path: file.path, lines, children: [], files: [file], kind: 'symbol', symbol }
    places.push(place)
    const siblings = places[parent]?.children ?? top
    siblings.push(place)
  }
  // Some languages define a type's methods outside it.
  for (const place of places.reverse()) {
    place.lines = Math.max(
      place.lines,
      place.children.reduce((sum, { lines }) => sum + lines, 0),
    )
    place.children.sort(largestFirst)
  }
  return top.sort(largestFirst)
}

export function qualifiedNameOf({ symbols }: PageFile, symbol: PageSymbol): string {
  let name = symbol[0]
  for (let parent = symbol[4]; parent >= 0; parent = symbols[parent][4]) name = `${symbols[parent][0]}.${name}`
  return name
}

function treeOf(files: PageFile[]): Map<string, Place> {
  const places = new Map<string, Place>()
  const placeAt = (path: string, kind: Place['kind']): Place => {
    let place = places.get(path)
    if (place) return place
    place = { name: nameOf(path), path, lines: 0, children: [], files: [], kind }
    places.set(path, place)
    if (path !== '') placeAt(folderOf(path), 'folder').children.push(place)
    return place
  }
  placeAt('', 'folder')
  for (const file of files) {
    for (let place = placeAt(file.path, 'file'); ; place = placeAt(folderOf(place.path), 'folder')) {
      place.lines += Math.max(1, file.lines)
      place.files.push(file)
      if (place.path === '') break
    }
  }
  for (const place of places.values()) place.children = place.children.map(skipLoneFolders).sort(largestFirst)
  return places
}

/** A folder that holds nothing but another is drawn as one with it, as `com/example`. */
function skipLoneFolders(place: Place): Place {
  if (place.children.length !== 1 || place.children[0].kind !== 'folder') return place
  const inner = skipLoneFolders(place.children[0])
  return Object.assign(inner, { name: inner.path.slice(place.path.length - nameOf(place.path).length) })
}

export function largestFirst(a: Place, b: Place): number {
  return b.lines - a.lines
}
