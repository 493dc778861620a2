import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { readCommits as withGit } from '@codemap/cochange/git'
import { readCommits as withIsomorphicGit } from '@codemap/cochange/isomorphic-git'
import { describe, expect, test } from 'vitest'
import { commit, git, makeFolder, makeRepository } from '../../../tooling/folders.js'

const LINES = Array.from({ length: 20 }, (_, index) => `line number ${index}\n`).join('')
const subjects = (commits) => commits.map(({ subject }) => subject)

function shop() {
  const root = makeRepository()
  commit(root, 'first', { 'src/a.ts': LINES, 'b c#店.md': 'b' })
  commit(root, 'tab\there 2024-01-01\nsecond line\n\nbody', { 'src/a.ts': null, 'src/lib/z.ts': `${LINES}more\n` })
  commit(root, 'third', { 'b c#店.md': null, 'src/lib/z.ts': `${LINES}other\n` })
  return root
}

describe.each([
  ['git', withGit],
  ['isomorphic-git', withIsomorphicGit],
])('the %s reader', (_, readCommits) => {
  test('gives commits newest first, with odd names and edited renames', async () => {
    const root = shop()
    const commits = await readCommits(root)
    expect(commits.map(({ subject, files }) => ({ subject, files }))).toEqual([
      {
        subject: 'third',
        files: [
          { path: 'b c#店.md', status: 'deleted' },
          { path: 'src/lib/z.ts', status: 'modified' },
        ],
      },
      {
        subject: 'tab\there 2024-01-01 second line',
        files: [{ path: 'src/lib/z.ts', status: 'renamed', previousPath: 'src/a.ts' }],
      },
      {
        subject: 'first',
        files: [
          { path: 'b c#店.md', status: 'added' },
          { path: 'src/a.ts', status: 'added' },
        ],
      },
    ])
    expect(commits.map(({ id, time }) => `${id} ${time}`).join('\n')).toBe(git(root, 'log', '--format=%H %ct'))
  })

  test('reads from a ref, up to a limit, and under a subfolder', async () => {
    const root = shop()
    git(root, 'tag', '--annotate', '--message', 'v1', 'v1', 'HEAD~')
    git(root, 'gc', '--quiet')
    expect(await readCommits(root, { ref: 'v1' })).toHaveLength(2)
    expect(subjects(await readCommits(root, { ref: git(root, 'rev-parse', '--short', 'HEAD~2') }))).toEqual(['first'])
    commit(root, 'outside', { other: '1' })
    expect((await readCommits(join(root, 'src'), { limit: 1 })).map(({ files }) => files)).toEqual([
      [{ path: 'lib/z.ts', status: 'modified' }],
    ])
  })

  test('reads both sides of a merge and leaves the merge out', async () => {
    const root = shop()
    git(root, 'checkout', '--quiet', '-b', 'side')
    commit(root, 'side', { side: '1' })
    git(root, 'checkout', '--quiet', 'main')
    commit(root, 'main', { main: '1' })
    git(root, 'merge', '--quiet', '--no-edit', 'side')
    expect(subjects(await readCommits(root, { limit: 3 }))).toEqual(['main', 'side', 'third'])
  })

  test('reads a linked worktree, a clone that borrows its objects, and a shallow clone', async () => {
    const [root, other] = [shop(), makeFolder()]
    git(root, 'worktree', 'add', '--quiet', '-b', 'old', join(other, 'linked'), 'HEAD~')
    git(other, 'clone', '--quiet', '--shared', root, 'shared')
    git(other, 'clone', '--quiet', '--depth=1', pathToFileURL(root).href, 'shallow')
    expect(await readCommits(join(other, 'linked'))).toHaveLength(2)
    expect(await readCommits(join(other, 'shared'))).toEqual(await readCommits(root))
    expect(await readCommits(join(other, 'shallow'))).toMatchObject([
      { files: [{ path: 'src/lib/z.ts', status: 'added' }] },
    ])
  })

  test('falls back to exact renames when a blob is missing', async () => {
    const root = shop()
    const blob = git(root, 'rev-parse', 'HEAD~2:src/a.ts')
    rmSync(join(root, '.git/objects', blob.slice(0, 2), blob.slice(2)))
    expect((await readCommits(root))[1].files.map(({ status }) => status)).toEqual(['deleted', 'added'])
  })

  test('gives nothing for no commits, and an error for no repository or an unknown ref', async () => {
    expect(await readCommits(makeRepository())).toEqual([])
    await expect(readCommits(makeFolder())).rejects.toMatchObject({
      code: 'history-unreadable',
      message: expect.stringContaining('not a git repository'),
    })
    await expect(readCommits(shop(), { ref: 'nope' })).rejects.toThrow('no commit is named "nope"')
    await expect(readCommits(shop(), { ref: '--output=x' })).rejects.toMatchObject({ code: 'invalid-argument' })
  })

  test("runs nothing that the repository's config names", async () => {
    const root = shop()
    for (const key of ['core.fsmonitor', 'diff.external', 'core.pager', 'diff.all.textconv'])
      git(root, 'config', key, 'touch ran #')
    expect(await readCommits(root)).toHaveLength(3)
    expect(existsSync(join(root, 'ran'))).toBe(false)
  })
})

test('the git reader reads only the commits that it does not know, and the edge of a shallow clone again', async () => {
  const [root, clone] = [makeRepository(), makeFolder()]
  for (const text of ['1', '2', '3']) commit(root, `step ${text}`, { a: text, [text]: text })
  git(clone, 'clone', '--quiet', '--depth=2', `file://${root}`, '.')
  const known = (await withGit(clone)).map((old) => ({ ...old, subject: 'known' }))
  git(clone, 'fetch', '--quiet', '--unshallow')
  commit(clone, 'step 4', { a: '4' })
  const expected = await withGit(clone)
  expected[1].subject = 'known'
  expect(await withGit(clone, { known })).toEqual(expected)
})
