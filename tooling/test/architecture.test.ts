import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { extractFiles, findDependencies, openRepo } from '@codemap/sdk'
import { build } from 'tsup'
import { expect, test } from 'vitest'
import { packageNames } from '../../scripts/workspace.mjs'
import { makeFolder, projectRoot } from '../folders.js'

const PIPELINE = ['extract', 'readers', 'graph', 'rank', 'cochange', 'disclose']
const read = (path) => readFileSync(join(projectRoot, path), 'utf8')
const manifestOf = (folder) => JSON.parse(read(`${folder}/package.json`))
const packageOf = (path) => path.split('/')[1]

const { graph } = await openRepo(projectRoot, { cache: false, include: ['packages/*/src/**'] })
const sources = (await extractFiles(graph.files().map(({ file }) => ({ path: file, text: read(file) })))).files
const importing = (pattern) =>
  sources.filter(({ imports }) => imports.some(({ specifier }) => pattern.test(specifier))).map(({ path }) => path)

test('by our own graph, each pipeline package uses core and nothing else', () => {
  const uses = findDependencies(graph).dependencies.map(({ from, to }) => [packageOf(from), packageOf(to)])
  const below = uses.filter(([from, to]) => from !== to && [...PIPELINE, 'core'].includes(from))
  expect([...new Set(below.map((pair) => pair.join(' ')))].sort()).toEqual(
    PIPELINE.map((name) => `${name} core`).sort(),
  )
})

test('packages use each other by entry points only, and only extract and graph know the lowered forms', () => {
  expect(importing(/\/src\/|^@codemap\/\w+\/(?!lowered$|internal(-\w+)?$|records$|fit$|git$|isomorphic-git$)/)).toEqual(
    [],
  )
  expect([...new Set(importing(/^@codemap\/core\/lowered$/).map(packageOf))]).toEqual(['extract', 'graph'])
})

test('the sdk, cli and bench take from the internals of core only plain functions and the check of arguments', () => {
  const taken = sources
    .filter(({ path }) => !PIPELINE.includes(packageOf(path)))
    .flatMap(({ imports }) => imports.filter(({ specifier }) => specifier === '@codemap/core/internal'))
    .flatMap(({ names }) => names.map(({ name }) => name))
  expect([...new Set(taken)].sort()).toEqual([
    'HANDED_ON',
    'appendTo',
    'checkCall',
    'compareText',
    'hashText',
    'isWithin',
    'normalizePath',
    'printable',
  ])
})

test('the resolver never names a language', () => {
  const resolver = sources.filter(({ path }) => /^packages\/graph\/src\/(resolve|infer|link|modules)\//.test(path))
  expect(resolver.length).toBeGreaterThan(20)
  expect(
    resolver.filter(({ path }) =>
      /['"`](typescript|tsx|javascript|python|java|go|rust|kotlin|swift|csharp|cpp|ruby|php)['"`]/.test(read(path)),
    ),
  ).toEqual([])
})

test('below the sdk only the git reader imports from Node, and nothing anywhere uses the network', () => {
  expect(importing(/^node:/).filter((path) => [...PIPELINE, 'core'].includes(packageOf(path)))).toEqual([
    'packages/cochange/src/find-git.ts',
    'packages/cochange/src/run-git.ts',
  ])
  expect(importing(/^node:(https?|http2|net|tls|dgram|dns|vm)$|\/http\//)).toEqual([])
  expect([...graph.openCalls({ name: 'fetch' }), ...graph.openCalls({ name: 'eval' })]).toEqual([])
})

test('the pipeline packages bundle for a browser', async () => {
  const outDir = makeFolder()
  const entry = Object.fromEntries(PIPELINE.map((name) => [name, join(projectRoot, `packages/${name}/dist/index.js`)]))
  await build({
    config: false,
    silent: true,
    entry,
    outDir,
    format: 'esm',
    platform: 'browser',
    noExternal: [/./],
    loader: { '.wasm': 'file' },
  })
  expect(readFileSync(join(outDir, 'disclose.js'), 'utf8')).toContain('function fitBudget')
})

test('the sdk for files in memory bundles for a browser', async () => {
  const outDir = makeFolder()
  const entry = { memory: join(projectRoot, 'packages/sdk/dist/memory.js') }
  const options = { format: 'esm', platform: 'browser', noExternal: [/./], loader: { '.wasm': 'file' } } as const
  await build({ config: false, silent: true, entry, outDir, ...options })
  expect(readFileSync(join(outDir, 'memory.js'), 'utf8')).toContain('openFiles')
})

test('the root package, which a git URL installs, has the third-party dependencies of all that it bundles', () => {
  const bundled = packageNames
    .filter((name) => name !== 'bench')
    .flatMap((name) => Object.entries(manifestOf(`packages/${name}`).dependencies ?? {}))
  expect(manifestOf('.').dependencies).toEqual(
    Object.fromEntries(bundled.filter(([name]) => !name.startsWith('@codemap/'))),
  )
})
