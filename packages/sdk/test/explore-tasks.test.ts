import { openFiles } from '@codemap/sdk'
import { expect, test } from 'vitest'
import { filesOf } from '../../../tooling/fixture.js'

const GARDEN = filesOf(`
//- garden/models.py
class Bed:
    name = Field()
    soil_depth = Field()

def water(bed):
    return bed.name
//- garden/forms.py
class BedForm:
    fields = ['name', 'soil_depth']
//- garden/shed.py
class Shed:
    name = Field()
//- garden/views.py
from garden.models import water

def bed_page(request, bed):
    water(bed)
    if request.headers.get('X-Garden-Gate') is None:
        raise Denied('The gate is locked today')
    return render(request, 'garden/bed.html', {'bed': bed})
//- garden/templates/garden/bed.html
<h1>{{ bed.name }}</h1>
{% if bed %}<p>Depth of the soil: {{ bed.soil_depth }}</p>{% endif %}
//- tests/test_beds.py
from garden import models

def water(bed):
    return models.water(bed)

def test_water():
    water(None)
`)
const commit = (id, subject, ...paths) => ({
  id: id.repeat(40),
  time: 1,
  subject,
  files: paths.map((path) => ({ path, status: 'modified' })),
})
const commits = [
  commit('a', 'Paint the shed', 'garden/shed.py', 'garden/views.py'),
  commit('b', 'Add a depth field to beds', 'garden/models.py', 'garden/forms.py', 'docs/beds.md'),
]

test('a change lists the files of every kind that have a sibling of what it adds, and the most similar commit', async () => {
  const repo = await openFiles(GARDEN, { commits })
  const { task, text } = await repo.explore('Add a sunlight field to beds')
  expect(task).toBe('change')
  expect(text).toMatch(/garden\/forms.py: has soil_depth, a sibling in Bed.*\n {2}2 fields = \['name', 'soil_depth'\]/)
  expect(text).toMatch(/garden\/bed.html: has soil_depth.*\n {2}2 /)
  expect(text).toContain('bbbbbbbbbb Add a depth field to beds\nIt changed 2 of the files above, and:\ndocs/beds.md')
})

test('a change leaves out translations and past migrations, and counts them', async () => {
  const others = filesOf(`
//- locales/en.json
{"soil_depth": "Depth of a bed"}
//- locales/de.json
{"soil_depth": "Tiefe"}
//- alembic/versions/2021_beds.py
def upgrade(): add_column('bed', 'soil_depth')
`)
  const { text } = await (await openFiles([...GARDEN, ...others])).explore('Rename `soil_depth`', { task: 'change' })
  expect(text).toContain('locales/en.json: has soil_depth')
  expect(text).not.toMatch(/de\.json|alembic/)
  expect(text).toContain('Left out:\n2 more files with the name')
  expect(text).not.toContain('has soil_depth; has `soil_depth`')
})

test('support for a type adds no member to it', async () => {
  const { text } = await (await openFiles(GARDEN)).explore('Add support for beds to the shed')
  expect(text).toMatch(/^Files to touch/)
  expect(text).not.toContain('a sibling in Bed')
})

test('a change that names nothing shows the function that matches it best', async () => {
  const text = `# The directory of it all
def load_theme(): return read('theme directory')
def build_settings(env):
    vault = env.get('VAULT')
    return Settings(secrets_directory=vault)
`
  const repo = await openFiles([
    { path: 'settings.py', text },
    { path: 'tests/secrets.json', text: '{"secrets": "directory"}' },
  ])
  const answer = (await repo.explore('Skip the secrets directory if it is unreadable', { task: 'change' })).text
  expect(answer).toMatch(/settings.py: .*see build_settings 3-5\n/)
  expect(answer).toContain("4     vault = env.get('VAULT')")
  expect(answer).not.toContain('secrets.json')
})

test('a change to a function lists its uses and its tests', async () => {
  const { text } = await (await openFiles(GARDEN)).explore('water() takes litres', { task: 'change' })
  expect(text).toMatch(/Uses of water:\ngarden\/views.py:4 bed_page\n[\s\S]*Tests:\ntests\/test_beds.py/)
})

test('a string, a key or a name with no symbol is searched for', async () => {
  const repo = await openFiles(GARDEN)
  for (const query of ['X-Garden-Gate', 'soilDepth', 'The gate is locked today', '"gate is"']) {
    const { text, total } = await repo.search(query.replaceAll('"', ''))
    expect([(await repo.explore(query)).text, total > 0]).toEqual([text, true])
  }
  const { text } = await repo.explore('bed_page soilDepth')
  expect(text).toMatch(/soilDepth is no symbol, but is written at:\ngarden\/models.py:3 /)
  expect(text).not.toContain('Nothing is named')
})

test('a flow steps into a template, whose file is its node', async () => {
  const { flow, text } = await (await openFiles(GARDEN)).explore('bed_page garden/templates/garden/bed.html')
  expect(flow.map(({ node }) => node.id)).toEqual(['garden/views.py#bed_page', 'garden/templates/garden/bed.html'])
  expect(text).toContain('2. garden/templates/garden/bed.html, rendered at garden/views.py:7')
  expect(text).toContain('1 <h1>{{ bed.name }}</h1>')
})

test('show takes several targets and ranges, and a name means the real function and not a double in a test', async () => {
  const repo = await openFiles(GARDEN)
  expect((await repo.show(['water', 'views.py:5-6', 'bed.html:1-1'])).text).toMatch(
    /^garden\/models.py\n5 def water.*\n6 .*\n\ngarden\/views.py\n5 .*\n6 .*locked today'\)\n\n.*bed.html\n1 <h1>.*\nseen: /,
  )
  await expect(repo.show('views.py:6-5')).rejects.toThrow('the first comes first')
  await expect(repo.show('views.py:60-70')).rejects.toThrow('the file ends at line')
  expect((await repo.show(['nothing_here', 'views.py:5-6'])).text).toMatch(
    /^garden\/views.py\n5 [\s\S]*\nNot shown: .*nothing_here/,
  )
  await expect(repo.show([])).rejects.toThrow('nothing to show')
})

test('a small map of an application opens with its parts, routes and models, and leaves out what is vendored', async () => {
  const many = (folder, count) =>
    Array.from({ length: count }, (_, at) => ({ path: `${folder}/part${at}.py`, text: `def work${at}():\n    pass\n` }))
  const routes = "from flask import Flask\napp = Flask(__name__)\n\n@app.get('/beds')\ndef beds():\n    pass\n"
  const repo = await openFiles([
    ...GARDEN,
    ...many('jobs/nightly', 10),
    ...many('web/pages', 8),
    ...many('vendor/lib', 30),
    { path: 'web/app.py', text: routes },
  ])
  const { text, tokens } = await repo.map({ budget: 300 })
  expect(text).toMatch(/^jobs\/nightly\/ 10 files, mostly .py\nweb\/ 9 files, mostly .py: pages\n/)
  expect(text).toContain('1 route, most of them in web/\nModels: Bed (garden/)\n')
  expect([text.includes('vendor'), tokens <= 300]).toEqual([false, true])
})
