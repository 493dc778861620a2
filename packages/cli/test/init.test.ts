import { spawnSync } from 'node:child_process'
import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import fc from 'fast-check'
import { parse as parseJson } from 'jsonc-parser'
import { parse as parseToml } from 'smol-toml'
import { expect, onTestFinished, test, vi } from 'vitest'
import { commit, makeFolder, makeRepository, projectRoot, write } from '../../../tooling/folders.js'
import { init as initHere } from '../src/agents/init/init.js'
import { ProjectFiles } from '../src/agents/init/project-files.js'

const BIN = join(projectRoot, 'packages/cli/dist/bin.js')
const EVERYTHING = { host: ['all'], hook: true }
const SERVER = { command: 'node', args: [BIN.replaceAll('\\', '/'), 'mcp'] }

/** Runs it in this process, which is a hundred times quicker, as the script `bin`. Gives what `--json` prints. */
function init(root, flags = {}, bin = BIN) {
  let printed = ''
  const [script, stdout] = [process.argv[1], vi.spyOn(process.stdout, 'write')]
  stdout.mockImplementation((chunk) => {
    printed += chunk
    return true
  })
  process.argv[1] = bin
  try {
    initHere({ root, json: true, ...flags })
    return JSON.parse(printed)
  } finally {
    process.argv[1] = script
    stdout.mockRestore()
  }
}

const run = (cwd, args, env) =>
  spawnSync(process.execPath, [BIN, ...args], { cwd, encoding: 'utf8', env: { ...process.env, ...env } })
const read = (root, path) => readFileSync(join(root, path), 'utf8')

/** Every file's bytes, and every folder and link. */
function contentsOf(root) {
  const of = (path) => (lstatSync(path).isFile() ? readFileSync(path, 'latin1') : lstatSync(path).isDirectory())
  return Object.fromEntries(readdirSync(root, { recursive: true }).map((name) => [name, of(join(root, name))]))
}

function isSubsequence(part, whole) {
  let found = 0
  for (const unit of whole) if (unit === part[found]) found++
  return found === part.length
}

test('the command shows its changes, writes none on a dry run, changes nothing twice, and removes all', () => {
  const root = makeFolder({
    'AGENTS.md': '# Rules\n',
    '.mcp.json': '{\n  "mcpServers": {\n    "a": { "key": "hunter2" },\n    "b": {}\n  }\n}\n',
  })
  const [before, flags] = [contentsOf(root), ['init', '--host', 'claude,Codex', '--host', 'vscode']]
  const dry = run(root, [...flags, '--dry-run']).stdout
  expect(dry.match(/^\S.*/gm)).toEqual([
    'change AGENTS.md',
    'change .mcp.json',
    'create .codex/config.toml',
    'create .vscode/mcp.json',
    '4 files would change; nothing was written.',
  ])
  expect(dry).toContain('  +[mcp_servers.codemap]\n')
  expect(dry).not.toContain('hunter2')
  expect(contentsOf(root)).toEqual(before)
  expect(run(root, flags).stdout).toBe(dry.replace('would change; nothing was written', 'changed'))
  expect(run(root, flags)).toMatchObject({ status: 0, stdout: 'Nothing to change.\n' })
  expect(run(root, ['init', '--remove']).status).toBe(0)
  expect(contentsOf(root)).toEqual(before)
  expect(run(root, ['init'], { HOME: root, USERPROFILE: root })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not a project'),
  })
})

test("each host's server and hook are where that host looks, and none can be fetched from a registry", () => {
  const root = makeFolder()
  init(root, EVERYTHING)
  const json = (path) => JSON.parse(read(root, path))
  const rooted = { type: 'stdio', command: 'node', args: [...SERVER.args, '--root', `\${workspaceFolder}`] }
  const command = `node "${SERVER.args[0]}" hook`
  const group = (matcher, rest = '') => [{ matcher, hooks: [{ type: 'command', command: command + rest }] }]
  expect(json('.mcp.json')).toEqual({ mcpServers: { codemap: { type: 'stdio', ...SERVER } } })
  expect(json('.claude/settings.json')).toEqual({
    hooks: { PostToolUse: group('Edit|MultiEdit|Write', ` --root "\${CLAUDE_PROJECT_DIR}"`) },
  })
  expect(parseToml(read(root, '.codex/config.toml'))).toEqual({ mcp_servers: { codemap: SERVER } })
  expect(json('.codex/hooks.json')).toEqual({ hooks: { PostToolUse: group('apply_patch') } })
  expect(json('.cursor/mcp.json')).toEqual({ mcpServers: { codemap: rooted } })
  expect(json('.cursor/hooks.json')).toEqual({ version: 1, hooks: { postToolUse: [{ matcher: 'Write', command }] } })
  expect(json('.gemini/settings.json')).toEqual({
    mcpServers: { codemap: SERVER },
    hooks: { AfterTool: group('write_file|replace') },
  })
  expect(json('.vscode/mcp.json')).toEqual({ servers: { codemap: rooted } })
  expect(json('.github/hooks/codemap.json')).toEqual({ hooks: { PostToolUse: [{ type: 'command', command }] } })
  expect(read(root, 'AGENTS.md')).toContain(`node "${SERVER.args[0]}" explore`)
  init(root, { remove: true })
  expect(contentsOf(root)).toEqual({})
})

test.skipIf(process.platform === 'win32')(
  'what it writes for an installation in the project starts and answers',
  async () => {
    const root = join(makeFolder(), 'my shop')
    cpSync(makeRepository(), root, { recursive: true })
    write(root, {
      'src/till.ts': 'export function open() {}\n',
      'src/shop.ts': "import { open } from './till'\nopen()\n",
    })
    commit(root, 'first')
    mkdirSync(join(root, 'node_modules/@codemap'), { recursive: true })
    symlinkSync(join(projectRoot, 'packages/cli'), join(root, 'node_modules/@codemap/cli'))
    expect(init(root, { host: ['claude'], hook: true }).notes).toEqual([])

    const { command, args } = JSON.parse(read(root, '.mcp.json')).mcpServers.codemap
    expect(args).toEqual(['node_modules/@codemap/cli/dist/bin.js', 'mcp'])
    const client = new Client({ name: 'test', version: '1' })
    await client.connect(new StdioClientTransport({ command, args, cwd: root }))
    onTestFinished(() => client.close())
    expect((await client.listTools()).tools).toHaveLength(1)

    write(root, { 'src/till.ts': 'export function unlock() {}\n' })
    const [hook] = JSON.parse(read(root, '.claude/settings.json')).hooks.PostToolUse[0].hooks
    const { stdout } = spawnSync(hook.command, {
      shell: true,
      cwd: join(root, 'src'),
      env: { ...process.env, CLAUDE_PROJECT_DIR: root },
      input: JSON.stringify({ tool_name: 'Edit', tool_input: { file_path: join(root, 'src/till.ts') } }),
    })
    expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain('src/shop.ts')

    // Another host runs the same settings in the project's folder, with no variable.
    const { CLAUDE_PROJECT_DIR: _, ...env } = process.env
    const input = JSON.stringify({ tool_name: 'Edit', tool_input: { file_path: 'src/till.ts' } })
    expect(spawnSync(hook.command, { shell: true, cwd: root, env, input, encoding: 'utf8' })).toMatchObject({
      status: 0,
      stderr: '',
    })

    // What an earlier release wrote is still taken for codemap's own.
    const settings = read(root, '.claude/settings.json')
    const variable = `\${CLAUDE_PROJECT_DIR}`
    const earlier = `node "${variable}/${args[0]}" hook --root "${variable}"`
    write(root, {
      '.claude/settings.json': settings.replace(JSON.stringify(hook.command), () => JSON.stringify(earlier)),
    })
    init(root, { host: ['claude'], hook: true })
    expect(JSON.parse(read(root, '.claude/settings.json'))).toEqual(JSON.parse(settings))
    init(root, { remove: true })
    expect(existsSync(join(root, '.claude/settings.json'))).toBe(false)
  },
)

test('it names codemap by the PATH only if that leads to this installation, and follows one that has moved', () => {
  const [root, tools] = [makeFolder(), makeFolder({ 'other/codemap': '', 'é/dist/bin.js': '', '$x/dist/bin.js': '' })]
  for (const folder of ['own', 'node_modules/.bin']) {
    mkdirSync(join(tools, folder), { recursive: true })
    symlinkSync(BIN, join(tools, folder, 'codemap'))
  }
  onTestFinished(() => vi.unstubAllEnvs())
  const commandWith = (folders, bin) => {
    vi.stubEnv('PATH', folders.map((folder) => join(tools, folder)).join(delimiter))
    const { notes } = init(root, EVERYTHING, bin)
    const { command, args } = parseToml(read(root, '.codex/config.toml')).mcp_servers.codemap
    expect(JSON.parse(read(root, '.claude/settings.json')).hooks.PostToolUse).toHaveLength(1)
    return [command, args[0], notes.length]
  }
  expect(commandWith(['own'])).toEqual(['codemap', 'mcp', 0])
  for (const folders of [['other'], ['other', 'own'], ['node_modules/.bin']])
    expect(commandWith(folders)).toEqual(['node', SERVER.args[0], 1])
  expect(commandWith([], join(tools, 'é/dist/bin.js'))[1]).toContain('/é/dist/bin.js')
  expect(() => commandWith([], join(tools, '$x/dist/bin.js'))).toThrow(/whose "\$" a host would not take as text/)
  init(root, { remove: true })
  expect(contentsOf(root)).toEqual({})
})

test('whatever the files look like, their bytes are all kept, and --remove restores them exactly', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\n\t', '\n    ', ' // a, } note \n', '/* "b", ] */', '\n\n')
  const enclosed = (open, members, close) =>
    fc.tuple(members, fc.infiniteStream(gap), fc.boolean()).map(([list, gaps, hasComma]) => {
      const next = () => gaps.next().value
      const inside = list.map((member) => next() + member + next()).join(',')
      return open + inside + (hasComma && list.length > 0 ? ',' : '') + next() + close
    })
  const some = (...members) => fc.tuple(...members).chain((all) => fc.shuffledSubarray(all))
  const object = (members) =>
    enclosed('{', some(...Object.entries(members).map(([key, value]) => value.map((text) => `"${key}": ${text}`))), '}')
  const other = fc.constant('{"command": "café"}')
  const [servers, list] = [object({ a: other, b: other }), enclosed('[', some(other, other), ']')]
  const settings = fc.tuple(
    gap,
    fc.oneof(
      {
        weight: 6,
        arbitrary: object({
          version: fc.constant('1'),
          mcpServers: servers,
          hooks: object({ AfterTool: list, postToolUse: list }),
        }),
      },
      fc.constantFrom('', '{}', '{"version": 1}'),
    ),
    gap,
  )
  const lines = (...choices) =>
    fc.tuple(fc.subarray(choices), fc.constantFrom('', '\n', '\n\n')).map(([all, end]) => [all.join('\n'), end])
  const encodings = [
    (text) => Buffer.from(text),
    (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
    (text) => Buffer.from(`\ufeff${text}`),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    (text) => Buffer.from(text, 'latin1'),
  ]
  const files = fc.record(
    {
      'AGENTS.md': lines('# Café', '', 'Never write `<!-- codemap:end -->`.  '),
      '.codex/config.toml': lines(
        '# café',
        'id = 9007199254740993',
        'at = 2020-01-01',
        '',
        '[mcp_servers.a]',
        'command = "x" # why',
      ),
      '.gemini/settings.json': settings,
      '.cursor/hooks.json': settings,
    },
    { requiredKeys: [] },
  )
  fc.assert(
    fc.property(files, fc.constantFrom(...encodings), fc.boolean(), (parts, encode, inSteps) => {
      const root = makeFolder(
        Object.fromEntries(Object.entries(parts).map(([name, all]) => [name, encode(all.join(''))])),
      )
      const [before, flags] = [contentsOf(root), { host: ['codex', 'cursor', 'gemini'], hook: true }]
      if (inSteps) init(root, { host: ['gemini'] })
      init(root, flags)
      const after = contentsOf(root)
      // Only white space in an empty object or list, which the block records, may give way.
      const solid = (bytes) => bytes.replace(/[\s\0]/g, '')
      for (const name of Object.keys(parts)) {
        const kept = name.endsWith('.json') ? solid : (bytes) => bytes
        expect(isSubsequence(kept(before[join(name)]), kept(after[join(name)]))).toBe(true)
      }
      const [errors, original] = [[], parseJson(parts['.gemini/settings.json']?.join('') ?? '{}') ?? {}]
      const { text } = new ProjectFiles(root).open('.gemini/settings.json')
      expect([parseJson(text, errors, { allowTrailingComma: true }), errors]).toEqual([
        {
          ...original,
          mcpServers: { ...original.mcpServers, codemap: SERVER },
          hooks: { ...original.hooks, AfterTool: [...(original.hooks?.AfterTool ?? []), expect.anything()] },
        },
        [],
      ])
      expect(init(root, flags).changes).toEqual([])
      if (inSteps) init(root, { remove: true, hook: true })
      init(root, { remove: true })
      expect(contentsOf(root)).toEqual(before)
    }),
    { seed: 8, numRuns: 50 },
  )
})

test('what the user adds or adapts after init survives another init and --remove', () => {
  const root = makeFolder()
  init(root, EVERYTHING)
  const edit = (path, change) => write(root, { [path]: change(read(root, path)) })
  edit('AGENTS.md', (text) => `# Ours\n\n${text}\nMore.\n`)
  edit('.codex/config.toml', (text) => `${text.replace('"mcp"]', '\n  "mcp",\n]')}\n[mcp_servers.b]\ncommand = "b"\n`)
  edit('.vscode/mcp.json', (text) =>
    text.replace('"codemap"', '// first\n    "codemap"').replace('\n    }', '\n    }, "b": {}'),
  )
  edit('.mcp.json', (text) => text.replace('"mcp"', '"mcp", "--all-tools"'))
  edit('.codex/hooks.json', (text) => text.replace('"type"', '"timeout": 9, "type"'))
  const adapted = contentsOf(root)
  expect(init(root, EVERYTHING).changes).toEqual([])
  expect(init(root, { remove: true }).notes).toEqual([
    expect.stringMatching(/^\.mcp\.json has a codemap server .* left as it is/),
    expect.stringMatching(/^\.codex\/hooks\.json has a codemap hook /),
  ])
  expect(read(root, 'AGENTS.md')).toBe('# Ours\n\nMore.\n')
  expect(read(root, '.codex/config.toml')).toBe('\n[mcp_servers.b]\ncommand = "b"\n')
  expect(read(root, '.vscode/mcp.json')).toBe('{\n  "servers": {\n    // first\n     "b": {}\n  }\n}\n')
  for (const path of ['.mcp.json', '.codex/hooks.json']) expect(read(root, path)).toBe(adapted[join(path)])
})

test('--remove can be narrowed to a host or to the hooks, and minds no file that init never wrote to', () => {
  const root = makeFolder({ '.vscode/mcp.json': '{ damaged' })
  mkdirSync(join(root, '.cursor'))
  const before = contentsOf(root)
  init(root, { host: ['claude', 'cursor'], hook: true })
  const removed = (flags) => init(root, { remove: true, ...flags }).changes.map(({ file }) => file)
  expect(removed({ host: ['cursor'] })).toEqual(['.cursor/mcp.json', '.cursor/hooks.json'])
  expect(removed({ hook: true })).toEqual(['.claude/settings.json'])
  expect(removed({})).toEqual(['AGENTS.md', '.mcp.json'])
  expect(contentsOf(root)).toEqual(before)
})

test.each([
  ['.vscode/mcp.json', '{\n"a": 1\n"b": 2}', /^\.vscode\/mcp\.json:3: this is not JSON \(comma expected\)/],
  ['.mcp.json', '['.repeat(101), /nested over 100 deep/],
  ['.mcp.json', '[]', /the file must be an object/],
  ['.mcp.json', '{"mcpServers": null}', /mcpServers must be an object/],
  ['.mcp.json', '{"mcpServers": {},\n"mcpServers": {}}', /:2: "mcpServers" is given twice/],
  ['.claude/settings.json', '{"hooks": {"PostToolUse": {}}}', /PostToolUse must be a list/],
  ['.codex/config.toml', 'a = 1\na = 2\n', /^\.codex\/config\.toml:2: this is not TOML/],
  ['.codex/config.toml', 'mcp_servers = 1\n', /mcp_servers must be a table/],
  ['.codex/config.toml', 'mcp_servers = { a = {} }\n', /write each server as a \[mcp_servers\.NAME\] table/],
  ['AGENTS.md', 'A\n<!-- codemap:start v1 -->\nB\n', /^AGENTS\.md:2: the markers .* do not pair up/],
  ['AGENTS.md', '<!-- codemap:start v2 -->\n<!-- codemap:end -->\n', /use the newer codemap/],
  ['AGENTS.md', '<!-- codemap:start v1 -->\n<!-- codemap:found-empty {"a":"b"} -->\n<!-- codemap:end -->', /damaged/],
  ['.gemini/settings.json', '{\0}', /is not text/],
  ['.cursor', '', /^\.cursor: it is not a folder/],
  ['.mcp.json/a', '', /^\.mcp\.json: it is not a file/],
])('%s with %j is refused by cause, and nothing is written', (path, text, message) => {
  const root = makeFolder({ [path]: text })
  const before = contentsOf(root)
  expect(() => init(root, EVERYTHING)).toThrow(message)
  expect(contentsOf(root)).toEqual(before)
})

test('an unknown host, a hook with no host and a missing root are refused', () => {
  const root = makeFolder()
  expect(() => init(root, { host: ['emacs'] })).toThrow(/no host is named "emacs"; pass --host with any of claude/)
  expect(() => init(root, { hook: true })).toThrow(/--hook needs a host/)
  expect(() => init(join(root, 'gone'))).toThrow(/is not a folder/)
  expect(contentsOf(root)).toEqual({})
})

test.each([
  ['AGENTS.md', '../outside/notes.md', /leads out of the repository/],
  ['.cursor', '../outside', /leads out of the repository/],
  ['.github/hooks', '../../outside', /leads out of the repository/],
  ['.mcp.json', '../outside/new.json', /leads nowhere/],
  ['AGENTS.md', '.git/config', /leads out of the repository/],
])('%s as a link to %s is refused', (path, target, message) => {
  const parent = makeFolder({ 'outside/notes.md': 'Mine\n', 'app/.git/config': '' })
  mkdirSync(dirname(join(parent, 'app', path)), { recursive: true })
  symlinkSync(target, join(parent, 'app', path))
  const before = contentsOf(parent)
  expect(() => init(join(parent, 'app'), EVERYTHING)).toThrow(message)
  expect(contentsOf(parent)).toEqual(before)
})

test.skipIf(process.platform === 'win32')(
  'a link inside the repository stays a link, and a file keeps its mode',
  () => {
    const root = makeFolder({ 'CLAUDE.md': 'Mine\n', '.mcp.json': '{}', '.cursor/rules': '' })
    symlinkSync('CLAUDE.md', join(root, 'AGENTS.md'))
    symlinkSync('../.mcp.json', join(root, '.cursor/mcp.json'))
    chmodSync(join(root, '.mcp.json'), 0o600)
    const before = contentsOf(root)
    expect(init(root, { host: ['claude', 'cursor'] }).changes.map(({ file }) => file)).toEqual([
      'CLAUDE.md',
      '.mcp.json',
    ])
    expect(init(root, { host: ['claude', 'cursor'] }).changes).toEqual([])
    expect(statSync(join(root, '.mcp.json')).mode & 0o777).toBe(0o600)
    init(root, { remove: true })
    expect(contentsOf(root)).toEqual(before)
  },
)

test('when a file cannot be written, those before it are put back', () => {
  const root = makeFolder({ 'AGENTS.md': 'Mine\n' })
  const files = new ProjectFiles(root)
  for (const path of ['AGENTS.md', 'new/a.json', 'blocked/b.json']) files.open(path).text = 'edited'
  write(root, { blocked: '' })
  expect(() => files.write()).toThrow(/^blocked\/b\.json: it cannot be written/)
  expect(contentsOf(root)).toEqual({ 'AGENTS.md': 'Mine\n', blocked: '' })
})
