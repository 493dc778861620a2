import { expect, test } from 'vitest'
import { read, show } from './reading.js'

test('JSON may have comments, and the file of a tool defines no settings', async () => {
  expect(await show('package.json')).toMatchInlineSnapshot(`
    "json
    3-3 key main | main: src/index.js
    4-6 key scripts
      5-5 key test | test: vitest run
    7-7 key files | files: [dist]
    3 uses string src/index.js"
  `)
})

test('the settings of an application are defined by their paths', async () => {
  expect(await show('config/application.yml')).toMatchInlineSnapshot(`
    "yaml
    1-6 key mail
      2-2 key host | host: \${MAIL_HOST:localhost}
      3-3 key handler-class | handler-class: com.garden.Mailer
      4-6 key note | note: Two lines
    8-8 key empty
    2 defines setting mail.host
    3 defines setting mail.handler-class
    4 defines setting mail.note
    8 defines setting empty
    2 uses setting MAIL_HOST
    3 uses symbol com.garden.Mailer"
  `)
  expect(await show('src/application.properties')).toMatchInlineSnapshot(`
    "properties
    2-2 key garden.max-rows | garden.max-rows=\${ROWS:4}
    3-4 key garden.motto | garden.motto=dig
    2 defines setting garden.max-rows
    3 defines setting garden.motto
    2 uses setting ROWS"
  `)
})

test('a compose file defines its environment, and may indent a bracket too little', async () => {
  expect(await show('compose.yaml')).toMatchInlineSnapshot(`
    "yaml
    1-10 key services
      2-6 key web
        3-4 key environment | environment: [SOIL=clay]
        5-6 key ports | ports: [80]
      8-10 key db
        9-10 key environment
          10-10 key DB_NAME | DB_NAME: $\${NOT_THIS}
    4 defines setting SOIL
    10 defines setting DB_NAME"
  `)
})

test('YAML is read around the tags of a template, in each document', async () => {
  expect(await show('chart/templates/web.yaml')).toMatchInlineSnapshot(`
    "yaml
    2-5 resource {{ include "web.name" . }} | Service {{ include "web.name" . }}
      2-2 key kind | kind: Service
      3-5 key metadata
        4-4 key name | name: {{ include "web.name" . }}
        5-5 key labels
    9-10 resource worker | Pod worker
      9-9 key kind | kind: Pod
      10-10 key metadata
        10-10 key name | name: worker"
  `)
})

test('entry points name code', async () => {
  expect(await show('pyproject.toml')).toMatchInlineSnapshot(`
    "toml
    1-2 key project
      2-2 key name | name: garden
    4-5 key project.scripts
      5-5 key garden | garden: garden.cli:main
    5 uses symbol garden.cli.main"
  `)
  expect(await show('setup.cfg')).toMatchInlineSnapshot(`
    "ini
    1-3 section options.entry_points | [options.entry_points]
      2-3 key console_scripts | console_scripts =
    5-6 section flake8 | [flake8]
      6-6 key max-line-length | max-line-length = 99
    3 uses symbol garden.cli.main"
  `)
})

test('XML names classes and messages, and defines settings', async () => {
  expect(await show('AndroidManifest.xml')).toMatchInlineSnapshot(`
    "xml
    3-5 element application | <application>
      4-4 element .Main | <activity> .Main
    2 uses string com.garden
    3 uses message app_name
    4 uses symbol com.garden.Main"
  `)
  expect(await show('Web.config')).toMatchInlineSnapshot(`
    "xml
    1-4 element appSettings | <appSettings>
      2-2 element Rows | <add> Rows: 4
      3-3 element Soil | <add> Soil: clay
    2 defines setting Rows
    3 defines setting Soil"
  `)
})

test('the commented names of an env sample count', async () => {
  expect(await show('.env.example')).toMatchInlineSnapshot(`
    "env
    2-2 setting DEPTH | DEPTH=30
    3-3 setting WIDTH | # WIDTH=\${DEPTH}
    5-6 setting MOTTO | MOTTO="dig
    2 defines setting DEPTH
    3 defines setting WIDTH
    5 defines setting MOTTO
    3 uses setting DEPTH"
  `)
})

test('an env file that is no sample shows no values, and its comments define nothing', async () => {
  expect(await show('.env', 'SOIL=clay\n# DEPTH=3')).toBe('env\n1-1 setting SOIL\n1 defines setting SOIL')
  expect((await read('.env.example')).symbols[0].doc).toBe('How deep to dig.')
  expect(await read('.env.ts', 'SOIL=1')).toBeUndefined()
})

test('a long list of records gives no symbols, and a file that is little else is generated', async () => {
  const beds = (length) => JSON.stringify({ beds: Array.from({ length }, (_, id) => ({ name: `bed ${id}` })) })
  expect((await read('beds.json', beds(2))).symbols.map(({ name }) => name)).toEqual(['beds', 'bed 0', 'bed 1'])
  expect(await show('beds.json', beds(40))).toBe('json\n1-1 key beds | beds: [40 items]')
  expect((await read('beds.json', beds(1000))).role).toBe('generated')
  expect((await read('beds.xml', `<beds>${'<bed><depth>3</depth></bed>'.repeat(1000)}</beds>`)).role).toBe('generated')
  expect(await show('beds.toml', '[[bed]]\ndepth = 3\n'.repeat(40))).toBe('toml\n1-80 key bed | bed: [40 items]')
})

test('an outline that would be long is less deep', async () => {
  const text = Array.from({ length: 300 }, (_, id) => `bed${id}:\n  depth: 3`).join('\n')
  expect((await read('beds.yml', text)).symbols).toHaveLength(300)
})
