import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { loadTokenizer } from '@codemap/disclose'
import { expect, test } from 'vitest'
import { commit, makeRepository, projectRoot, rxjsSources } from '../../tooling/folders.js'

test('the aider-style map fits its budget and shows what the file in focus uses, but not that file', async () => {
  const root = makeRepository()
  cpSync(rxjsSources, root, { recursive: true })
  commit(root, 'first')
  const run = (...focus) =>
    execFileSync(process.execPath, [join(projectRoot, 'examples/aider-repomap.mjs'), root, '500', ...focus], {
      encoding: 'utf8',
    })
  const [plain, focused] = [run(), run('internal/ajax/ajax.ts')]
  const countTokens = await loadTokenizer()
  for (const text of [plain, focused]) expect(countTokens(text)).toSatisfy((tokens) => tokens > 400 && tokens <= 500)
  expect(plain).toContain('class Observable')
  expect(plain).not.toContain('AjaxConfig')
  expect(focused).toContain('interface AjaxConfig')
  expect(focused).not.toContain('internal/ajax/ajax.ts')
})
