import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commit, makeFolder, makeRepository, projectRoot, write } from '../../../tooling/folders.js'

const BIN = join(projectRoot, 'packages/cli/dist/bin.js')
const FILES = {
  '.gitignore': 'out\n',
  'out/built.js': '',
  'src/till.ts': 'export function open() {}\n',
  'src/shop.ts': "import { open } from './till'\nopen()\n",
}
const RENAMED = { 'src/till.ts': 'export function unlock() {}\n' }
const BROKEN = expect.stringMatching(/^codemap, after this edit:\nBroken:\n {2}src\/shop\.ts:1: .*renamed to `unlock`/)

function repositoryWith(edits, files: object = FILES) {
  const root = makeRepository()
  commit(root, 'Open the shop', files)
  write(root, edits)
  return root
}

function hook(cwd, event, ...args) {
  const input = typeof event === 'string' ? event : JSON.stringify(event)
  return spawnSync(process.execPath, [BIN, 'hook', ...args], { cwd, input, encoding: 'utf8' })
}

test("it answers each host's event in that host's shape", () => {
  const root = repositoryWith(RENAMED)
  const answer = (hook_event_name, tool_name, tool_input, cwd = root) =>
    JSON.parse(hook(root, { hook_event_name, tool_name, tool_input, cwd, session_id: tool_name }).stdout)
  const specific = (hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext: BROKEN } })
  const path = join(root, 'src/till.ts')
  const command = '*** Begin Patch\r\n*** Update File: till.ts\r\n@@\r\n+*** Add File: shop.ts\r\n*** End Patch'
  expect(answer('PostToolUse', 'apply_patch', { command }, join(root, 'src'))).toEqual(specific('PostToolUse'))
  expect(answer('AfterTool', 'replace', { file_path: 'src/till.ts' })).toEqual(specific('AfterTool'))
  expect(answer('postToolUse', 'Write', { file_path: path }, '')).toEqual({ additional_context: BROKEN })
  expect(answer('PostToolUse', 'multi_replace_string_in_file', { replacements: [{ filePath: path }] })).toEqual(
    specific('PostToolUse'),
  )
})

test('given a file, it updates the stored index, says what broke once, and says it again only if it comes back', () => {
  const root = repositoryWith({ 'src/till.ts': 'export function open() {\n  ring()\n}\n' })
  const after = (edits) => {
    write(root, edits)
    return hook(root, '', ...Object.keys(edits)).stdout
  }
  expect(hook(root, '', 'src/till.ts').stdout).toBe('')
  expect(after(RENAMED)).toEqual(BROKEN)
  expect(JSON.parse(spawnSync(process.execPath, [BIN, 'status', '--json'], { cwd: root }).stdout).fresh).toBe(true)
  expect(after({ 'src/shop.ts': `// The shop.\n${FILES['src/shop.ts']}` })).toBe('')
  expect(JSON.parse(hook(root, '', 'src/till.ts', '--json').stdout)).toMatchObject({
    seeds: ['src/till.ts'],
    findings: [{ line: 2 }, { line: 3 }],
  })
  expect(after(FILES)).toBe('')
  expect(after(RENAMED)).toEqual(BROKEN)
  expect(after({ 'src/till.ts': null })).toContain('src/till.ts was deleted')
})

test('it does not blame an edit for what another broke', () => {
  const root = repositoryWith({ ...RENAMED, 'src/sign.ts': 'export const sign = 1\n' })
  expect(hook(root, '', 'src/sign.ts').stdout).toBe('')
})

test('it is silent on a tool that reads and on a file that is ignored or outside, and never refuses an edit', () => {
  const root = makeRepository(FILES)
  const silent = { status: 0, stdout: '', stderr: '' }
  expect(hook(root, { tool_name: 'read_file', tool_input: { filePath: 'src/till.ts' } })).toMatchObject(silent)
  expect(existsSync(join(root, '.codemap'))).toBe(false)
  const files = ['out/built.js', 'gone.ts', join(makeFolder(FILES), 'src/till.ts')]
  expect(hook(root, { tool_name: 'editFiles', tool_input: { files } })).toMatchObject(silent)
  expect(hook(root, 'not JSON')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('name the edited'),
  })
  write(root, { 'codemap.config.json': '{' })
  expect(hook(root, { tool_input: { file_path: 'src/till.ts' } })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('codemap.config.json'),
  })
})
