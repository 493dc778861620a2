/** What kind of file each is, and how near to the changed ones by its path. */
import type { CodeNode } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import { cPartOf } from '../conventions/c-headers.js'
import { isEditable } from '../conventions/kept-files.js'
import { numberPaths, termsOfPath } from '../evidence/file-index.js'
import { subjectOf } from '../evidence/file-names.js'
import { cosines, postingsOfTerms } from '../evidence/postings.js'
import type { ChangedFile } from './changed-file.js'
import type { FileList, SignTable } from './sign-table.js'

const DOCUMENT = /\.(mdx?|rst|adoc|txt)$/
const SETTINGS = /\.(json5?|ya?ml|toml|ini|cfg|xml|mod|properties|gradle|env)$|(^|\/)[^./]*$|(^|\/)\.[^/]*$/

/** The least of each sign that is given as a reason. */
const [SURE_TWIN, SIMILAR_PATH] = [0.3, 0.16]

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1)
}

/** Files of one kind have one ending, and are all tests or none. */
function kindOf({ file, role }: Pick<CodeNode, 'file' | 'role'>): string {
  return `${role === 'test'} ${file.slice(file.lastIndexOf('.') + 1)}`
}

/** By file: its folder, its kind, and its name without what marks a test or a plural. */
export function groupsOf({ files, paths }: FileList): Record<'folders' | 'kinds' | 'stems', string[]> {
  return { folders: paths.map(folderOf), kinds: files.map(kindOf), stems: files.map(plainStemOf) }
}

function plainStemOf({ file, role }: Pick<CodeNode, 'file' | 'role'>): string {
  return subjectOf(file, role === 'test')
    .replace(/[_-]/g, '')
    .replace(/s$/, '')
    .toLowerCase()
}

/** What each file is, whatever is asked. */
export function writeTraits(table: SignTable): void {
  for (const [name, values] of table.list.derived(traitsOf)) table.columns.set(name, values)
}

function traitsOf({ files }: FileList): [string, Float32Array][] {
  const traits: Record<string, (file: CodeNode) => number | boolean> = {
    size: ({ endLine }) => Math.log(2 + endLine),
    test: ({ role }) => role === 'test',
    aside: ({ role }) => role !== 'source' && role !== 'test',
    generated: ({ role }) => role === 'generated',
    past: ({ file }) => !isEditable(file),
    text: ({ format }) => format !== undefined,
    document: ({ file, format }) => format !== undefined && DOCUMENT.test(file),
    settings: ({ file, format }) => format !== undefined && SETTINGS.test(file),
  }
  return Object.entries(traits).map(([name, of]) => [`file.${name}`, Float32Array.from(files, (file) => +of(file))])
}

export function writePathSigns(table: SignTable, changed: readonly ChangedFile[]): void {
  const { paths } = table
  const share = (test: (file: ChangedFile) => unknown): number => changed.filter(test).length / changed.length
  const tests = share(({ node }) => node?.role === 'test')
  table.context.set('files', Math.log(changed.length))
  table.context.set('repository', Math.log(paths.length))
  table.context.set('tests', tests)
  table.context.set(
    'edits',
    share(({ edit }) => edit),
  )
  table.context.set(
    'symbols',
    share(({ symbols }) => symbols.length),
  )
  table.context.set(
    'texts',
    share(({ node }) => node?.format),
  )
  table.context.set(
    'newFiles',
    share(({ edit }) => edit && edit.before === undefined),
  )
  const hunks = changed.flatMap(({ edit }) => edit?.hunks ?? [])
  for (const side of ['added', 'removed'] as const)
    table.context.set(side, Math.log1p(hunks.reduce((sum, hunk) => sum + hunk[side].length, 0)) / 3)

  const kinds = new Map<string, number>()
  for (const { node } of changed) if (node) kinds.set(kindOf(node), (kinds.get(kindOf(node)) ?? 0) + 1 / changed.length)
  const groups = table.list.derived(groupsOf)
  table.fill('path.kind', (file) => kinds.get(groups.kinds[file]) ?? 0)
  writeNamesakes(table, changed)

  // The fewer files there are under the deepest folder that two share, the nearer they are.
  const [nearest, near] = [table.column('path.nearest'), table.column('path.near')]
  for (const { path } of changed) {
    let inside = [...paths.keys()]
    let reached = 0
    for (const { index } of path.matchAll(/\//g)) {
      const folder = path.slice(0, index + 1)
      inside = inside.filter((file) => paths[file].startsWith(folder))
      const nearness = Math.log(paths.length / inside.length) ** 2 / 30
      for (const file of inside) {
        nearest[file] = Math.max(nearest[file], nearness)
        near[file] += (nearness - reached) / changed.length
      }
      reached = nearness
    }
  }
  writeSimilarPaths(table, changed)
}

/** A test and its subject have one stem, and so may a header and its code, or a model, its form and its page. */
function writeNamesakes(table: SignTable, changed: readonly ChangedFile[]): void {
  const { files, paths } = table
  const depthShared = (a: string, b: string): number => {
    const own = new Set(a.split('/').slice(0, -1))
    return b.split('/').filter((part) => own.has(part)).length
  }
  const [namesakes, tested, tests] = ['namesake', 'subject', 'test'].map((name) => table.column(`path.${name}`))
  const reasons = new Map<number, string>()
  const say = (file: number, one: string, several: string): unknown =>
    reasons.set(file, changed.length > 1 ? several : one)
  for (const { path, node } of changed) {
    const isTest = node?.role === 'test'
    const same = (
      table.list.derived(filesByStem).get(plainStemOf(node ?? { file: path, role: 'source' })) ?? []
    ).filter((file) => paths[file] !== path)
    for (const file of same) {
      namesakes[file] = Math.max(namesakes[file], 1 / same.length)
      const [own, other] = [cPartOf(path), cPartOf(paths[file])]
      if (own && other && own !== other && !isTest && files[file].role !== 'test') {
        tested[file] = 1
        say(file, `its ${other}`, `the ${other} of ${path}`)
      }
    }
    const twins = same.filter((file) => (files[file].role === 'test') !== isTest)
    const odds = twins.map((file) => 4 ** depthShared(path, paths[file]) * (files[file].format ? 0.1 : 1))
    const total = odds.reduce((sum, each) => sum + each, 0)
    const values = isTest ? tested : tests
    for (const [at, file] of twins.entries()) {
      values[file] = Math.max(values[file], odds[at] / total)
      if (odds[at] / total < SURE_TWIN || files[file].format) continue
      if (isTest) say(file, 'what it tests', `what ${path} tests`)
      else say(file, 'its test', `the test of ${path}`)
    }
  }
  table.reasons.set('twin', (file) => reasons.get(file))
}

function filesByStem(list: FileList): Map<string, number[]> {
  const byStem = new Map<string, number[]>()
  for (const [file, stem] of list.derived(groupsOf).stems.entries()) appendTo(byStem, stem, file)
  return byStem
}

function writeSimilarPaths(table: SignTable, changed: readonly ChangedFile[]): void {
  const terms = postingsOfTerms(table.list.stored('paths', numberPaths))
  const [most, mean] = [table.column('path.mostAlike'), table.column('path.alike')]
  for (const { path } of changed) {
    const likeness = cosines(terms, terms.keysFor(termsOfPath(path)))
    for (let file = 0; file < likeness.length; file++) {
      most[file] = Math.max(most[file], likeness[file] ** 2)
      mean[file] += likeness[file] ** 2 / changed.length
    }
  }
  table.reasons.set('path', (file) => (most[file] >= SIMILAR_PATH ? 'has a similar path' : undefined))
}
