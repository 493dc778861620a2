import { readFileSync } from 'node:fs'
import { decodeSource, extractFiles, languageOf } from '@codemap/extract'
import { expect, test } from 'vitest'

const CLEAN = '/** Café. */\nexport function café(\n  a: number,\n) {\n  return open(a)\n}\n'
const extractOne = async (path, text) => (await extractFiles([{ path, text }])).files[0]

// First in this file, because a grammar stays loaded.
test('grammars load only when needed, and one that fails costs only its own language', async () => {
  const asked = []
  const locateGrammar = (name) => {
    asked.push(name)
    return name === 'go.wasm' ? new Uint8Array(8) : readFileSync(new URL(`../grammars/${name}`, import.meta.url))
  }
  const files = [
    { path: 'a.go', text: 'package a\nfunc A() {}' },
    { path: 'b.py', text: 'def b(): pass' },
  ]
  const [go, python] = (await extractFiles(files, { locateGrammar })).files
  expect(asked).toEqual(['go.wasm', 'python.wasm'])
  expect(go.diagnostics).toMatchObject([{ code: 'grammar-unavailable' }])
  expect(python.symbols).toHaveLength(1)
  expect((await extractFiles(files)).files[0].symbols).toHaveLength(1)
})

test.each(
  Object.entries({
    BOM: Buffer.from(`\ufeff${CLEAN}`),
    CRLF: Buffer.from(CLEAN.replaceAll('\n', '\r\n')),
    'lone CR': Buffer.from(CLEAN.replaceAll('\n', '\r')),
    'Latin-1': Buffer.from(CLEAN, 'latin1'),
    'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
    'UTF-16 with no mark': Buffer.from(CLEAN, 'utf16le'),
    'UTF-16 big-endian': Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16(),
  }),
)('a file saved as %s gives the facts of the clean one', async (_, bytes) => {
  expect(await extractOne('a.ts', decodeSource(bytes))).toEqual(await extractOne('a.ts', CLEAN))
})

test('a last line needs no line break', async () => {
  const text = 'package a\ntype Opener interface{ Open() }'
  expect(await extractOne('a.go', text)).toEqual(await extractOne('a.go', `${text}\n`))
})

test('columns are UTF-16 units, and extensions may be upper case', async () => {
  expect((await extractOne('A.TS', '/*😀*/ function f() {}')).symbols).toMatchObject([{ line: 1, column: 16 }])
  expect(['A.PY', 'web/tsconfig.app.json', 'README.md', '.env'].map(languageOf)).toEqual([
    'python',
    'manifest',
    undefined,
    undefined,
  ])
})

test('a syntax error is a diagnostic, and the rest of the file is read', async () => {
  const facts = await extractOne('a.py', 'def before(): pass\nx = = 1\ndef after(): pass\n')
  expect(facts.diagnostics).toMatchObject([{ file: 'a.py', code: 'syntax-error', line: 2 }])
  expect(facts.symbols.map(({ name }) => name)).toEqual(expect.arrayContaining(['before', 'after']))
})

test('binary content and a damaged manifest are diagnostics', async () => {
  expect(decodeSource(Uint8Array.from({ length: 400 }, (_, index) => (index * 7) % 11))).toBeUndefined()
  expect((await extractOne('a.js', '\0\x01\x02\0'.repeat(50))).diagnostics).toMatchObject([{ code: 'binary' }])
  expect((await extractOne('tsconfig.json', '{\n"a": }')).diagnostics).toMatchObject([
    { code: 'bad-manifest', message: expect.stringContaining('line 2') },
  ])
})

test.each([
  ['a.ts', (chain) => `function f() { return ${chain} }`],
  ['a.py', (chain) => `def f(): return ${chain}`],
  ['A.java', (chain) => `class A { int f() { return ${chain}; } }`],
  ['a.go', (chain) => `package a\nfunc f() int { return ${chain} }`],
  ['a.rs', (chain) => `fn f() -> u8 { ${chain} }`],
])('no call is lost from a chain of 20,000 terms in %s', async (path, wrap) => {
  const facts = await extractOne(path, wrap(Array(20_000).fill('g()').join(' + ')))
  expect(facts.diagnostics).toEqual([])
  expect(facts.references.filter(({ kind }) => kind === 'call')).toHaveLength(20_000)
})

test.each([
  ['a.ts', 'too-deep', `function f() {${'if (a) {'.repeat(5000)}${'}'.repeat(5000)}}`],
  ['a.rs', 'too-deep', `${'m! {'.repeat(3000)}${'}'.repeat(3000)}`],
  ['a.cs', 'too-deep', 'a < '.repeat(20_000)],
  ['a.ts', 'too-complex', '\u001b[38;2m) } ] <\u001b[0m\n'.repeat(5000)],
  ['a.go', 'too-complex', '/* '.repeat(100_000)],
  ['a.py', 'too-complex', ') ] = : class ( . } '.repeat(30_000)],
])('past a limit, %s alone is skipped as %s', async (path, code, text) => {
  const { files } = await extractFiles([
    { path, text },
    { path: path.replace('a', 'b'), text: '' },
  ])
  expect(files.map(({ diagnostics }) => diagnostics)).toMatchObject([[{ file: path, code }], []])
})

test('a name that is bound 100,000 times does not hang', async () => {
  const { diagnostics } = await extractOne('a.java', 'prose '.repeat(200_000))
  expect(diagnostics).toMatchObject([{ code: 'syntax-error' }])
})

test('deep nesting that people write, and a long else-if chain, are within the limits', async () => {
  const text = `${'if (a) {'.repeat(200)}g()${'}'.repeat(200)}\n${'if (a) g()\nelse '.repeat(3000)}{}`
  const { diagnostics, references } = await extractOne('a.ts', text)
  expect([diagnostics, references.filter(({ kind }) => kind === 'call').length]).toEqual([[], 3001])
})

test('a pair of surrogates is one character wherever it falls', async () => {
  const names = Array.from({ length: 3000 }, (_, index) => `𠮷𠮷𠮷𠮷${index}`)
  const { symbols } = await extractOne('a.py', names.map((name) => `def ${name}(): pass\n`).join(''))
  expect(symbols.map(({ name }) => name)).toEqual(names)
})

test('facts are plain data that depend only on text and language', async () => {
  const facts = await extractFiles([
    { path: 'x/a.ts', text: CLEAN },
    { path: 'b.rs', text: 'fn f() {}' },
  ])
  expect(JSON.parse(JSON.stringify(facts))).toEqual(facts)
  expect({ ...(await extractOne('y/b.ts', CLEAN)), path: 'x/a.ts' }).toEqual(facts.files[1])
})

test('bad arguments name the remedy', async () => {
  await expect(extractFiles([{ path: 'a.ts', text: Buffer.from('') }])).rejects.toThrow(
    'pass bytes through decodeSource',
  )
  await expect(extractFiles({ path: 'a.ts', text: '' })).rejects.toThrow('pass [{ path, text }]')
})

test('a parser that aborts costs that file alone, however often', async () => {
  const name = 'A'.repeat(300)
  const aborting = Array.from({ length: 100 }, (_, index) => ({
    path: `${index}.rb`,
    text: `x = <<${name}\n${name}\n`,
  }))
  const { files } = await extractFiles([...aborting, { path: 'last.rb', text: 'def close\n  <<A\nA\nend\n' }])
  expect(files[0].diagnostics).toMatchObject([{ code: 'too-complex', message: expect.stringContaining('aborted') }])
  expect(files.at(-1)).toMatchObject({ symbols: [{ name: 'close' }], diagnostics: [] })
})
