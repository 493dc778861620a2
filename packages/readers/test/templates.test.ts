import { expect, test } from 'vitest'
import { read, show } from './reading.js'

test('HTML has ids, forms, assets and links to its own paths', async () => {
  expect(await show('site/index.html')).toMatchInlineSnapshot(`
    "html template
    4-9 element beds | <main#beds>
      6-8 form plant | <form#plant> PUT /beds/new
        7-7 element depth | <input#depth>
    1 uses path css/site.css
    5 uses route GET /beds, path about.html
    6 uses route PUT /beds/new"
  `)
})

test('Django is told by its tags, and nothing in a comment or a verbatim block counts', async () => {
  expect(await show('templates/beds/show.html')).toMatchInlineSnapshot(`
    "jinja template
    4-14 block page-body | block page-body
      6-6 form form | <form> POST /beds/{}/water
    1 uses path base.html
    5 uses route beds:edit, symbol .bed.pk, message Edit
    6 uses route POST /beds/{}/water, symbol .bed.pk
    7 uses symbol .bed.soil, symbol .bed.soil.depth, symbol inches(), string none
    8 uses setting SHOW_MAP, symbol bed_map()
    11 uses message Sown in %(month)s
    13 uses path img/bed.png"
  `)
})

test('Jinja has macros, and a computed name is no key', async () => {
  expect(await show('templates/forms.j2')).toMatchInlineSnapshot(`
    "jinja template
    2-5 macro field | macro field(name, size=20)
    1 uses path fields.j2
    3 uses symbol label(), message Required, path a.css, setting MAX_BEDS
    4 uses string rows/"
  `)
})

test('a filter that comes with another engine is a call', async () => {
  expect(await show('a.j2', '{{ a|split|upper }}')).toBe('jinja template\n1 uses symbol split()')
  expect(await show('a.liquid', '{{ a | split }}')).toBe('liquid template')
})

test('Twig translates by a filter', async () => {
  expect(await show('templates/bed.html.twig')).toMatchInlineSnapshot(`
    "twig template
    1 uses path card.html.twig, message bed.title, route bed_show, symbol .bed.area(), symbol acres()"
  `)
})

test('Blade has sections, components, calls, and forms whose method it sets', async () => {
  expect(await show('views/beds/edit.blade.php')).toMatchInlineSnapshot(`
    "blade template
    2-2 section title | @section('title')
    3-15 section body | @section('body')
      5-11 form form | <form> PUT /beds/{}
    1 uses path layouts.app
    2 uses message beds.edit
    5 uses route PUT /beds/{}, symbol .bed.id
    7 uses symbol mayEdit(), symbol Str.limit(), symbol .bed.soil, symbol .bed.soil.describe()
    8 uses path parts.water, string note, message beds.dry, message beds.wet
    9 uses path components.forms.field, message beds.depth
    10 uses route beds.index, setting app.name, string beds.
    13 uses symbol App.Shed.tools()"
  `)
})

test('a Go template defines names, and calls with no brackets', async () => {
  expect(await show('web/bed.html')).toMatchInlineSnapshot(`
    "go-template template
    1-5 define bed | define "bed"
    1 defines template bed
    3 uses symbol .Rows, symbol formatDepth(), symbol .Soil, symbol .Soil.Depth, string %s
    4 uses template footer.html, path footer.html, message bed.title, symbol .row.Name"
  `)
})

test('Handlebars has partials, helpers and sections', async () => {
  expect(await show('views/bed.hbs')).toMatchInlineSnapshot(`
    "handlebars template
    2-4 partial row | inline "row"
    6-7 section tools | #tools
    3 uses path parts/soil, symbol .bed.depth, symbol formatDate(), message bed.title
    5 uses symbol .row.html"
  `)
})

test('ERB has named routes and messages relative to the view', async () => {
  expect(await show('app/views/beds/_form.html.erb')).toMatchInlineSnapshot(`
    "erb template
    2-5 section sidebar | content_for :sidebar
    3 uses symbol .bed.watered?, path beds/soil
    4 uses message beds.form.title, route edit_bed, symbol edit_bed_path(), symbol depth_label()
    6 uses symbol Garden.Plot.count, setting GARDEN, symbol .kind.name"
  `)
})

test('a bare name in ERB is a helper unless the view assigns it', async () => {
  const text = '<% depth = 3 %><% @beds.each do |bed| %><%= bed %> <%= depth %> <%= motto %><% end %>'
  expect(await show('views/index.erb', text)).toBe('erb template\n1 uses symbol .beds.each, symbol motto()')
})

test('EJS is read as JavaScript', async () => {
  expect(await show('views/bed.ejs')).toMatchInlineSnapshot(`
    "ejs template
    1 uses path parts/soil, symbol price(), symbol .bed.seeds"
  `)
})

test('Razor has sections, layouts and actions', async () => {
  expect(await show('Views/Beds/Edit.cshtml')).toMatchInlineSnapshot(`
    "razor template
    7-10 section Scripts | @section Scripts
    1 uses symbol Garden.Bed
    3 uses path _Layout
    6 uses symbol BedsController.Water, message Water, symbol .Model.Soil, symbol .Model.Soil.Describe()
    8 uses path _Checks, path ~/js/bed.js
    9 uses symbol Shed.IsOpen()"
  `)
})

test('a Blazor handler is qualified by its component', async () => {
  expect(await show('Pages/Counter.razor')).toMatchInlineSnapshot(`
    "razor template
    5-8 method Sow | private void Sow()
    1 uses symbol Shed
    2 uses symbol Counter.Sow(), path SoilMeter, symbol Counter.Water()
    4 uses symbol Plan.Rows()
    7 uses symbol .Tools.Take(), string spade"
  `)
})

test('a XAML handler is qualified by its class', async () => {
  expect(await show('Views/Main.xaml')).toMatchInlineSnapshot(`
    "xaml template
    4-5 element SowButton | <Button> SowButton
    1 uses symbol Garden.Main
    2 uses path Themes/Green.xaml
    4 uses symbol Garden.Main.OnSow()
    5 uses symbol .Soil.Depth
    6 uses symbol Garden.Controls.Meter, message MeterTip"
  `)
})

test('a component gives only the messages of its markup', async () => {
  expect(await show('src/Bed.vue')).toMatchInlineSnapshot(`
    "vue
    3 uses message bed.wet, message bed.dry, message bed.label, message bed.rows, message bed.row
    4 uses message bed.help"
  `)
})

test('Svelte names messages in braces', async () => {
  expect(await show('Bed.svelte', `<p title={$_('bed title')}>{$t(\`bed.\${kind}\`)}</p>`)).toBe(
    'svelte\n1 uses message bed title',
  )
})

test('a use is placed at its name, and says in which language to look', async () => {
  expect((await read('a.blade.php', "\n {{ $bed->dig('deep') }}")).uses).toEqual([
    { space: 'symbol', key: 'bed.dig', line: 2, column: 10, call: true, member: true, languages: ['php'] },
    { key: 'deep', line: 2, column: 15 },
  ])
})

test('text and XML are templates only if they have tags', async () => {
  expect(await read('notes.txt', 'Dig {deep}.')).toBeUndefined()
  expect(await show('mail.txt', '{% include "foot.txt" %} <a id="no">')).toBe('jinja template\n1 uses path foot.txt')
  expect((await read('feed.xml', '<feed>{% if a %}<a>{% endif %}</feed>')).format).toBe('jinja')
  expect((await read('feed.xml', '<feed><a/></feed>')).format).toBe('xml')
})
