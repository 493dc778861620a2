import { exportGraph, findDeadCode, findPaths, findRoutes, openFiles, openRepo } from '@codemap/sdk'
import { expect, test } from 'vitest'
import { filesOf } from '../../../tooling/fixture.js'
import { makeFolder, write } from '../../../tooling/folders.js'

const graphOf = async (fixture) => (await openFiles(filesOf(fixture))).graph
const short = (id) => id.replace(/.*[#/]/, '')
const edgesOf = (graph, vias) =>
  [...graph.edges()].flatMap(({ from, to, via }) => (vias.includes(via) ? `${short(from)} -> ${short(to)}` : []))

const DJANGO = `
//- urls.py
from django.urls import path
class Edit:
    template_name = 'beds/edit.html'
    def get(self): return render(self.template_name)
    def post(self): dig()
class Show(DetailView):
    template_name = 'beds/show.html'
class Other:
    def post(self): ...
def dig(): ...
urlpatterns = [path('edit', Edit.as_view()), path('show', Show.as_view()), path('other', Other.as_view())]
//- templates/beds/edit.html
{% block body %}{% include 'beds/form.html' %}{% endblock %}
//- templates/beds/form.html
<form method="post"></form>
//- templates/beds/show.html
{% block body %}<form></form>{% endblock %}
`

test('a template that a field names is rendered by what reads the field, or else by its class', async () => {
  expect(edgesOf(await graphOf(DJANGO), ['path'])).toEqual(
    expect.arrayContaining(['Edit.get -> edit.html', 'Show -> show.html']),
  )
})

test('a form with no address posts to the view that renders it, and a path may start or end in a block', async () => {
  const graph = await graphOf(DJANGO)
  expect(edgesOf(graph, ['request', 'link'])).toEqual(['form.html -> Edit.post'])
  const names = (from, to) => findPaths(graph, from, to).paths[0].map(({ node }) => node.name)
  expect(names('templates/beds/edit.html#body', 'dig')).toEqual(['edit.html', 'form.html', 'post', 'dig'])
  expect(names('Edit.get', 'templates/beds/edit.html#body')).toEqual(['get', 'edit.html'])
})

test("a form's address may be a variable that its view fills, or the page's own", async () => {
  const graph = await graphOf(`
//- urls.py
from django.urls import path, reverse
def show(request):
    if request.user: form_url = reverse('dig')
    else: form_url = reverse('sow')
    return render(request, 'beds/show.html', {'form_url': form_url, 'more_url': '/more'})
def other(request): return render(request, 'beds/other.html', {'form_url': reverse('more')})
def dig(request): ...
def sow(request): ...
def more(request): ...
urlpatterns = [path('show', show), path('dig', dig, name='dig'), path('sow', sow, name='sow'), path('more', more, name='more')]
//- templates/beds/show.html
{% include 'beds/form.html' %}{% include 'beds/filter.html' %}
<div hx-get="{{ more_url }}"></div>
//- templates/beds/form.html
<form method="post" action="{{ form_url|safe }}?next={{ back }}"></form>
<form method="post" action="{{ lost_url }}"></form>
//- templates/beds/filter.html
<input hx-get="{{ request.path }}">
//- templates/beds/other.html
<p>{{ form_url }}</p>
`)
  expect(edgesOf(graph, ['request', 'link']).filter((edge) => edge.includes('.html'))).toEqual([
    'filter.html -> show',
    'form.html -> dig',
    'form.html -> sow',
    'show.html -> more',
  ])
  expect([...graph.openCalls({ name: 'POST {lost_url}' })]).toHaveLength(1)
})

test("a page's own script sends requests", async () => {
  const graph = await graphOf(`
//- app.py
from flask import Flask
app = Flask(__name__)
@app.get('/beds/<name>/card')
def card(): ...
@app.post('/water')
def water(): ...
@app.get('/water')
def show_water(): ...
@app.put('/dig')
def dig(): ...
@app.delete('/beds/<name>')
def clear(): ...
@app.get('/old')
def old(): ...
//- templates/page.html
<script>
  fetch('/beds/' + event.target.innerText.trim() + '/card')
  fetch('/water', { method: 'POST' })
  $.ajax({ type: 'PUT', url: "{{ url_for('dig') }}" })
  axios.delete(\`/beds/\${name}\`)
  // fetch('/old')
  fetch('https://example.org/old')
</script>
`)
  expect(edgesOf(graph, ['request', 'link']).sort()).toEqual(
    ['card', 'clear', 'dig', 'water'].map((name) => `page.html -> ${name}`),
  )
})

test('the routes that a YAML file lists lead to their controllers, and follow an edit of that file', async () => {
  const listing = `bed_show:
  path: /beds/{id}
  controller: App\\Controller\\Beds::show
  methods: GET|HEAD
ping:
  path: { en: /ping, nl: /tik }
  defaults: { _controller: '\\App\\Controller\\Ping' }
redirect:
  path: /old
  controller: Symfony\\RedirectController
`
  const root = makeFolder({
    'config/routes.yaml': listing,
    'lib/Beds.php': '<?php namespace Other; class Beds { function show() {} }',
    'src/Controller/Beds.php': '<?php namespace App\\Controller; class Beds { function show() {} }',
    'src/Controller/Ping.php': '<?php namespace App\\Controller; class Ping { function __invoke() {} }',
    'templates/menu.html.twig': `<a href="{{ path('ping') }}"></a>`,
  })
  const read = async () => {
    const repo = await openRepo(root)
    const routes = findRoutes(repo.graph).routes.map(({ method, path, handler }) => `${method} ${path} ${handler.id}`)
    const links = edgesOf(repo.graph, ['link'])
    await repo.close()
    return [...routes, ...links]
  }
  const pings = ['/ping', '/tik'].map((path) => `ANY ${path} src/Controller/Ping.php#Ping.__invoke`)
  const shows = ['GET', 'HEAD'].map((method) => `${method} /beds/{id} src/Controller/Beds.php#Beds.show`)
  expect(await read()).toEqual([...shows, ...pings, 'menu.html.twig -> Ping.__invoke'])
  write(root, { 'config/routes.yaml': listing.replace('GET|HEAD', '[GET]').replace('ping:', 'pong:') })
  expect(await read()).toEqual([shows[0], ...pings])
})

const MODELS = `<?php
class Bed { function getUrl($end = '') { return url('/beds/' . $this->id . $end); } }
class GardenShed { function getUrl($end = '') { return url('/sheds/' . $this->id . $end); } }
`
const LARAVEL = {
  'app/Models.php': MODELS,
  'routes/web.php': `<?php
class Garden { function bed() {} function lockBed() {} function shed() {} function lockShed() {} }
Route::get('/beds/{id}', [Garden::class, 'bed']);
Route::put('/beds/{id}/lock', [Garden::class, 'lockBed']);
Route::get('/sheds/{id}', [Garden::class, 'shed']);
Route::put('/sheds/{id}/lock', [Garden::class, 'lockShed']);
`,
  'views/any.blade.php': `<form method="POST" action="{{ $item->getUrl('/lock') }}">@method('PUT')</form>
<a href="{{ $item->getUrl() }}"></a>
`,
  'views/bed.blade.php': `<form method="POST" action="{{ $bed->getUrl('/lock') }}">@method('PUT')</form>\n`,
  'views/shed.blade.php': '<a href="{{ $shed->getUrl() }}"></a>\n',
}

test("a URL that a model's method builds leads to its route, and follows an edit of that method", async () => {
  const root = makeFolder(LARAVEL)
  const read = async (options?) => {
    const repo = await openRepo(root, options)
    const found = [edgesOf(repo.graph, ['request', 'link']), JSON.stringify(exportGraph(repo.graph))]
    await repo.close()
    return found
  }
  expect((await read())[0]).toEqual([
    'any.blade.php -> Garden.lockBed',
    'any.blade.php -> Garden.lockShed',
    'bed.blade.php -> Garden.lockBed',
    'shed.blade.php -> Garden.shed',
  ])
  write(root, { 'app/Models.php': MODELS.replace('/beds/', '/sheds/') })
  const stored = await read()
  expect(stored[0]).toContain('bed.blade.php -> Garden.lockShed')
  expect([stored, await read()]).toEqual([await read({ cache: false }), stored])
})

test('dead code spares the private methods that markup, Unity or Web Forms find by name', async () => {
  const graph = await graphOf(`
//- Main.xaml
<Window x:Class="Garden.Main" xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"><Button Click="OnDig" /></Window>
//- Main.xaml.cs
namespace Garden;
public partial class Main : Window { void OnDig(object sender, RoutedEventArgs e) {} }
//- Counter.razor
<button @onclick="Count">More</button>
//- Counter.razor.cs
public partial class Counter { void Count() {} }
//- Mole.cs
using UnityEngine;
public class Animal : MonoBehaviour {}
public class Mole : Animal {
  void Start() { Invoke("Surface", 2f); }
  void OnTriggerEnter2D(Collider2D other) {}
  void Surface() {}
  void Forgotten() {}
}
public class Ledger { void Update() {} }
//- Beds.aspx.cs
public partial class Beds { void Page_Load(object sender, EventArgs e) {} }
`)
  expect(findDeadCode(graph).symbols.map(({ node }) => short(node.id))).toEqual(['Mole.Forgotten', 'Ledger.Update'])
})
