import { findCallees, findDeadCode, findImpact, findPaths, findRoutes, openRepo } from '@codemap/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { filesOf } from '../../../tooling/fixture.js'
import { makeFolder, write } from '../../../tooling/folders.js'

async function open(fixture) {
  const repo = await openRepo(makeFolder(Object.fromEntries(filesOf(fixture).map(({ path, text }) => [path, text]))))
  onTestFinished(() => repo.close())
  return repo
}

const nameOf = (id) => id.replace(/.*#/, '')
const flowOf = async (repo, query) =>
  (await repo.explore(query)).flow.map(
    ({ node, via }) => (via ? `${via} ` : '') + (node.id.includes('#') ? nameOf(node.id) : node.name),
  )
const injected = ({ graph }) =>
  [...graph.edges(['dispatches'])].flatMap(({ from, to, via }) =>
    via === 'interface' ? [] : `${nameOf(from)} ${via} ${nameOf(to)}`,
  )

const SPRING = `
//- shop/Stores.java
package shop;
import org.springframework.stereotype.*;
interface Store { void save(); }
@Repository @Primary class SqlStore implements Store { public void save() {} }
@Repository("archive") class TapeStore implements Store { public void save() {} }
class FakeStore implements Store { public void save() {} }
interface Clock { void now(); }
class WallClock implements Clock { public void now() {} }
class StoppedClock implements Clock { public void now() {} }
@Configuration class Beans { @Bean Clock clock() { return new WallClock(); } }
//- shop/Owners.java
package shop;
import org.springframework.web.bind.annotation.*;
@Controller @RequestMapping("/owners")
class Owners {
  private final Store store;
  private final Store old;
  @Autowired Clock clock;
  Owners(Store store, @Qualifier("archive") Store old) { this.store = store; this.old = old; }
  @PostMapping("/new") void create() { this.store.save(); }
  @GetMapping("/{id}") void show() { clock.now(); }
  @Scheduled(cron = "0 0 * * * *") void sweep() { old.save(); events.publishEvent(new Swept()); }
  @EventListener void log(Swept event) {}
}
class Swept {}
`

test('an injected interface leads to its bean: the primary one, the one asked for, or what a factory makes', async () => {
  expect(injected(await open(SPRING))).toEqual([
    'Owners.create injection SqlStore.save',
    'Owners.show injection WallClock.now',
    'Owners.sweep message Owners.log',
    'Owners.sweep injection TapeStore.save',
  ])
})

test('in NestJS a token or an abstract class leads to its provider', async () => {
  const repo = await open(`
//- parts.ts
export const MAIL = Symbol()
export abstract class Store { abstract save(): void }
export class SqlStore extends Store { save() {} }
export class FakeStore extends Store { save() {} }
export class Smtp { send() {} }
export class Post { send() {} }
//- module.ts
import { Module } from '@nestjs/common'
import { MAIL, Post, Smtp, SqlStore, Store } from './parts'
@Module({ providers: [{ provide: Store, useClass: SqlStore }, { provide: MAIL, useClass: Smtp }, { provide: 'post', useClass: Post }] })
export class Shop {}
//- orders.ts
import { Inject, Injectable } from '@nestjs/common'
import { MAIL, Store } from './parts'
@Injectable()
export class Orders {
  constructor(private store: Store, @Inject(MAIL) private mail: any, @Inject('post') private readonly courier: any) {}
  place() { this.store.save(); this.mail.send() }
  ship() { this.courier.send() }
}
`)
  expect(injected(repo)).toEqual([
    'Orders.place injection SqlStore.save',
    'Orders.place injection Smtp.send',
    'Orders.ship injection Post.send',
  ])
})

test('a request starts a flow at its handler, names that handler, and is named by impact', async () => {
  const repo = await open(SPRING)
  for (const query of [
    'POST /owners/new',
    'how does `POST /owners/new` keep an owner?',
    'POST /owners/new SqlStore.save',
  ])
    expect(await flowOf(repo, query)).toEqual(['Owners.create', 'injection SqlStore.save'])
  expect((await flowOf(repo, 'GET http://localhost:8080/owners/7'))[0]).toBe('Owners.show')
  expect((await repo.explore('PUT /owners/new')).text).toMatch(
    /No route matches PUT \/owners\/new. There is POST \/owners\/new/,
  )
  expect(findCallees(repo.graph, 'GET /owners/7').symbol.name).toBe('show')
  expect(findImpact(repo.graph, 'WallClock.now').routes).toMatchObject([{ method: 'GET', path: '/owners/{id}' }])
  expect((await repo.explore('what breaks if I change SqlStore.save?')).text).toMatch(
    /Routes that reach it:\nPOST \/owners\/new\n\n/,
  )
})

test('a handler with no name is shown by itself, and impact tells it from its neighbours', async () => {
  const repo = await open(`
//- app.js
const app = express()
app.get('/a', () => {
  loadA()
})
app.get('/b', () => {
  loadB()
})
function loadA() { query() }
function loadB() {}
function query() {}
`)
  const { text } = await repo.explore('GET /b')
  expect(await flowOf(repo, 'GET /b')).toEqual(['GET /b', 'loadB'])
  expect(text).toContain("5 app.get('/b', () => {\n6   loadB()\n7 })")
  expect(text).not.toContain("app.get('/a'")
  expect(findImpact(repo.graph, 'query').routes.map(({ path }) => path)).toEqual(['/a'])
})

test('a flow ends at the storage call that the method asks for, and that line survives a cut', async () => {
  const repo = await open(`
//- app.js
const app = express()
app.get('/notes', () => db.note.findMany())
app.put('/notes/:id', change)
app.delete('/notes/:id', (request) => { request.query.get('id'); new Map().delete(1) })
app.options('/notes', cors())
function change(id) { load(id); keep(id) }
function load(id) { return db.note.findUnique(id) }
function keep(id) {
${'  log(id, "a long line that is not about storage")\n'.repeat(60)}  db.note.update(id)
${'  log(id, "a long line that is not about storage")\n'.repeat(60)}}
`)
  const endOf = async (query) => (await repo.explore(query)).flow.at(-1).storage?.name
  expect(await flowOf(repo, 'PUT /notes/7')).toEqual(['change', 'keep'])
  const { text } = await repo.explore('PUT /notes/7', { budget: 300 })
  expect(text).toContain('3. db.note.update(), storage by its name, called at app.js:69')
  expect(text).toContain('69   db.note.update(id)')
  expect([await endOf('GET /notes'), await endOf('DELETE /notes/7')]).toEqual(['db.note.findMany', undefined])
  expect((await repo.explore('OPTIONS /notes')).text).toMatch(/5 app.options.*not in the repository/s)
})

test('what runs before an action is on its route, and only there', async () => {
  const { graph } = await open(`
//- Shop.java
import org.springframework.web.bind.annotation.*;
class Base { @ModelAttribute Object user() { return load(); } static Object load() { return null; } }
class Cats extends Base { @GetMapping("/cats") void all(@ModelAttribute Object user) {} }
class Dogs { @GetMapping("/dogs") void all() {} }
`)
  expect(findImpact(graph, 'load').routes.map(({ path }) => path)).toEqual(['/cats'])
})

test('in Rails and ASP.NET a request reaches storage through a before_action and through MediatR', async () => {
  const repo = await open(`
//- config/routes.rb
Rails.application.routes.draw { resources :cats, only: [:index, :show] }
//- app/controllers/cats_controller.rb
class CatsController
  before_action :load_cat, only: :show
  def index; end
  def show; end
  private
  def load_cat
    @cat = Cat.find_by!(id: 1)
  end
end
//- Dogs.cs
public class DogsController(IMediator mediator) { [HttpPost("/dogs")] public void Add() { mediator.Send(new AddDog()); } }
public class AddDog {}
public class Adder(DbContext context) : IRequestHandler<AddDog> { public void Handle(AddDog dog) { context.SaveChanges(); } }
`)
  const endOf = async (query) => (await repo.explore(query)).flow.map(({ node, storage }) => storage?.name ?? node.name)
  expect(await endOf('GET /cats/7')).toEqual(['show', expect.stringMatching(/find_by!$/)])
  expect((await repo.explore('GET /cats/7')).text).toContain(
    'run before 1, wired at app/controllers/cats_controller.rb:2',
  )
  expect(await endOf('GET /cats')).toEqual(['index'])
  expect(await endOf('POST /dogs')).toEqual(['Add', 'context.SaveChanges'])
  expect(deadIn(repo)).toEqual([])
})

test('dead code spares what Next.js finds by its file', async () => {
  const { graph } = await open(`
//- package.json
{ "dependencies": { "next": "15" } }
//- middleware.ts
export function middleware() {}
//- app/shop/layout.tsx
export default function Layout() {}
//- app/shop/page.tsx
export default function Page() {}
export function generateMetadata() {}
//- app/shop/cart.tsx
export function Cart() {}
`)
  expect(findDeadCode(graph, { includePublic: true }).symbols.map(({ node }) => node.name)).toEqual(['Cart'])
})

const JOBS = `
//- jobs.py
from flask import Flask
app = Flask(__name__)

def _index(): ...
def register(): app.add_url_rule('/', view_func=_index)

@shared_task
def _nightly(): ...

def _on_upload(): _resize()
def _resize(): ...
`
const entriesOf = ({ graph }) =>
  [...graph.nodes()].flatMap(({ name, entry }) => (entry && entry !== 'api' ? `${name} ${entry}` : []))
const deadIn = ({ graph }) => findDeadCode(graph).symbols.map(({ node }) => node.name)

test('routes and handlers are entry points, which dead code spares, and the table can be extended or replaced', async () => {
  const repo = await open(JOBS)
  const configure = (entryPoints) => {
    write(repo.root, { 'codemap.config.json': JSON.stringify({ entryPoints }) })
    return repo.refresh()
  }
  expect(entriesOf(repo)).toEqual(['_index route', '_nightly handler'])
  expect(deadIn(repo)).toEqual(['_on_upload', '_resize'])
  expect(findPaths(repo.graph, 'register', '_index').paths[0][1]).toMatchObject({ via: 'route' })

  const rules = [{ kind: 'handler', name: '_on_*', file: '**/*.py' }]
  expect(await configure({ rules })).toMatchObject({ parsed: 0 })
  expect(deadIn(repo)).toEqual([])
  await configure({ rules, replace: true })
  expect(entriesOf(repo)).toEqual(['_index route', '_on_upload handler'])
  expect(deadIn(repo)).toEqual(['_nightly'])
  await expect(configure({ rules: [{ kind: 'handler' }] })).rejects.toThrow(/line 1: .* needs "name"/)
  await expect(configure({ rules: [{ kind: 'job', name: 'a' }] })).rejects.toThrow(/must be one of main/)
})

test("a template's forms and links lead to their handlers, by path or by name", async () => {
  const repo = await open(`
//- urls.py
from django.urls import path
class Bed:
    def get(self): ...
    def post(self): ...
def water(request): return render(request, 'bed.html')
urlpatterns = [path('beds/<pk>/', Bed.as_view(), name='bed'), path('beds/<pk>/water/', water)]
//- templates/bed.html
<a href="{% url 'bed' 1 %}">Bed</a>
<form id="edit" method="post" action="{% url 'bed' 1 %}"></form>
<form id="water" method="post" action="/beds/{{ bed.pk }}/water/"></form>
`)
  expect(injected(repo).filter((edge) => !edge.includes(' route '))).toEqual([
    'templates/bed.html link Bed.get',
    'templates/bed.html request Bed.post',
    'templates/bed.html request water',
  ])
  expect(findPaths(repo.graph, 'urls.py#water', 'Bed.post').paths[0].map(({ via }) => via)).toEqual([
    undefined,
    'template',
    'request',
  ])
})

test('a procedure has the HTTP routes of its schema, and its implementation depends on that schema', async () => {
  const { graph } = await open(`
//- beds.proto
service Beds {
  rpc Water(Bed) returns (Bed) { option (google.api.http) = { post: "/v1/{name=beds/*}:water" }; }
  rpc Unserved(Bed) returns (Bed) { option (google.api.http).get = "/v1/unserved"; }
}
//- server.py
class Garden(beds_pb2_grpc.BedsServicer):
    def Water(self, request, context): ...
//- web/beds.js
function press(id) { fetch(\`/v1/beds/\${id}:water\`, { method: 'POST' }) }
`)
  expect(findRoutes(graph).routes.map(({ method, path, file }) => `${method} ${path} ${file}`)).toEqual([
    'POST /v1/{name=beds/*}:water beds.proto',
    'RPC Beds/Water server.py',
  ])
  expect(findImpact(graph, 'beds.proto#Beds.Water').affected.map(({ node }) => node.name)).toEqual(['Water', 'press'])
})
