const SERVER = `
//- server/app.js
const app = express()
app.get('/api/beds', listBeds)
app.post('/api/beds', addBed)
app.get('/api/beds/dry', dryBeds)
app.get('/api/beds/:id', showBed)
app.delete('/api/beds/:id', removeBed)
app.get('/api/tools/:id', showTool)
app.get('/*', page)
function listBeds() {}
function addBed() {}
function dryBeds() {}
function showBed() {}
function removeBed() {}
function showTool() {}
function page() {}
`

/** Each is a fixture, and all the edges from its requests to their handlers. */
export const REQUESTS = {
  'the method and the closest pattern decide': [
    `${SERVER}//- web/beds.js
function list() { fetch('/api/beds?page=2') }
function add() { const options = { method: 'POST' }; fetch(\`\${host}/api/beds\`, options) }
function dry() { axios.get('http://localhost:3000/api/beds/dry') }
function show(id) { axios({ url: '/api/beds/' + id, method: 'get' }) }
function remove(id) { const url = \`/beds/\${id}\`; api.delete(url) }
function none() {
  axios.put('/api/beds')
  fetch('/nowhere')
  fetch('https://elsewhere.example/api/beds')
  location.pathname.startsWith('/api/beds')
  nock(host).get('/api/beds')
}
//- server/weather.js
function forecast() { axios.get(\`\${provider}/beds\`) }
`,
    `list -> listBeds (request)
    add -> addBed (request)
    dry -> dryBeds (request)
    show -> showBed (request)
    remove -> removeBed (request)`,
  ],
  'constants, helpers and wrappers are followed across files': [
    `${SERVER}//- web/paths.ts
const root = '/api'
export const paths = { beds: \`\${root}/beds\`, tool: (id) => \`\${root}/tools/\${id}\` }
export function withQuery(path, query) { return new URLSearchParams(query) && path }
export function submit(path) { return fetch(root + path, { method: 'POST' }) }
export function log(path) {}
//- web/beds.tsx
import { log, paths, submit, withQuery } from './paths'
function list() { http.get(withQuery(paths.beds, {})) }
function tool() { http.get(paths.tool(7)) }
function add() { submit('/beds') }
function none() { log('/api/beds') }
function Page() { return <form action="/api/beds" method="post"><a href="/api/beds/dry" /></form> }
`,
    `list -> listBeds (request)
    tool -> showTool (request)
    add -> addBed (request)
    Page -> addBed (request)
    Page -> dryBeds (link)`,
  ],
  'a base class sends the requests of its subclasses': [
    `${SERVER}//- web/clients.ts
abstract class Resource {
  abstract base: string
  one(id) { return http.get(\`\${this.base}/\${id}\`) }
}
class Beds extends Resource { base = '/api/beds' }
class Tools extends Resource { base = '/api/tools' }
class Api { tools = new Tools() }
function view(api: Api) { api.tools.one(7) }
`,
    `Resource.one -> showBed (request)
    Resource.one -> showTool (request)
    Beds -> showBed (request)
    Tools -> showTool (request)
    view -> showTool (request)`,
  ],
  'a base class does not guess at the part that its subclasses are named after': [
    `
//- server/app.js
const app = express()
app.post('/api/beds.drop', dropBed)
app.post('/keys.drop', dropKey)
function dropBed() {}
function dropKey() {}
//- web/stores.ts
class Store { kind: string; drop() { return client.post(\`/\${this.kind}.drop\`) } }
class BedsStore extends Store {}
`,
    `Store.drop -> dropBed (request)
    BedsStore -> dropBed (request)`,
  ],
  'test clients and named routes in Python': [
    `
//- urls.py
from django.urls import path
class Bed:
    def get(self): ...
    def post(self): ...
def home(request): ...
urlpatterns = [path('beds/<int:pk>/', Bed.as_view(), name='bed'), path('', home, name='home')]
def leave(): return redirect(reverse('home'))
//- test_beds.py
class Tests:
    @classmethod
    def setUpTestData(cls): cls.url = reverse('bed', args=[1])
    def test_show(self): self.client.get('{}?full=1'.format(self.url))
    def test_edit(self):
        request = {'path': reverse('bed', args=[1])}
        self.client.post(**request)
    def test_text(self): self.client.get('/beds/new/')
`,
    `leave -> home (link)
    Tests.setUpTestData -> Bed.get (link)
    Tests.test_show -> Bed.get (request)
    Tests.test_edit -> Bed.post (request)`,
  ],
  'test clients in PHP, Ruby, Go, Java and C#': [
    `
//- routes/web.php
<?php
class Beds { function update() {} }
class Bed { function url($end = '') { return url('/' . implode('/', ['beds', $this->id, $end])); } }
Route::put('/beds/{id}/soil', [Beds::class, 'update']);
//- tests/BedTest.php
<?php
class BedTest { function testSoil(Bed $bed) { $this->signIn()->put($bed->url('/soil')); } }
//- config/routes.rb
Rails.application.routes.draw do
  resources :seeds, only: :destroy
end
//- app/controllers/seeds_controller.rb
class SeedsController
  def destroy; end
end
//- test/seeds_test.rb
def test_destroy
  delete seed_path(1)
end
//- main.go
package main
func main() { http.HandleFunc("POST /sheds/{id}", build) }
func build() {}
//- main_test.go
package main
func TestBuild() { httptest.NewRequest(http.MethodPost, fmt.Sprintf("/sheds/%d", 7), nil) }
//- Tools.java
class Tools { @GetMapping("/tools") void all() {} }
//- test/ToolsTest.java
class ToolsTest { void lists() { mvc.perform(get("/tools")); } }
//- tests/Ask.cs
class Ask { void Run() { client.GetFromJsonAsync<Tool>("/tools"); } }
`,
    `BedTest.testSoil -> Beds.update (request)
    test_destroy -> SeedsController.destroy (request)
    TestBuild -> build (request)
    ToolsTest.lists -> Tools.all (request)
    Ask.Run -> Tools.all (request)`,
  ],
  'generated clients reach the method that implements their procedure': [
    `
//- go.mod
module garden
//- gen/beds_grpc.pb.go
package gen
type BedServiceServer interface { WaterBed(id int) error }
//- beds.go
package main
import "garden/gen"
type Server struct{}
func (s *Server) WaterBed(id int) error { return nil }
var _ gen.BedServiceServer = &Server{}
//- tools.py
class Tools(tools_pb2_grpc.ToolServiceServicer):
    def Lend(self, request, context): ...
    def count(self): ...
def borrow(stub): stub.Lend(None)
//- Sheds.java
class Sheds extends ShedsGrpc.ShedsImplBase { public void lock(Key key, StreamObserver<Key> out) {} }
//- web/beds.ts
function water() { bedServiceClient.waterBed({}); queryClient.lock() }
function leave() { shedsClient.lock({}) }
`,
    `water -> Server.WaterBed (rpc)
    borrow -> Tools.Lend (rpc)
    leave -> Sheds.lock (rpc)`,
  ],
  'tRPC and GraphQL': [
    `
//- server/router.ts
const beds = router({ list: procedure.query(() => []) })
export const app = router({ beds })
export const resolvers = { Query: { tools() {}, name() {} }, Mutation: { lend() {} } }
//- web/page.ts
function Page() { trpc.beds.list.useQuery() }
const TOOLS = gql\`query All($n: Int) { first: tools(n: $n) { name } }\`
`,
    `Page -> beds.QUERY list (rpc)
    TOOLS -> resolvers.Query.tools (rpc)`,
  ],
  "a gRPC client in Go, whatever its variable's name": [
    `
//- go.mod
module garden
//- pb/beds_grpc.pb.go
package pb
type BedsClient interface { Water(id int, options ...int) error }
type BedsServer interface { Water(id int) error }
type UnimplementedBedsServer struct{}
//- server/main.go
package main
import "garden/pb"
type server struct { pb.UnimplementedBedsServer }
func (s *server) Water(id int) error { return nil }
`,
    'BedsClient.Water -> server.Water (rpc)',
  ],
  'a SvelteKit page, and the data and actions beside it': [
    `
//- package.json
{ "devDependencies": { "@sveltejs/kit": "2" } }
//- src/routes/beds/+page.server.js
export function load() {}
export const actions = { dig: async (event) => {} }
//- src/routes/beds/+page.svelte
<form method="POST" action="?/dig"></form>
//- src/routes/tools/+page.server.js
export function load() {}
`,
    `src/routes/beds/+page.svelte -> load (request)
    src/routes/beds/+page.svelte -> actions.dig (request)`,
  ],
  "a record that saves itself through its store, and a plugin's router": [
    `${SERVER}//- plugins/tools/admin/lend.js
const router = express.Router()
router.post('/lend', lend)
function lend() {}
//- web/records.ts
class Store { path: string; create() { return http.post(this.path) } }
class BedsStore extends Store { path = '/api/beds' }
class SeedsStore extends Store { path = '/api/seeds' }
class Record { store: Store; save() { return this.store.create() } }
class Bed extends Record {}
function submit(bed: Bed) { bed.save() }
function borrow() { http.post('/admin/lend'); http.post('/shed/lend') }
`,
    `BedsStore -> addBed (request)
    submit -> addBed (request)
    borrow -> lend (request)`,
  ],
  'a URL in a field in PHP, and one that a method ends with a word': [
    `
//- routes/web.php
<?php
class Beds { function add() {} function soil() {} function update() {} }
class Bed { function getUrl($end = '') { return url('/beds/' . $this->id . '/' . $end); } }
Route::post('/beds', [Beds::class, 'add']);
Route::put('/beds/{id}', [Beds::class, 'update']);
Route::put('/beds/{id}/soil', [Beds::class, 'soil']);
//- tests/BedTest.php
<?php
class BedTest {
  protected string $endpoint = '/beds';
  function testAdd() { $this->postJson($this->endpoint, []); }
  function testSoil(Bed $bed) { $this->put($bed->getUrl('soil')); }
  function testUpdate(Bed $bed) { $this->put($bed->getUrl('')); }
}
`,
    `BedTest.testAdd -> Beds.add (request)
    BedTest.testSoil -> Beds.soil (request)
    BedTest.testUpdate -> Beds.update (request)`,
  ],
  'an event whose name has a space, or is that of the case around it': [
    `
//- server/live.js
function relay(event) {
  switch (event.name) {
    case 'dug':
    case 'sown':
      return io.emit(event.name)
    case 'burnt':
      break
  }
}
function greet() { io.emit('good morning') }
//- web/live.js
socket.on('dug', () => {})
socket.on('sown', () => {})
socket.on('burnt', () => {})
socket.on('good morning', () => {})
`,
    `relay -> EVENT dug (socket)
    relay -> EVENT sown (socket)
    greet -> EVENT good morning (socket)`,
  ],
  'sockets and desktop commands': [
    `
//- server/live.js
function serve(socket) { socket.on('water', () => { io.to(room).emit('watered') }) }
//- web/live.js
function listen() { socket.on('watered', () => {}) }
function press() { getSocket().emit('water', 7) }
function measure() { invoke('free_space') }
//- src-tauri/main.rs
#[tauri::command]
fn free_space() {}
`,
    `press -> serve.EVENT water (socket)
    serve.EVENT water -> listen.EVENT watered (socket)
    measure -> free_space (command)`,
  ],
}
