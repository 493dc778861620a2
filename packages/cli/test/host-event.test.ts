import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commit, git, makeFolder, makeRepository, projectRoot } from '../../../tooling/folders.js'
import { withoutUnsetRoot } from '../src/agents/commands.js'
import { locateEdit } from '../src/agents/host-event.js'

const FILES = { 'app/src/till.ts': 'export function open() {}\n' }

function repository(files = FILES) {
  const root = makeRepository()
  commit(root, 'first', files)
  return root
}

test('an edit is followed into a worktree, inside the project or outside it, and into no other repository', async () => {
  const root = repository()
  for (const worktree of [join(root, '.claude/worktrees/one'), join(makeFolder(), 'two')]) {
    git(root, 'worktree', 'add', '--quiet', worktree)
    const paths = ['app/src/till.ts']
    expect(await locateEdit(paths, root, [worktree])).toEqual({ root: worktree, paths: [join(paths[0])] })
    expect((await locateEdit(paths, join(root, 'app'), [worktree])).root).toBe(join(worktree, 'app'))
  }
  expect((await locateEdit(['app/src/till.ts'], root, [repository()])).paths).toEqual([])
})

test('with no root given, it is found from a subfolder', async () => {
  const rootFrom = async (root, folder) => (await locateEdit(['till.ts'], '.', [join(root, folder)])).root
  const [plain, configured] = [repository(), repository({ ...FILES, 'app/codemap.config.json': '{}' })]
  expect(await rootFrom(plain, 'app/src')).toBe(plain)
  expect(await rootFrom(configured, 'app/src')).toBe(join(configured, 'app'))
  const ignoring = repository({ ...FILES, '.gitignore': 'app\n' })
  expect(await rootFrom(ignoring, 'app/src')).toBe(join(ignoring, 'app/src'))
  git(configured, '-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', plain, 'lib')
  expect(await rootFrom(configured, 'lib/app/src')).toBe(configured)
})

test('a root that a shell made of an unset variable counts as none', () => {
  for (const root of [[], [''], [`\${CLAUDE_PROJECT_DIR}`]])
    expect(withoutUnsetRoot(['hook', '--root', ...root])).toEqual(['hook'])
  expect(withoutUnsetRoot(['hook', '--root', 'app'])).toEqual(['hook', '--root', 'app'])
})

test('an event may have byte order marks before it, and name its folder as a workspace', () => {
  const root = repository()
  const event = { tool_name: 'Write', tool_input: { file_path: 'app/src/till.ts' }, workspace_roots: [root] }
  const result = spawnSync(process.execPath, [join(projectRoot, 'packages/cli/dist/bin.js'), 'hook', '--root', ''], {
    cwd: makeFolder(),
    input: `\ufeff\ufeff\ufeff${JSON.stringify(event)}`,
    encoding: 'utf8',
  })
  expect(result).toMatchObject({ status: 0, stderr: '' })
  expect(existsSync(join(root, '.codemap/cache'))).toBe(true)
})
