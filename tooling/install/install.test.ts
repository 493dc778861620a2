/** Installs the project outside its checkout, as a user would. It needs the npm registry, so `npm test` leaves it out. */
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expect, test } from 'vitest'
import { npm, packageNames, pnpm } from '../../scripts/workspace.mjs'
import { commit, git, makeFolder, makeRepository, projectRoot, rxjsSources } from '../folders.js'

const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, encoding: 'utf8' })
const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))

function install(...sources) {
  const app = makeFolder({ 'package.json': '{ "private": true, "type": "module" }' })
  npm(['install', '--loglevel=error', ...sources], { cwd: app })
  return app
}

async function expectToWork(app, packageName, command) {
  const { bin } = JSON.parse(readFileSync(join(app, 'node_modules', command, 'package.json'), 'utf8'))
  const script = join(app, 'node_modules', command, bin.codemap)
  const flags = ['--root', rxjsSources, '--no-cache']
  npm(['exec', '--no', '--', 'codemap', '--version'], { cwd: app })
  expect(node(app, script, 'map', '--budget', '1000', ...flags)).toContain('export class Observable<T>')
  // The server starts a thread from a file of the build.
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [script, 'mcp', ...flags] }))
  const { content } = await client.callTool({ name: 'explore', arguments: { query: 'show Subject.asObservable' } })
  await client.close()
  expect(content[0].text).toContain('asObservable(): Observable<T>')
  const program = `import { buildCodeGraph, extractFiles, fitBudget, openRepo, type RankEdge } from '${packageName}'
const { graph } = await openRepo(${JSON.stringify(rxjsSources)}, { cache: false })
const small = buildCodeGraph(await extractFiles([{ path: 'a.go', text: 'package a\\nfunc A() { A() }' }]))
const edges: RankEdge[] = [...small.edges(['invokes'])]
const { tokens } = fitBudget(graph.nodes(), { budget: 200, render: (nodes) => nodes.map(({ id }) => id).join('\\n') })
console.log(edges[0].to, tokens > 150 && tokens <= 200)
`
  writeFileSync(join(app, 'program.ts'), program)
  node(
    app,
    join(projectRoot, 'node_modules/typescript/bin/tsc'),
    'program.ts',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2023',
  )
  expect(node(app, 'program.js')).toBe('a.go#A true\n')
}

test('packed tarballs pass publint, install small with no script or native code, and work', async () => {
  const packs = makeFolder()
  pnpm(['-r', 'pack', '--pack-destination', packs], { quiet: true })
  const tarballOf = (name) =>
    join(
      packs,
      readdirSync(packs).find((file) => file.startsWith(`codemap-${name}-`)),
    )
  for (const name of packageNames) npm(['exec', '--no', '--', 'publint', '--strict', tarballOf(name)])

  const app = install(...packageNames.filter((name) => name !== 'bench').map(tarballOf))
  await expectToWork(app, '@codemap/sdk', '@codemap/cli')
  const files = filesUnder(join(app, 'node_modules'))
  const megabytes = files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6
  console.log(`The sdk and the command install in ${megabytes.toFixed(1)} MB.`)
  expect(megabytes).toBeLessThan(120)
  expect(files.filter((file) => /\.node$|binding\.gyp$/.test(file))).toEqual([])
  expect(readFileSync(join(app, 'package-lock.json'), 'utf8')).not.toContain('hasInstallScript')
})

test('a git URL installs with npm alone, and works', async () => {
  const origin = makeRepository()
  for (const path of git(projectRoot, 'ls-files', '--cached', '--others', '--exclude-standard').split('\n')) {
    if (existsSync(join(projectRoot, path))) cpSync(join(projectRoot, path), join(origin, path))
  }
  commit(origin, 'snapshot')
  await expectToWork(install(`git+${pathToFileURL(origin)}`), 'codemap', 'codemap')
})
