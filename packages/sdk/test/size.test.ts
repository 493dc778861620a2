import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { openRepo } from '@codemap/sdk'
import { expect, test } from 'vitest'
import { makeFolder, projectRoot } from '../../../tooling/folders.js'

const many = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, index) => file(index)))

/** Runs a program against the build, where workers can start. It must end by itself. */
function run(cwd, program, ...flags) {
  const sdk = pathToFileURL(join(projectRoot, 'packages/sdk/dist/index.js'))
  const source = `import * as sdk from '${sdk}'\n${program}`
  const { status, stdout, stderr } = spawnSync(process.execPath, [...flags, '--input-type=module', '-e', source], {
    cwd,
    encoding: 'utf8',
    timeout: 100_000,
  })
  expect([status, stderr]).toEqual([0, ''])
  return JSON.parse(stdout)
}

test('a thousand generated files that share short names, and a one-line bundle, stay out of the way', () => {
  const methods = [...'abcdefgh'].map((name) => `${name}(x) { x.a(); x.b(); this.c() }`).join('\n')
  const root = makeFolder({
    ...many(1000, (index) => [`api/m${index}.ts`, `// @generated\nexport class M {\n${methods}\n}`]),
    'app.js': Array.from({ length: 30_000 }, (_, index) => `function f${index}(a){return g(a)};`).join(''),
    'vendor/lib.go': 'package lib\nfunc A() {}',
    'main.ts': 'export function a() {}',
  })
  const program = `
    const repo = await sdk.openRepo('.', { cache: false })
    const roles = ['api/m7.ts', 'app.js', 'vendor/lib.go'].map((id) => repo.graph.node(id).role)
    const { symbols } = await repo.map({ budget: 100 })
    console.log(JSON.stringify([roles, repo.graph.edgeCount < 2 * repo.graph.nodeCount, symbols[0]]))`
  expect(run(root, program)).toEqual([['generated', 'generated', 'vendored'], true, 'main.ts#a'])
})

test('a chain of 10,000 imports is resolved, and a body edit in its middle resolves one file', async () => {
  const link = (index, body = '') => [
    `${index}.ts`,
    `import { f${index + 1} } from './${index + 1}'\nexport function f${index}(): void { f${index + 1}();${body} }`,
  ]
  const root = makeFolder(many(10_000, (index) => link(index)))
  const [path, text] = link(5000, 'f5000()')
  const program = `
    const repo = await sdk.openRepo('.')
    ;(await import('node:fs')).writeFileSync('${path}', ${JSON.stringify(text)})
    const { resolved } = await repo.refresh()
    console.log(JSON.stringify([resolved, [...repo.graph.edges(['invokes'])].length]))`
  expect(run(root, program)).toEqual([1, 10_000])
})

test('memory levels off when one file is parsed 5,000 times', () => {
  const program = `
    const text = 'export class Till { open(a: string) { return a.trim() } }\\n'.repeat(20)
    const sizes = []
    for (let round = 1; round <= 5000; round++) {
      await sdk.extractFiles([{ path: 'a.ts', text }])
      if (round % 2500 === 0) sizes.push(gc() ?? process.memoryUsage.rss())
    }
    console.log((sizes[1] - sizes[0]) / 2 ** 20)`
  expect(run(makeFolder(), program, '--expose-gc')).toBeLessThan(50)
})

test('workers give the graph that one thread does, and neither they nor a watcher outlive a stop', async () => {
  // Workers start by the count of bytes and of lines, and comments are the cheapest way to reach both.
  const comment = '  // Passes it on.\n'.repeat(12)
  const body = (index) => `${comment}  m${index}(next: Next) {\n    return next.m${index}(next)\n  }\n`
  const methods = Array.from({ length: 30 }, (_, index) => body(index)).join('')
  const file = (index) => `import { C as Next } from './${(index + 1) % 250}'\nexport class C {\n${methods}}\n`
  const root = makeFolder(many(250, (index) => [`${index}.ts`, file(index)]))
  const program = `
    const controller = new AbortController()
    const onProgress = ({ done }) => done > 0 && controller.abort()
    const stopped = await sdk.openRepo('.', { signal: controller.signal, onProgress }).catch(({ name }) => name)
    const repo = await sdk.openRepo('.')
    repo.watch()
    console.log(JSON.stringify([stopped, (await repo.status()).signature]))
    await repo.close()`
  // From the sources there is no worker's file, so this is also the fallback to one thread.
  const alone = await openRepo(root, { cache: false })
  expect(run(root, program)).toEqual(['AbortError', (await alone.status()).signature])
})
