import type { Channels, CodeGraph } from '@codemap/core'
import { ChannelWriter, checkCall, columnsOf, derived, type GraphColumns } from '@codemap/core/internal'
import { basesOf, isTest, partOf, pathTermsOf, traitsOf, twinsOf, usesOf } from '../evidence/file-index.js'
import { fileNamesOf } from '../evidence/file-names.js'
import { cosines, filesOf, keysOf, overlaps } from '../evidence/postings.js'
import { describeTie, inward, nodesOf, outward, targetsFrom } from '../evidence/ties.js'
import { type Seed, seedsIn } from './seeds.js'
import { writeSharedText } from './shared-text.js'

/**
 * What the code ties to some files or symbols, for `blendCascade`: uses in both directions, inheritance, tests, shared
 * names and words, and paths. A seed that is not in the graph adds nothing.
 */
export function graphChannels(graph: CodeGraph, seeds: Iterable<string>): Channels {
  checkCall('graphChannels', { graph, seeds })
  const columns = columnsOf(graph)
  const writer = new ChannelWriter('graph', derived(columns, fileNamesOf).ids)
  const starts = seedsIn(columns, seeds)
  const edited = new Set(starts.flatMap((seed) => (seed.edited.length > 0 ? seed.file : [])))
  writer.describe('edited', (file) => Number(edited.has(file)))
  for (const seed of starts) {
    writeUses(columns, seed.id, seed.nodes, ['uses', 'usedBy'], writer, seed.edited.length > 0)
    writeUses(columns, seed.id, seed.edited, ['editUses', 'editUsedBy'], writer)
    writeInheritance(columns, seed, writer)
    writePaths(columns, seed, writer)
    writeSharedText(graph, columns, seed, writer)
  }
  return { ...writer.channels, ...derived(columns, traitsOf) }
}

/** `isWider` says that the nodes are more than the symbols which were named. */
function writeUses(
  columns: GraphColumns,
  from: string,
  nodes: number[],
  [out, back]: string[],
  writer: ChannelWriter,
  isWider = false,
): void {
  const user = isWider ? "the seed's file" : 'the seed'
  const uses = derived(columns, usesOf)
  const own = new Set(nodes)
  writer.add(out, from, outward(columns, uses, targetsFrom(columns, nodes)).map(Math.log1p), (file) => {
    const { verb, name } = describeTie(columns, nodes, (node) => columns.nodes.file[node] === file) ?? {}
    return verb === 'imports' ? `${user} imports it` : `defines ${name}, which ${user} ${verb}`
  })
  writer.add(back, from, inward(uses, nodes).map(Math.log1p), (file) => {
    const { verb, name } = describeTie(columns, nodesOf(columns, file), (node) => own.has(node)) ?? {}
    return `${verb} ${name}${isWider ? ` in ${user}` : ''}`
  })
}

function writeInheritance(columns: GraphColumns, { id, file, nodes }: Seed, writer: ChannelWriter): void {
  const bases = derived(columns, basesOf)
  const own = keysOf(bases, file)
  const heirs = inward(bases, nodes)
  writer.add(
    'inheritance',
    id,
    outward(columns, bases, own).map((sum, other) => Math.log1p(sum + heirs[other])),
  )
  writer.add('siblings', id, overlaps(bases, own, (_, files) => 1 / files).map(Math.log1p), (other) => {
    const [base] = own.filter((key) => filesOf(bases, key).includes(other))
    return `also implements \`${columns.nodeAt(base).name}\``
  })
}

function writePaths(columns: GraphColumns, { id, file }: Seed, writer: ChannelWriter): void {
  const { paths } = columns
  writer.add('twin', id, twinsOf(columns, file), (other) =>
    isTest(columns, file) ? 'what it tests' : `its ${partOf(columns, other)}`,
  )
  const terms = derived(columns, pathTermsOf)
  writer.add('path', id, cosines(terms, keysOf(terms, file)), () => 'has a similar path', 0.4)
  // The fewer files there are under the deepest folder that two share, the nearer they are.
  const nearness = new Float64Array(paths.length)
  let inside = [...paths.keys()]
  for (const { index } of paths[file].matchAll(/\//g)) {
    const folder = paths[file].slice(0, index + 1)
    inside = inside.filter((other) => paths[other].startsWith(folder))
    for (const other of inside) nearness[other] = Math.log(paths.length / inside.length) ** 2 / 10
  }
  writer.add('nearness', id, nearness)
}
