import { extractFiles } from '@codemap/extract'
import { expect, test } from 'vitest'
import { Parser } from 'web-tree-sitter'

test('extraction works when the host has started web-tree-sitter first', async () => {
  await Parser.init()
  const { files } = await extractFiles([{ path: 'a.py', text: 'class Till:\n    def open(self): pass\n' }])
  expect(files[0].symbols.map(({ qualifiedName }) => qualifiedName)).toEqual(['Till', 'Till.open'])
})
