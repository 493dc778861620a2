import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { maskSecrets } from '@codemap/extract/internal'
import {
  exportGraph,
  findCallers,
  findDeadCode,
  findImpact,
  findNode,
  importGraph,
  openFiles,
  openRepo,
  validateExport,
} from '@codemap/sdk'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { commit, makeFolder, makeRepository, write } from '../../../tooling/folders.js'
import { fuzz, garbled } from '../../../tooling/fuzz.js'
import { asFiles, GARDEN } from '../../../tooling/garden.js'

const open = (more = {}, options = {}) => openFiles(asFiles({ ...GARDEN, ...more }), options)
const keyEdges = (graph) =>
  [...graph.edges(['invokes', 'references'])].flatMap(({ from, to, via, provenance }) =>
    via ? `${from} -> ${to} ${via} ${provenance}` : [],
  )

test('every text file is a node, and lists stay source unless asked', async () => {
  const repo = await open()
  const { graph } = repo
  expect(graph.files({ all: true }).map(({ file }) => file)).toEqual(Object.keys(GARDEN).sort())
  expect(graph.files().every(({ file }) => /\.(py|ts)$/.test(file))).toBe(true)
  expect([graph.node('NOTES').format, graph.node('web/locales/de.json').role]).toEqual(['text', 'translation'])
  expect([graph.nodeCount, graph.edgeCount]).toEqual([[...graph.nodes()].length, [...graph.edges()].length])
  for (const { text } of [await repo.map(), await repo.outline()]) expect(text).not.toMatch(/\.(sql|html|md|json)/)
  expect((await repo.locate('mulch')).files).toEqual([])
  expect((await repo.locate('mulch', { files: 'all' })).files[0].file).toBe('NOTES')
  expect((await repo.outline('db')).text).toMatch(/^db\/schema.sql\n1 .*beds\n2 +id integer\n3 +soil_depth integer\n$/)
  expect((await repo.show('beds.soil_depth')).text).toContain('3   soil_depth integer')
  expect(findNode(graph, 'Bed').id).toBe('garden/models.py#Bed')
  expect(findNode(graph, 'README.md#Bed').kind).toBe('heading')
})

test('paths, settings, messages, dotted names and calls in templates are joined', async () => {
  expect(keyEdges((await open()).graph)).toEqual([
    'garden/settings.py#MIDDLEWARE -> garden/middleware.py#Frost symbol guessed',
    'garden/views.py#show_bed -> templates/beds/show.html path guessed',
    'garden/views.py#list_beds -> .env.example#BED_LIMIT setting resolved',
    'templates/beds/row.html -> garden/models.py#Bed.soil_depth symbol guessed',
    'templates/beds/row.html -> garden/models.py#Bed.water_level symbol guessed',
    'templates/beds/row.html -> garden/templatetags/units.py#in_inches symbol resolved',
    'templates/beds/show.html -> templates/base.html path resolved',
    'templates/beds/show.html -> templates/beds/row.html path resolved',
    'web/form.ts#label -> web/locales/en.json#bed.too_dry message resolved',
  ])
})

test('a short or common string links only with a call behind it, and a tie links to nothing', async () => {
  const { graph } = await open({
    'a.py':
      'def plain():\n    return ["password", "base", "beds", "index.json", "/beds/row", "beds.row"]\n\ndef asked():\n    return _("password"), render("base")\n',
    'x/index.json': '{}',
    'y/index.json': '{}',
  })
  expect(keyEdges(graph).filter((edge) => edge.startsWith('a.py'))).toEqual([
    'a.py#asked -> templates/base.html path resolved',
    'a.py#asked -> web/locales/en.json#password message resolved',
  ])
})

test('impact climbs from a partial to its handler, and what a view calls is not dead', async () => {
  const { graph } = await open()
  const { affected } = findImpact(graph, 'templates/beds/row.html')
  expect(affected.map(({ node, reason }) => `${node.id} ${reason.relation}`)).toEqual([
    'templates/beds/show.html renders',
    'garden/views.py#show_bed renders',
  ])
  expect(findCallers(graph, 'in_inches').callers[0].sites).toMatchObject([{ file: 'templates/beds/row.html', line: 2 }])
  const dead = findDeadCode(graph, { includePublic: true }).symbols.map(({ node }) => node.name)
  expect(dead).toEqual(expect.arrayContaining(['in_cubits', 'never_shown']))
  expect(dead.filter((name) => ['in_inches', 'water_level', 'Frost', 'beds', 'body'].includes(name))).toEqual([])
})

test('a call in a template that could be one of several is counted, and spares them', async () => {
  const { graph } = await open({
    'pots.py': 'class Pot:\n    def drain(self): pass\nclass Tub:\n    def drain(self): pass\nPot(), Tub()\n',
    'templates/pot.html': '{% if x %}{{ thing.drain() }}{% endif %}\n',
  })
  expect(findCallers(graph, 'Pot.drain')).toMatchObject({ callers: [], unresolved: [{ file: 'templates/pot.html' }] })
  expect(findDeadCode(graph, { includePublic: true }).symbols.map(({ node }) => node.name)).not.toContain('drain')
})

test('a site says whether it reads or writes', async () => {
  const edges = (await open()).graph.edgesTo('garden/models.py#Bed.soil_depth', ['references'])
  expect(edges.slice(0, 2).map(({ sites }) => sites[0].access)).toEqual(['write', 'read'])
})

test('an export has the new nodes, is valid, and loads as the same graph', async () => {
  const { graph } = await open()
  const exported = JSON.parse(JSON.stringify(exportGraph(graph)))
  expect(validateExport(exported)).toEqual([])
  expect(exportGraph(importGraph(exported))).toEqual(exported)
  expect(importGraph(exported).files()).toEqual(graph.files())
})

test('a damaged file is text with a diagnostic, and status names what was left out', async () => {
  const root = makeFolder({
    ...GARDEN,
    'broken.json': '{\n  "compost": [1,\n',
    'yarn.lock': 'left-pad@1:\n  version "1"\n',
    'logo.png': new Uint8Array([0, 1, 2]),
    'dump.sql': 'INSERT INTO beds VALUES (1);\n'.repeat(160_000),
  })
  const repo = await openRepo(root, { cache: false, exclude: ['NOTES'] })
  expect(repo.diagnostics).toMatchObject([{ file: 'broken.json', code: 'syntax-error', message: /plain text/ }])
  expect((await repo.locate('compost', { files: 'all' })).files[0].file).toBe('broken.json')
  const { levels, leftOut } = await repo.status()
  expect(levels).toEqual({ source: 7, structure: 8, text: 2 })
  expect(leftOut).toEqual([
    { reason: 'excluded by the settings', files: ['NOTES'] },
    { reason: 'first words only (lock file)', files: ['yarn.lock'] },
    { reason: 'not text', files: ['logo.png'] },
    { reason: 'over 4 MB', files: ['dump.sql'] },
  ])
})

test('an update equals a rebuild under random edits of every kind of file', async () => {
  const root = makeRepository()
  commit(root, 'first', GARDEN)
  const state = { ...GARDEN }
  const paths = Object.keys(GARDEN)
  const edits = fc.sample(fc.tuple(fc.constantFrom(...paths), fc.nat(5), fc.nat(99)), { seed: 14, numRuns: 30 })
  const seen = new Set()
  for (const [path, kind, at] of edits) {
    const lines = (state[path] ?? GARDEN[path]).split('\n')
    const change = [
      { [path]: null },
      { [path]: GARDEN[path] },
      { [path]: lines.toSpliced(at % lines.length, 1).join('\n') },
      { [path]: `\n${lines.join('\r\n')}` },
      { [path]: null, [`moved/${path}`]: GARDEN[path] },
      { [path]: lines.join('\n').replace(/soil_depth|BED_LIMIT|too_dry|row/, '$&2') },
    ][kind]
    Object.assign(state, change)
    write(root, change)
    const [updated, rebuilt] = [await openRepo(root), await openRepo(root, { cache: false })]
    expect(exportGraph(updated.graph)).toEqual(exportGraph(rebuilt.graph))
    expect((await updated.status()).signature).toBe((await rebuilt.status()).signature)
    seen.add(keyEdges(rebuilt.graph).join())
    await updated.close()
  }
  expect(seen.size).toBeGreaterThan(5)
  const inMemory = await openFiles(asFiles(state).filter(({ text }) => text !== null))
  expect(exportGraph(inMemory.graph)).toEqual(exportGraph((await openRepo(root, { cache: false })).graph))
})

test('an edit of a template is seen by the next query, and parses no code', async () => {
  const root = makeFolder(GARDEN)
  const repo = await openRepo(root)
  write(root, { 'templates/base.html': '{% block footer %}{% endblock %}\n' })
  expect((await repo.status()).changed).toEqual(['templates/base.html'])
  expect((await repo.outline('templates/base.html')).text).toContain('footer')
  expect(repo.lastUpdate).toEqual({ changed: [], changedText: ['templates/base.html'], parsed: 0, resolved: 0 })
  await repo.close()
})

test.each([
  [
    '.env',
    'API_TOKEN=hunter2\nexport DB_PASS="hunter2 x"\nPRIVATE_KEY="-----BEGIN\nhunter2\n-----END"\nURL=postgres://me:hunter2@db/x\n',
  ],
  [
    'a.yml',
    'db:\n  password: hunter2 # old\n  signing_key: |\n    hunter2\n  list: { secret: hunter2, a: 1 }\nenv:\n  - "X_SECRET=hunter2"\n  - name: DB_PASSWORD\n    value: hunter2\n',
  ],
  ['a.json', '{ "clientSecret": "hun\\"hunter2", "n": 1, "conn": "Server=a;Password=hunter2;" }\n'],
  ['a.toml', 'token = \'hunter2\'\nsecret = """\nhunter2\n"""\n'],
  ['application.properties', 'spring.datasource.password = hunter2\n'],
  ['web.xml', '<a><password>hunter2</password><add key="ApiKey" value="hunter2"/><b secret="hunter2"/></a>\n'],
  ['Dockerfile', 'FROM a\nENV DB_PASSWORD hunter2\nARG NPM_TOKEN=hunter2\n'],
  ['config/mail.php', "<?php return ['password' => 'hunter2'];\n"],
])('secrets in %s are masked in every answer, and the file still reads', async (path, text) => {
  const repo = await openFiles([{ path, text }])
  expect(repo.diagnostics).toEqual([])
  const found = await repo.search('hunter2')
  expect(found.total).toBe(text.split('\n').filter((line) => line.includes('hunter2')).length)
  const answers = [found, await repo.show(path), await repo.outline(path), exportGraph(repo.graph)]
  expect(JSON.stringify(answers)).not.toContain('hunter2')
  expect((await repo.locate('hunter2', { files: 'all' })).files).toEqual([])
})

test('what is about a secret, or only says where one is, is not masked', () => {
  const text = 'password_min_length: 8\ntoken_url: https://a/b\nsecret: $SECRET\nauth: true\n'
  expect(maskSecrets('a.yml', text)).toBe(text)
  expect(maskSecrets('locales/en.yml', 'password: Password\n')).toBe('password: Password\n')
})

test('no secret reaches the stored index', async () => {
  const root = makeFolder(GARDEN)
  await (await openRepo(root)).close()
  const folder = join(root, '.codemap/cache')
  const stored = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'latin1'))
    .join()
  expect(stored).toContain('DB_PASSWORD')
  expect(stored).not.toContain('hunter2')
})

test('masking keeps every line, whatever the text', async () => {
  const texts = garbled(
    ['a:\n  password: |\n    x\ntoken = "a"\n<secret>a</secret>\nu://a:b@c\n'],
    ['password', ':', '=', '"', '"""', ' ', '\n', '<a ', '://', '{', 'a_', 'A'],
  )
  const keeps = (text) => expect(maskSecrets('a.yml', text).split('\n').length).toBe(text.split('\n').length)
  expect(await fuzz(texts, 300, keeps)).toEqual(['result'])
})

test("a model's field is tied to its forms, queries, column and client type, and not to its namesake's", async () => {
  const { graph } = await openFiles(
    asFiles({
      'models.py':
        'class Bed(Model):\n    depth = Int()\n    name = Text()\n    shade = Int()\n\nclass Pot(Model):\n    depth = Int()\n',
      'use.py': `from models import Bed, Pot
class BedSerializer(Base):
    class Meta:
        model = Bed
        fields = ['name', 'depth']
class Filters(Base):
    model = Bed
    depth = Number()
    def search(self, value):
        return Q(depth__gt=value)
class PotForm(Base):
    model = Pot
    fields = ['depth']
def make():
    return Bed(name='depth (cm)', depth=1)
def find():
    return Bed.objects.filter(depth__lt=1)
def other():
    return Pot(depth=1), Bed(name='depth'), Bed(name=dig(depth=1))
`,
      'schema.sql': 'CREATE TABLE beds (\n  depth integer\n);\nCREATE TABLE ponds (\n  depth integer\n);\n',
      'client.ts':
        'export interface Bed {\n  depth: number\n  name: string\n  shade: number\n}\nexport interface Pot {\n  depth: number\n}\n',
      'templates/bed.html': '{% if x %}{{ object.depth }}{% endif %}\n',
    }),
  )
  const users = (field) =>
    findImpact(graph, field, { depth: 1 })
      .affected.map(({ node }) => node.id)
      .sort()
  expect(users('models.py#Bed.depth')).toEqual([
    'client.ts#Bed.depth',
    'schema.sql#beds.depth',
    'templates/bed.html',
    'use.py#BedSerializer.Meta.fields',
    'use.py#Filters.depth',
    'use.py#Filters.search',
    'use.py#find',
    'use.py#make',
  ])
  expect(users('models.py#Pot.depth')).toEqual(['use.py#PotForm.fields', 'use.py#other'])
})

test('an Angular template uses the members of the component beside it, and of no other', async () => {
  const { graph } = await openFiles(
    asFiles({
      'bed.component.html': `<!-- {{ old() }} -->\n<b *ngIf="isDry" (click)="water('fill'); tap.fill()">{{ 'bed.dry' | translate }} {{ mow() | fill }}</b>\n`,
      'bed.component.ts': 'export class Bed {\n  isDry = true\n  water() {}\n  fill() {}\n  old() {}\n}\n',
      'lawn.component.ts': 'export class Lawn {\n  mow() {}\n}\n',
      'i18n/en.json': '{ "bed": { "dry": "Dry" } }',
    }),
  )
  expect(graph.edgesFrom('bed.component.html').map(({ to, kind }) => `${kind} ${to}`)).toEqual([
    'references bed.component.ts#Bed.isDry',
    'invokes bed.component.ts#Bed.water',
    'references i18n/en.json#bed.dry',
  ])
})

test("a Prisma query names the fields of its schema's model, and a model's own lists name its fields", async () => {
  const { graph } = await openFiles(
    asFiles({
      'schema.prisma': 'model SeedTray {\n  depth Int\n}\nmodel Pot {\n  depth Int\n}\n',
      'use.ts': `export function sow() { return prisma.seedTray.create({ data: { depth: 1 } }) }
export function pot() { return prisma.pot.findMany({ where: { depth: 1 } }) }
`,
      'models.py': `class Bed(Model):
    shade = Int()
    labels = ['shade']
    class Meta:
        ordering = ['shade']
class BedForm(Base):
    model = Bed
`,
    }),
  )
  const users = (field) => findImpact(graph, field, { depth: 1 }).affected.map(({ node }) => node.id)
  expect(users('SeedTray.depth')).toEqual(['use.ts#sow'])
  expect(users('Bed.shade')).toEqual(['models.py#Bed.Meta.ordering'])
})

test("what a Prisma query returns has its model's fields, through functions, lists and relations", async () => {
  const reads = {
    direct: 'const tray = await prisma.seedTray.findUnique({}); return tray?.depth',
    throughFunction: 'const { depth } = await loadTray(); return depth',
    inLoop: 'for (const tray of await db.seedTray.findMany()) use(tray.depth)',
    inCallback: 'return (await db.seedTray.findMany()).filter(Boolean).map((tray) => tray.depth)',
    byRelation: 'const pot = await tx.pot.create({}); return pot.trays[0].depth',
    inPair: 'const [, tray] = await Promise.all([db.pot.findFirst(), loadTray()]); return tray.depth',
    inObject: 'const { tray } = await loadBoth(); return { ...tray, more: 1 }.depth',
    byType: 'const trays: Partial<SeedTray>[] = use(); return trays.at(0).depth',
    ofEither: 'return (use() ? await loadTray() : await db.pot.findFirst()).depth',
    ofPot: 'const { pot } = await loadBoth(); return pot.depth',
    ofNeither: 'return (await api.pot.create({})).depth + (await db.pot.count()).depth + endless().depth',
  }
  const { graph } = await openFiles(
    asFiles({
      'schema.prisma': 'model SeedTray {\n  depth Int\n}\nmodel Pot {\n  depth Int\n  trays SeedTray[]\n}\n',
      'load.ts': `export const loadTray = () => prisma.client.seedTray.findFirst()
export async function loadBoth() { return { tray: await loadTray(), pot: await prisma.pot.findFirst() } }
export function endless() { return endless() }
`,
      'use.ts': `import type { SeedTray } from '@prisma/client'
import { endless, loadBoth, loadTray } from './load'
${Object.entries(reads)
  .map(([name, body]) => `async function ${name}() { ${body} }`)
  .join('\n')}
`,
    }),
  )
  const users = (field) =>
    graph.edgesTo(`schema.prisma#${field}`, ['references']).map(({ from }) => graph.node(from).name)
  expect(users('SeedTray.depth').sort()).toEqual(Object.keys(reads).slice(0, -2).sort())
  expect(users('Pot.depth')).toEqual(['ofEither', 'ofPot'])
  expect(users('Pot.trays')).toEqual(['byRelation'])
})
