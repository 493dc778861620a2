import { spawnSync } from 'node:child_process'
import { exploreTool, loadTokenizer, openFiles, openRepo } from '@codemap/sdk'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { commit, makeFolder, makeRepository } from '../../../tooling/folders.js'
import { asFiles, GARDEN } from '../../../tooling/garden.js'

const open = (more = {}) => openFiles(asFiles({ ...GARDEN, ...more }))
const brief = ({ matches }) => matches.map(({ file, line, use }) => `${file}:${line} ${use}`)
const grep = (root, word) =>
  spawnSync('git', ['grep', '-n', '-w', '-F', '-I', '-e', word], { cwd: root, encoding: 'utf8', maxBuffer: 1 << 26 })
    .stdout

test('a field is found in every layer and spelling, its definition first', async () => {
  const found = await (await open()).search('soil_depth')
  expect(brief(found)).toEqual([
    'garden/models.py:2 define',
    'garden/models.py:5 write',
    'garden/models.py:8 read',
    '.env.example:3 define',
    'db/schema.sql:3 define',
    'web/form.ts:2 read',
    'templates/beds/row.html:2 read',
    'README.md:5 mention',
  ])
  expect(found.matches[1]).toMatchObject({
    column: 13,
    symbol: 'garden/models.py#Bed.dig',
    target: 'garden/models.py#Bed.soil_depth',
  })
})

test('exact, regex, paths and limit narrow a search', async () => {
  const repo = await open()
  expect(brief(await repo.search('soilDepth', { exact: true }))).toEqual(['web/form.ts:2 read'])
  expect(brief(await repo.search('^def in_\\w+s\\(', { regex: true })).length).toBe(2)
  expect(await repo.search('soil_depth', { paths: ['garden', 'db'], limit: 1 })).toMatchObject({
    total: 4,
    matches: [{ line: 2 }],
  })
  await expect(repo.search('a', { paths: 'nowhere' })).rejects.toMatchObject({ code: 'unknown-path' })
  await expect(repo.search(' ')).rejects.toMatchObject({ code: 'invalid-argument' })
  expect((await repo.search('trellis')).text).toContain('No line has "trellis"')
})

test('comments and strings only mention a name, and keys and keywords write it', async () => {
  const text =
    'def f(row):\n    """Uses\n    hoe here."""\n    hoe(1)  # x\n    g(hoe=1)\n    row["hoe"] = 2\n    return row["hoe"]\n'
  const found = await (await openFiles([{ path: 'a.py', text }])).search('hoe')
  expect(found.matches.map(({ use }) => use)).toEqual(['mention', 'call', 'write', 'write', 'read'])
})

test('namesakes that the graph tells apart get a section each', async () => {
  const repo = await openFiles(
    asFiles({
      'gate.ts': 'export class Gate {\n  shut() {}\n}\n',
      'tap.ts': 'export class Tap {\n  shut() {}\n}\n',
      'use.ts':
        "import { Gate } from './gate'\nimport { Tap } from './tap'\nnew Gate().shut()\nnew Tap().shut()\nthing.shut()\n",
    }),
  )
  expect((await repo.search('shut')).text).toMatch(
    /Gate\.shut.*:\ngate.ts 2 define.*\nuse.ts 3 call.*\nTap\.shut.*:\ntap.ts 2 define.*\nuse.ts 4 call.*\nOther.*\nuse.ts 5 call/,
  )
  expect(brief(await repo.search('Tap.shut'))).toEqual(['tap.ts:2 define', 'use.ts:4 call'])
})

test('a log line finds its format, and a message finds its key and the code that asks for it', async () => {
  const repo = await open()
  expect(brief(await repo.search('2024-05-01 ERROR ValueError: bed 17 is too dry to plant'))).toEqual([
    'garden/views.py:9 mention',
  ])
  expect(brief(await repo.search('This bed needs water first')).sort()).toEqual([
    'web/form.ts:2 read',
    'web/locales/en.json:3 mention',
  ])
  expect(brief(await repo.search('bed.too_dry'))).toEqual([
    'web/locales/en.json:3 define',
    'web/form.ts:2 read',
    'web/locales/de.json:3 define',
  ])
  expect((await repo.search('the pump is too loud to run')).total).toBe(0)
})

test('an expression that would backtrack for ever is answered, and one that cannot be bounded is refused', async () => {
  const repo = await openFiles([{ path: 'a.txt', text: `${'a'.repeat(5000)}!\naaa\n` }])
  expect(brief(await repo.search('^(a+)+$', { regex: true }))).toEqual(['a.txt:2 mention'])
  for (const [source, cause] of [
    ['(a+)+\\1b', /refers back/],
    ['(a{1,900}){1}b{900}', /repeats too much/],
    ['(a', /not valid/],
  ])
    await expect(repo.search(source, { regex: true })).rejects.toMatchObject({
      code: 'invalid-argument',
      message: expect.stringMatching(cause),
    })
})

test('it takes fewer tokens than grep, and any budget folds detail before it drops a name', async () => {
  const files = { 'src/spade.ts': 'export function sharpenSpade(angle: number) {}\n' }
  for (let n = 0; n < 6; n++) {
    const uses = Array.from({ length: 3 }, (_, at) => `sharpenSpade(${n} + ${at})\n`).join('')
    files[`src/shed${n}.ts`] = files[`test/shed${n}.test.ts`] = `import { sharpenSpade } from '../src/spade'\n${uses}`
  }
  const root = makeRepository()
  commit(root, 'first', files)
  const [repo, count] = [await openRepo(root, { cache: false, update: 'once' }), await loadTokenizer()]
  const whole = await repo.search('sharpenSpade')
  expect(whole.tokens).toBeLessThan(count(grep(root, 'sharpenSpade')))
  expect(Object.keys(files).filter((file) => !whole.text.includes(file))).toEqual([])
  const forms = new Set()
  for (let budget = 1; budget < 800; budget += 19) {
    const { text, tokens } = await repo.search('sharpenSpade', { budget })
    expect([tokens, tokens <= budget]).toEqual([count(text), true])
    const [hasAll, showsSource, showsTests] = [
      /shed5\.test/,
      /call: sharpenSpade/,
      /Tests:[\s\S]* (call|mention):/,
    ].map((form) => form.test(text))
    if (text !== '' && !hasAll) expect(text).toMatch(/more files?;/)
    forms.add([hasAll, showsSource, showsTests].map(Number).join(''))
  }
  expect([...forms].filter((form) => form !== '111')).toEqual(['000', '100', '110'])
})

test('it never misses a line of git grep -w', async () => {
  const words = [
    'soil',
    'soil_depth',
    'soilDepth',
    'SOIL',
    '_soil',
    '$soil',
    'a',
    'the',
    'x1',
    '42',
    'é',
    'soil-depth',
    'a.b',
    'password',
    'naïve',
    '土',
  ]
  const joints = [
    ' ',
    '',
    '_',
    '-',
    '.',
    '"',
    "'",
    '(',
    ' = ',
    ': ',
    '\n',
    '\n',
    '\r\n',
    '# ',
    '// ',
    '\t',
    '{{ ',
    '<',
    'é',
  ]
  const text = fc
    .array(fc.tuple(fc.constantFrom(...words), fc.constantFrom(...joints)), { minLength: 20, maxLength: 60 })
    .map((parts) => parts.flat().join(''))
  const names = [
    'a.ts',
    'b.py',
    'c.json',
    'd.yml',
    '.env',
    'e.html',
    'f.md',
    'yarn.lock',
    'g.min.js',
    'vendor/h.go',
    'locales/de.json',
    'LICENSE',
    'i.svg',
    'j.ipynb',
  ]
  const texts = fc.sample(text, { seed: 14, numRuns: names.length * 4 })
  const root = makeRepository()
  commit(root, 'first', {
    ...Object.fromEntries(texts.map((each, at) => [`${at % 4}/${names[at >> 2]}`, each])),
    'dump.sql': `${'-- filler line\n'.repeat(300_000)}soil_depth`,
  })
  // Fresh files are read for each search, and those of a commit are kept and sieved.
  const repos = await Promise.all(
    [undefined, 'HEAD'].map((ref) => openRepo(root, { ref, cache: false, update: 'once' })),
  )
  for (const [repo, word] of repos.flatMap((repo) => [...words, 'soil soil', 'depth'].map((word) => [repo, word]))) {
    const expected = grep(root, word).match(/^[^:\n]+:\d+/gm) ?? []
    const lines = async (exact) =>
      (await repo.search(word, { exact })).matches.map(({ file, line }) => `${file}:${line}`)
    const found = new Set(await lines(false))
    expect(
      expected.filter((line) => !found.has(line)),
      word,
    ).toEqual([])
    expect((await lines(true)).sort(), word).toEqual(expected.sort())
  }
  expect(grep(root, 'soil_depth').split('\n').length).toBeGreaterThan(20)
})

test('a reason of locate says that a file has a name only if it does, and as it spells it', async () => {
  const repo = await openFiles(
    asFiles({
      'ldap_user.py': 'def find(user, ldap):\n    """Apply a filter."""\n    return ldap.filter(user)\n',
      'settings.py': 'import os\nFILTER = os.environ["LDAP_USER_FILTER"]\n',
      'login.ts': 'export const check = (options) => options.ldapUserFilter\n',
    }),
  )
  const { files } = await repo.locate('LDAP_USER_FILTER')
  expect(
    Object.fromEntries(files.map(({ file, reasons }) => [file, reasons.find((reason) => reason.startsWith('has'))])),
  ).toEqual({
    'settings.py': 'has `LDAP_USER_FILTER`',
    'login.ts': 'has `ldapUserFilter`',
    'ldap_user.py': undefined,
  })
})

test('the tool for agents searches for one word or a quoted phrase, and still explores a question', async () => {
  const tool = await exploreTool({ roots: [makeFolder(GARDEN)], cache: false })
  expect(await tool.execute({ query: 'search soilDepth' })).toMatch(/^8 lines in 6 files\n/)
  expect(await tool.execute({ query: 'search "too dry"' })).toContain('garden/views.py 9 mention')
  expect(await tool.execute({ query: 'search the beds and list them' })).toContain('def list_beds')
  await tool.close()
})

test('a process that searches again finds the same lines in a long file', async () => {
  const rows = Array.from({ length: 20_000 }, (_, row) =>
    row % 3001 === 0 ? 'soilDepth, subsoil_depth' : `row ${row}`,
  )
  const root = makeRepository()
  commit(root, 'Add rows', { 'rows.txt': `${rows.join('\n')}\nsoil-depth` })
  // The files of a commit never change, so their texts are kept at once.
  const repo = await openRepo(root, { ref: 'HEAD' })
  for (let time = 0; time < 3; time++) {
    const { matches } = await repo.search('soil_depth')
    expect(matches.map(({ line }) => line)).toEqual([1, 3002, 6003, 9004, 12_005, 15_006, 18_007, 20_001])
  }
  await repo.close()
})
