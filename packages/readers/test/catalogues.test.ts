import { expect, test } from 'vitest'
import { read, show } from './reading.js'

test('i18next names a message with and without its namespace and plural suffix', async () => {
  expect(await show('locales/en/garden.json')).toMatchInlineSnapshot(`
    "json
    2-5 group bed
      3-3 message row_one | row_one: A row
      4-4 message row_other | row_other: Rows
    3 defines message bed.row_one, message garden:bed.row_one, message bed.row, message garden:bed.row
    4 defines message bed.row_other, message garden:bed.row_other"
  `)
})

test('Rails drops its locale, and plural forms are one message', async () => {
  expect(await show('config/locales/de.yml')).toMatchInlineSnapshot(`
    "yaml translation
    2-5 group beds
      3-5 message count | count: Ein Beet
    3 defines message beds.count"
  `)
})

test('gettext joins its strings, and leaves out obsolete entries', async () => {
  expect(await show('locale/fr/LC_MESSAGES/django.po')).toMatchInlineSnapshot(`
    "gettext translation
    5-7 message Dig "deep" | Dig "deep": Creuser
    10-12 message row | row: rang
    11 defines message rows
    5 defines message Dig "deep"
    10 defines message row"
  `)
})

test('Laravel puts the name of the file before each key', async () => {
  expect(await show('lang/en/beds.php')).toMatchInlineSnapshot(`
    "laravel
    4-4 message edit | edit: Edit the
    5-5 group soil
      5-5 message clay | clay: Clay
    4 defines message beds.edit
    5 defines message beds.soil, message beds.soil.clay"
  `)
})

test('flat catalogues take their locale from where their platform puts it', async () => {
  expect(await show('src/messages_pt_BR.properties')).toMatchInlineSnapshot(`
    "properties translation
    1-1 message bed.title | bed.title: Canteiro
    1 defines message bed.title"
  `)
  expect(await show('res/values-de/strings.xml')).toMatchInlineSnapshot(`
    "android translation
    2-2 message bed | bed: Beet
    3-3 message rows | rows: Reihe
    2 defines message bed
    3 defines message rows"
  `)
  expect(await show('Strings.resx')).toMatchInlineSnapshot(`
    "resx
    1-1 message Bed | Bed: Bed & row
    1 defines message Bed"
  `)
  expect(await show('fr.lproj/Localizable.strings')).toMatchInlineSnapshot(`
    "strings translation
    2-2 message bed.title | bed.title: Planche
    2 defines message bed.title"
  `)
  expect(await show('l10n/app_en.arb')).toMatchInlineSnapshot(`
    "arb
    1-1 message bed | bed: Bed
    1 defines message bed"
  `)
  expect(await show('translations/messages.fr.xlf')).toMatchInlineSnapshot(`
    "xliff translation
    2-2 message bed.title | bed.title: Planche
    2 defines message bed.title"
  `)
})

test('a large translation defines its keys and has no symbols, but its original has both', async () => {
  const text = JSON.stringify(Object.fromEntries(Array.from({ length: 201 }, (_, id) => [`bed${id}`, 'Bed'])))
  const [original, translation] = [await read('lang/en.json', text), await read('lang/pt-BR.json', text)]
  expect([original.role, original.symbols.length, original.defines.length]).toEqual([undefined, 201, 201])
  expect([translation.role, translation.symbols.length, translation.defines.length]).toEqual(['translation', 0, 201])
})

test('a gettext template is an original, and so is a catalogue in English', async () => {
  const text = 'msgid "Bed"\nmsgstr ""\n'
  const roles = await Promise.all(['po/garden.pot', 'locale/en/a.po', 'locale/de/a.po'].map((path) => read(path, text)))
  expect(roles.map(({ role }) => role)).toEqual([undefined, undefined, 'translation'])
})

test.each([
  ['i18n/yue.json', 'translation'],
  ['assets/fr_FR.json', 'translation'],
  ['locales/app/de.json', 'translation'],
  ['locales/en/faq.json', 'original'],
  ['i18n/strings.json', 'original'],
  ['i18n/package.json', 'other'],
  ['messages/order.json', 'other'],
  ['data/db.json', 'other'],
])('%s is: %s', async (path, expected) => {
  const { role, defines } = await read(path, '{ "bed": "Bed" }')
  expect(role ?? (defines.length > 0 ? 'original' : 'other')).toBe(expected)
})
