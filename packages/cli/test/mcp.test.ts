import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readdirSync, symlinkSync } from 'node:fs'
import { basename, delimiter, join, relative } from 'node:path'
import { createInterface } from 'node:readline'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { describe, expect, onTestFinished, test } from 'vitest'
import { commit, git, makeFolder, makeRepository, projectRoot, write } from '../../../tooling/folders.js'

const BIN = join(projectRoot, 'packages/cli/dist/bin.js')
const INFO = { name: 'test', version: '1' }
const FILES = {
  'src/till.ts': 'export class Till {\n  open() { ring() }\n}\nexport class Big extends Till {}\nfunction ring() {}\n',
  'src/shop.ts': "import { Till } from './till'\nexport function sell(till: Till) {\n  till.open()\n}\n",
  'test/till.test.ts': "import { Till } from '../src/till'\nnew Till().open()\n",
}
const GENERATIONS = {
  '2025, by the first client': () => [new OldClient(INFO), OldTransport],
  '2026, by the second client': () => [
    new Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    StdioClientTransport,
  ],
}

async function connect([client, Transport], cwd, flags = [], env = {}) {
  const transport = new Transport({ command: process.execPath, args: [BIN, 'mcp', ...flags], cwd, env, stderr: 'pipe' })
  // A line on stdout that is not protocol lands here, as does a reply to a cancelled call.
  const errors = []
  let stderr = ''
  transport.stderr.on('data', (chunk) => {
    stderr += chunk
  })
  await client.connect(transport)
  client.onerror = (error) => errors.push(error)
  onTestFinished(() => client.close())
  const call = (name, input, options) =>
    client.callTool({ name, arguments: input }, ...(client instanceof OldClient ? [undefined, options] : [options]))
  const ask = async (name, input) => {
    const { content, isError } = await call(name, input)
    return isError ? `error: ${content[0].text}` : content[0].text
  }
  return { client, call, ask, errors, stderr: () => stderr }
}

/** A git that lists the files to index only once `open` is called, which holds indexing for as long as a test needs. */
function gatedGit() {
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim()
  const folder = makeFolder()
  const wait = `touch "${folder}/reached"; while [ -e "${folder}/shut" ]; do sleep 0.05; done`
  write(folder, { shut: '', git: `#!/bin/sh\ncase "$*" in *--others*) ${wait};; esac\nexec "${real}" "$@"\n` })
  chmodSync(join(folder, 'git'), 0o755)
  return {
    env: { PATH: folder + delimiter + process.env.PATH },
    reached: () => expect.poll(() => existsSync(join(folder, 'reached')), { timeout: 60_000 }).toBe(true),
    open: () => write(folder, { shut: null }),
  }
}

describe.each(Object.entries(GENERATIONS))('in the protocol of %s', (_, makeClient) => {
  test.skipIf(process.platform === 'win32')(
    'it lists one tool before there is an index, drops a cancelled call, and answers concurrent ones',
    async () => {
      const [root, gate] = [makeRepository(FILES), gatedGit()]
      const { client, call, ask, errors } = await connect(makeClient(), root, [], gate.env)
      // Indexing starts with no call.
      await gate.reached()
      const { tools } = await client.listTools()
      expect(tools).toMatchObject([
        { name: 'explore', annotations: { readOnlyHint: true }, inputSchema: { required: ['query'] } },
      ])
      expect(tools[0].description).toContain('should need 1 or 2 calls')

      const [controller, progress] = [new AbortController(), []]
      const cancelled = call('explore', { query: 'Big' }, { signal: controller.signal })
      const watched = call('explore', { query: 'sell ring' }, { onprogress: (step) => progress.push(step.progress) })
      const others = ['Big', 'sell', 'ring'].map((name) => ask('explore', { query: `show ${name}` }))
      await client.listTools()
      controller.abort()
      await expect(cancelled).rejects.toThrow()
      await client.listTools()
      gate.open()

      const result = await watched
      expect(result.content).toEqual([
        { type: 'text', text: expect.stringMatching(/1\. sell.*\n2\. Till\.open.*\n3\. ring/) },
      ])
      expect(result.structuredContent).toBeUndefined()
      expect((await Promise.all(others)).map((text) => text.split('\n')[1])).toEqual([
        '4 export class Big extends Till {}',
        '2 export function sell(till: Till) {',
        '5 function ring() {}',
      ])
      expect(progress).toEqual([...new Set(progress)].sort((a, b) => a - b))
      expect(progress.length).toBeGreaterThan(1)
      expect(await ask('explore', { query: 'sell', task: 'fix' })).toMatch(/^error: task must be one of/)
      expect(errors).toEqual([])
    },
  )

  test('it follows edits and branches in several roots and no others, with its warnings on stderr', async () => {
    const [root, other, outside] = [makeRepository(), makeFolder({ 'a.py': 'def sell(): pass\n' }), makeFolder(FILES)]
    commit(root, 'first', { ...FILES, 'src/broken.ts': 'export function (((\n' })
    symlinkSync(outside, join(other, 'link'), 'junction')
    const { ask, errors, stderr } = await connect(makeClient(), outside, [
      '--root',
      relative(outside, root),
      '--root',
      other,
    ])
    const show = (repo) => ask('explore', { query: 'show sell', repo })

    git(root, 'checkout', '--quiet', '-b', 'next')
    commit(root, 'second', { 'src/shop.ts': 'export function sell() { return "next" }\n' })
    expect(await show()).toContain('"next"')
    git(root, 'checkout', '--quiet', 'main')
    expect(await show()).toContain('till.open()')
    write(root, { 'src/shop.ts': null, 'src/stall.ts': 'export function sell() {}\n' })
    expect(await show()).toMatch(/^src\/stall.ts\n/)

    expect(await show(basename(other))).toContain('def sell')
    for (const repo of [outside, `../${basename(outside)}`, join(other, 'link')])
      expect(await show(repo)).toMatch(/^error: repo .* is not a folder under the roots/)
    expect(existsSync(join(outside, '.codemap'))).toBe(false)
    await expect.poll(stderr, { timeout: 60_000 }).toContain('1 file with problems')
    expect(errors).toEqual([])
  })
})

test('--all-tools adds the finer tools, which keep to the same roots and sizes', async () => {
  const names = Array.from({ length: 900 }, (_, index) => `internationalizationConfigurationRepresentation${index}`)
  const root = makeRepository()
  commit(root, 'first', {
    ...FILES,
    'big.ts': `export function hub() {}\n${names.map((name) => `export function ${name}() { hub() }\n`).join('')}`,
  })
  const negotiating = [new Client(INFO, { versionNegotiation: { mode: 'auto' } }), StdioClientTransport]
  const { client, call, ask } = await connect(negotiating, root, ['--all-tools', '--no-cache'])
  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28')
  const answers = {
    explore: [{ query: 'sell' }, 'till.open()'],
    map: [{ focus: ['src/shop.ts'], max_tokens: 200 }, 'class Till'],
    outline: [{ paths: ['src/shop.ts'] }, 'src/shop.ts\n2 export function sell(till: Till)\n'],
    search: [{ query: 'ring' }, '5 define: function ring()'],
    show: [{ symbol: 'Till.open' }, '2   open() { ring() }'],
    expand: [{ symbol: 'Till.open', direction: 'out' }, 'calls src/till.ts:5 function ring()'],
    callers: [{ symbol: 'ring' }, 'Callers of src/till.ts:5 ring\n  src/till.ts:2 Till.open\n'],
    callees: [{ symbol: 'sell' }, 'src/till.ts:2 Till.open at 3'],
    hierarchy: [{ symbol: 'Till' }, 'Subtypes\n  src/till.ts:4 Big'],
    path: [{ from: 'sell', to: 'ring' }, 'calls src/till.ts:5 ring at line 2'],
    impact: [{ symbol: 'ring' }, 'src/shop.ts:3 sell'],
    tests: [{ seeds: ['ring'] }, 'test/till.test.ts'],
    cascade: [{ seeds: ['src/till.ts'] }, 'src/shop.ts'],
  }
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(Object.keys(answers))
  for (const [name, [input, part]] of Object.entries(answers)) expect(await ask(name, input)).toContain(part)

  for (const name of ['tests', 'cascade']) expect(await ask(name, {})).toContain('No code differs from HEAD')
  write(root, { 'src/till.ts': FILES['src/till.ts'].replace('ring() {}', 'ring() { return 1 }') })
  for (const name of ['tests', 'cascade']) expect(await ask(name, {})).toContain('test/till.test.ts')

  for (const [name, input] of Object.entries({ callers: { symbol: 'hub' }, outline: { paths: ['big.ts'] } })) {
    const text = await ask(name, { ...input, max_tokens: 1e6 })
    expect(text.length).toSatisfy((length) => length > 20_000 && length < 24_000)
    expect(text).toMatch(/… \d+ more/)
  }
  expect((await call('show', { symbol: 'x'.repeat(30_000) })).content[0].text.length).toBeLessThan(24_000)
  expect(await ask('callers', { symbol: 'rign' })).toMatch(/^error: .*\nCandidates:\nsrc\/till.ts#ring/)
  expect(await ask('callers', {})).toMatch(/^error: .*symbol/)
  expect(await ask('map', { repo: '..' })).toMatch(/^error: repo .* is not a folder under the roots/)
  expect(existsSync(join(root, '.codemap'))).toBe(false)
})

test.skipIf(process.platform === 'win32')('a call that outwaits --wait says so, and indexing goes on', async () => {
  const gate = gatedGit()
  // The second client speaks the protocol of 2025 unless told otherwise.
  const { ask } = await connect(
    [new Client(INFO), StdioClientTransport],
    makeRepository(FILES),
    ['--wait', '1'],
    gate.env,
  )
  expect(await ask('explore', { query: 'sell' })).toMatch(/^error: The index is not ready after 1 s.*call again later/)
  gate.open()
  await expect.poll(() => ask('explore', { query: 'sell' }), { timeout: 60_000 }).toContain('till.open()')
})

test('if the thread of the tools dies, the call fails by cause and the next one is answered', async () => {
  const root = makeFolder(FILES)
  const faults = makeFolder({
    armed: '',
    'fault.cjs': `const { existsSync } = require('node:fs')
      const { parentPort } = require('node:worker_threads')
      if (parentPort && existsSync(__dirname + '/armed')) {
        console.log('stray output')
        parentPort.once('message', () => { throw new Error('out of luck') })
      }`,
  })
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(faults, 'fault.cjs'))}` }
  const { ask, errors, stderr } = await connect([new OldClient(INFO), OldTransport], root, [], env)
  expect(await ask('explore', { query: 'sell' })).toMatch(/^error: indexing stopped \(out of luck\)/)
  write(faults, { armed: null })
  expect(await ask('explore', { query: 'sell' })).toContain('till.open()')
  expect([errors, stderr()]).toEqual([[], expect.stringContaining('stray output')])
})

test.skipIf(process.platform === 'win32')(
  'when stdin closes in the middle of indexing, no process is left, and stdout held protocol alone',
  async () => {
    const source = Array.from({ length: 1000 }, (_, index) => `export function f${index}(a) { return a + 1 }\n`).join(
      '',
    )
    const root = makeRepository(
      Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`m${at}.ts`, `//${at}\n${source}`])),
    )
    // Its children are in its new process group.
    const server = spawn(process.execPath, [BIN, 'mcp'], {
      cwd: root,
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore'],
    })
    onTestFinished(() => server.kill())
    const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: INFO } })
    server.stdin.write('not JSON\n{"not": "a request"}\n')
    send({
      id: 2,
      method: 'tools/call',
      params: { name: 'explore', arguments: { query: 'f1' }, _meta: { progressToken: 1 } },
    })
    const lines = []
    createInterface(server.stdout).on('line', (line) => {
      lines.push(line)
      if (/"progress":[1-9]/.test(line)) server.stdin.end()
    })
    expect(await once(server, 'close')).toEqual([0, null])
    expect(() => process.kill(-server.pid, 0)).toThrow('ESRCH')
    expect([...new Set(lines.map((line) => JSON.parse(line)).map(({ id, method }) => id ?? method))]).toEqual([
      1,
      'notifications/progress',
    ])
    // It did not wait for the index to be finished and saved.
    expect(readdirSync(root)).not.toContain('.codemap')
  },
)

test('it does not start on a root that is missing, or in the home folder with none', () => {
  const home = makeFolder(FILES)
  const env = { ...process.env, HOME: home, USERPROFILE: home }
  for (const flags of [['--root', 'gone'], []])
    expect(spawnSync(process.execPath, [BIN, 'mcp', ...flags], { cwd: home, env, encoding: 'utf8' })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining("pass a repository's folder"),
    })
})

test('started in a subfolder it serves the repository and its worktrees, whatever marks come before a message', async () => {
  const [root, worktree] = [makeRepository(), join(makeFolder(), 'feature')]
  commit(root, 'first', FILES)
  git(root, 'worktree', 'add', '--quiet', worktree)
  write(worktree, { 'src/new.ts': 'export function refund() {}\n' })
  const { ask } = await connect([new OldClient(INFO), OldTransport], join(root, 'test'))
  expect(await ask('explore', { query: 'show sell' })).toContain('src/shop.ts')
  expect(await ask('explore', { query: 'show refund', repo: worktree })).toContain('src/new.ts')
  // A folder is no worktree just because the repository says so.
  const other = makeRepository(FILES)
  write(root, { '.git/worktrees/forged/gitdir': join(other, '.git') })
  expect(await ask('explore', { query: 'show sell', repo: other })).toContain('is not a folder under the roots')

  const server = spawn(process.execPath, [BIN, 'mcp'], { cwd: root })
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: INFO }
  server.stdin.write(`\ufeff\ufeff${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`)
  const [line] = await once(createInterface(server.stdout), 'line')
  expect(JSON.parse(line).result.serverInfo.name).toBe('codemap')
  server.stdin.end()
  expect(await once(server, 'exit')).toEqual([0, null])
})
