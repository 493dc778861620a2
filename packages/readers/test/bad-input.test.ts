import { readers } from '@codemap/readers'
import { expect, test } from 'vitest'
import { fuzz, garbled } from '../../../tooling/fuzz.js'
import { read, readAll } from './reading.js'
import { SAMPLES } from './samples.js'

test.each([
  ['a.json', '{\n"a": 1\n"b": 2}', 3, 'Not valid JSON: comma expected'],
  ['a.json', '['.repeat(5000), 1, 'JSON is nested more than 200 deep'],
  ['a.yml', 'a: 1\n b: 2\n', 2, 'Not valid YAML'],
  ['a.yml', 'a:\n\tb: 2\n', 2, 'Not valid YAML: the line is indented with a tab'],
  ['a.toml', 'a = 1\nb = \n', 2, 'Not valid TOML'],
  ['a.xml', '<a>\n<b>\n</a>', 2, 'Not valid XML: <b> is never closed'],
  ['a.scss', 'a {}\nb {\n', 2, 'Not valid SCSS: unclosed block'],
  ['a.proto', '\nmessage A {\n', 2, '{ is never closed'],
  ['a.graphql', 'type A {\n  b:\n}', 3, 'Not valid GraphQL'],
  ['a.po', 'msgid "a"\nmsgstr "b\n', 2, 'A string is never closed'],
  ['a.j2', '\n{% if a', 2, '{% is never closed'],
  ['a.erb', '\n<% if a', 2, '<% is never closed'],
])('damage in %s is named, with its line', async (path, text, line, message) => {
  await expect(read(path, text)).rejects.toMatchObject({ line, message: expect.stringContaining(message) })
})

test.each([
  ['a.json', '{ "a": {{ value }} }'],
  ['a.json', '{"a":1}\n{"a":2}\n'],
  ['a.yml', '{% if a %}\n- a\n{% else %}\nb: 1\n{% endif %}'],
  ['a.sql', "CREATE TABLE ( ') what"],
])('%s is not damaged by %j', async (path, text) => {
  expect((await read(path, text)).symbols ?? []).toEqual([])
})

test('no empty file is damaged', async () => {
  for (const path of Object.keys(SAMPLES))
    expect((await readAll(path, '')).flatMap(({ symbols = [] }) => symbols)).toEqual([])
})

test('every reader has a sample', () => {
  expect(readers.filter(({ files }) => !Object.keys(SAMPLES).some(files))).toEqual([])
})

test.each(Object.entries(SAMPLES))(
  'garbled, %s gives places within the file, or names its damage',
  async (path, sample) => {
    const tokens = [...new Set(sample.match(/[^\w\s]{1,3}|\w+ ?|\s/g))]
    const outcomes = await fuzz(garbled([sample], tokens), 30, async (text) => {
      const lines = text.split('\n')
      const isPlace = ({ line, column = 0 }) => column >= 0 && column <= lines[line - 1]?.length
      const readings = await readAll(path, text).catch((error) => {
        if (error.name !== 'Error' || !isPlace({ line: error.line })) throw error
        return []
      })
      for (const { symbols = [], defines = [], uses = [] } of readings) {
        const isInRange = ({ name, line, startLine, endLine, parent = -1 }, index) =>
          name && startLine <= line && line <= endLine && endLine <= lines.length && parent < index
        expect(symbols.find((symbol, index) => !isPlace(symbol) || !isInRange(symbol, index))).toBeUndefined()
        expect([...defines, ...uses].find((each) => !each.key || !isPlace(each))).toBeUndefined()
      }
    })
    expect(outcomes).toEqual(['result'])
  },
)
