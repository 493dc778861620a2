/**
 * Keeps the edges that keys make, and mends them after an edit. A file's edges depend on its own text and on what it asks
 * of the others: their paths, symbols, routes and inheritance. It is joined again only if one of those has changed. Any
 * string may name a text file or a key, so a change of those joins every file again.
 *
 * @module
 */
import type { CodeNode } from '@codemap/core'
import {
  appendTo,
  BY_STRUCTURE,
  columnsOf,
  compareText,
  EDGE_KINDS,
  hashText,
  mixHashes,
  type Shelf,
} from '@codemap/core/internal'
import type { FileRecord } from '../records/records.js'
import { joinEdges } from '../store/edges.js'
import { isSettingsModule } from './defined-keys.js'
import { joinKeys, type Keys, keysByPath } from './join-keys.js'
import { type FileLinks, inOrder, PackedLinks, packLinks } from './packed-links.js'
import { pageRequests } from './page-requests.js'
import { linksOnShelf, type ShelvedLinks, shelveLinks } from './shelved-links.js'
import type { TextLayer } from './text-layer.js'

/** What the links were joined from, which is read only to mend them. */
interface Sources {
  whole: string
  /** Stands for what every file depends on. */
  shared: string
  /** By a space of keys: stands for what its uses depend on, besides names. */
  spaces: Map<string, string>
  /** By path, for every file. */
  stamps: Map<string, string | undefined>
  /** By path: stands for the symbols of a source file. */
  shapes: Map<string, string>
  /** By path, the hashes of the names that a file looked up; and by such a hash, the symbols that have the name. */
  asked: Map<string, number[]>
  holders: Map<number, Holder[]>
}

type Kept = ShelvedLinks & Sources

/** The path of a symbol, and a hash of all that a key can see of it. */
type Holder = [path: string, print: number]
type Inputs = Pick<Kept, 'shared' | 'spaces' | 'stamps' | 'shapes'>

const INHERITING = [EDGE_KINDS.indexOf('inherits'), EDGE_KINDS.indexOf('overrides')]

/** By the path of the file that they start in. */
export function linksByFile(layer: TextLayer): Map<string, FileLinks> {
  const { code } = layer
  const { shelf } = code.views
  const links = linksOnShelf(shelf, 'links')
  if (links && links.whole === shelf?.whole) return inOrder([...links.files, ...links.extended])
  const sources = links && shelf?.get<Sources>('link_sources', '')
  const earlier = links && sources?.whole === links.whole ? { ...links, ...sources } : undefined
  const keys = keysByPath(layer)
  const inputs = shelf && inputsOf(layer, shelf)
  const base = earlier?.shared === inputs?.shared ? earlier : undefined
  const { stale, moved } = (base && inputs && compare(layer, keys, base, inputs)) ?? {}
  const lasting = <Value>(byPath: Map<string, Value> = new Map()): [string, Value][] =>
    [...byPath].filter(([path]) => !stale?.has(path) && inputs?.stamps.has(path))
  const joined = joinKeys(layer, keys, (path) => stale?.has(path) ?? true)
  const old = new PackedLinks(new Map(lasting(base?.files).filter(([path]) => moved?.has(path))))
  const files = inOrder([
    ...lasting(base?.files),
    ...packLinks([...old.edges, ...joined.edges], [...old.calls({}), ...joined.calls], (id) => layer.placeOf(id)),
  ])
  const extended = extend(layer, keys, files)
  if (shelf && inputs) {
    const asked = new Map(lasting(base?.asked))
    const holders = new Map([...asked.values()].flat().map((hash) => [hash, base?.holders.get(hash) ?? []]))
    for (const [path, hashes] of joined.asked) asked.set(path, [...hashes])
    for (const hash of new Set([...joined.asked.values()].flatMap((hashes) => [...hashes])))
      holders.set(
        hash,
        code.symbolsHashed(hash).map((node) => holderOf(node, layer)),
      )
    const { whole } = shelf
    shelveLinks(shelf, 'links', links, files, extended)
    shelf.put('link_sources', '', { whole, ...inputs, asked, holders } satisfies Sources)
  }
  return inOrder([...files, ...extended])
}

/** The files to join again, and those whose edges stand but end in a file whose symbols have other places now. */
function compare(
  layer: TextLayer,
  keys: Map<string, Keys>,
  earlier: Kept,
  now: Inputs,
): Record<'stale' | 'moved', Set<string>> {
  const differing = (part: 'stamps' | 'shapes' | 'spaces'): string[] =>
    [...earlier[part].keys(), ...now[part].keys()].filter((key) => earlier[part].get(key) !== now[part].get(key))
  const [reshaped, spaces] = [new Set(differing('shapes')), new Set(differing('spaces'))]
  const [stale, moved] = [new Set([...differing('stamps'), ...reshaped]), new Set<string>()]
  const holders = new Map<number, Holder[]>()
  for (const node of [...reshaped].sort(compareText).flatMap((path) => layer.code.symbolsIn(path)))
    appendTo(holders, hashText(node.name), holderOf(node, layer))
  const names = new Set<number>()
  for (const [hash, all] of earlier.holders)
    if (`${all.filter(([path]) => reshaped.has(path))}` !== `${holders.get(hash) ?? ''}`) names.add(hash)
  for (const [path, hashes] of earlier.asked) if (hashes.some((hash) => names.has(hash))) stale.add(path)
  for (const [path, { uses }] of keys) if (uses.some(({ space }) => spaces.has(space))) stale.add(path)
  const handling = layer.code.views.frameworks.handlingPaths
  for (const [path, { targets }] of earlier.files) {
    // A handler may have another name at the same place, and a plugin's symbol may have lost its name to the code.
    const mayBeRenamed = (target: string): boolean => layer.texts.has(target) || handling.has(target)
    for (const target of targets) if (reshaped.has(target)) (mayBeRenamed(target) ? stale : moved).add(path)
  }
  return { stale, moved }
}

function holderOf(
  { id, file, kind, role, visibility, complexity, parent = '' }: CodeNode,
  { code }: TextLayer,
): Holder {
  const { language } = code.views.withPath(file)?.fileNode ?? {}
  return [
    file,
    hashText(`${[id, kind, role, visibility, complexity === undefined, code.node(parent)?.kind, language]}`),
  ]
}

function extend(layer: TextLayer, keys: Map<string, Keys>, files: Map<string, FileLinks>): Map<string, FileLinks> {
  const { edges, calls } = pageRequests(layer, keys, files)
  const paths = new Set([...edges.map(({ sites }) => sites[0]), ...calls].map(({ file }) => file))
  const old = new PackedLinks(new Map([...files].filter(([path]) => paths.has(path))))
  return packLinks(joinEdges([...old.edges, ...edges]), [...old.calls({}), ...calls], (id) => layer.placeOf(id))
}

function inputsOf(layer: TextLayer, shelf: Shelf): Inputs {
  const { code, texts } = layer
  const shapeOf = ({ role, facts: { header } }: FileRecord): string => `${role} ${header.language} ${header.offers}`
  const shapes = new Map(code.sources.map((source) => [source.path, shapeOf(source)]))
  const routes = shelf.digest(code.views.frameworks.routesAsText)
  const hasProcedures = [...texts.values()].some(({ header }) => header.format === 'protobuf')
  const shared = [
    ...Array.from(texts, ([path, { header }]) => [
      path,
      header.format,
      header.role,
      header.template,
      header.offers,
      code.views.withPath(path)?.record.role,
    ]),
    ...[...shapes].filter(([path]) => isSettingsModule(path)),
    ...layer.copies,
    hasProcedures && routes,
  ]
  return {
    shared: shelf.digest(shared.join('\0')),
    spaces: new Map([
      ['path', shelf.digest([...shapes.keys()].join('\0'))],
      ['route', routes],
      ['symbol', `${inheritanceOf(layer)}`],
    ]),
    stamps: new Map([...shapes.keys(), ...layer.paths].map((path) => [path, shelf.stampOf(path)])),
    shapes,
  }
}

/** A hash of what inherits from or overrides what. Nodes count by their file and place, which other files do not move. */
function inheritanceOf({ code }: TextLayer): number {
  const { edges, nodes, paths, fileStarts } = columnsOf(code)
  const { starts, to, kind } = edges
  const pathHashes = paths.map((path) => hashText(path))
  const add = (hash: number, node: number): number =>
    mixHashes(mixHashes(hash, pathHashes[nodes.file[node]]), node - fileStarts[nodes.file[node]])
  let hash = 0
  for (let node = 0; node + 1 < starts.length; node++)
    for (let edge = starts[node]; edge < starts[node + 1]; edge++)
      if (INHERITING.includes(kind[edge] % BY_STRUCTURE)) hash = add(add(hash, node), to[edge])
  return hash
}
