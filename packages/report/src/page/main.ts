/** The code that runs in the report's page. The build bundles this folder into one script. */
import type { PageData } from '../page-data.js'
import { count, describeHistory, describeSize, percent } from '../wording.js'
import { type Child, element, link, swatch } from './elements.js'
import { filePanel } from './file-panel.js'
import { drawMap } from './map.js'
import { isWrapper, Model, type Place } from './model.js'
import { communityPanel, folderPanel, overviewPanel } from './overview-panel.js'
import { type Paint, paintOf } from './paint.js'
import { searchPanel } from './search-panel.js'
import { cleared, currentView, hashOf, selecting, type View } from './view.js'

readData(document.getElementById('data') as HTMLScriptElement)
  .then((data) => start(new Model(data)))
  .catch((error) => document.body.append(element('p.empty', `This page is damaged, or the browser too old: ${error}`)))

async function readData({ type, text }: HTMLScriptElement): Promise<PageData> {
  if (type === 'application/json') return JSON.parse(text)
  const characters = atob(text)
  const bytes = new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index))
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json()
}

function start(model: Model): void {
  const { summary } = model.findings
  const search = Object.assign(element('input'), {
    type: 'search',
    placeholder: 'Search files and symbols',
    ariaLabel: 'Search',
  }) as HTMLInputElement
  const [toolbar, canvas, legend, panel] = ['nav', 'div.map', 'footer', 'aside'].map((name) => element(name))
  const headlines = element('p.headlines')
  const size = element('span.size', `${describeSize(summary)}; ${describeHistory(summary)}`)
  document.body.append(
    element('header', element('div', element('h1', document.title), size, headlines), search),
    element('main', toolbar, canvas, legend),
    panel,
  )
  const topOf = (view: View): Place =>
    model.place(view.in, view.all === 'yes' || model.file(view.file ?? view.in)?.isSource === false)
  const showMap = (): void => {
    const view = currentView()
    const top = topOf(view)
    const paint = paintOf(model, view, top)
    headlines.replaceChildren(...headlinesOf(model, view))
    toolbar.replaceChildren(trailTo(top, view), controlsOf(model, view))
    legend.replaceChildren(...legendOf(paint, model.file(view.file)?.cascade !== undefined))
    drawMap(canvas, top, view, paint)
  }
  const showPanel = (): void => {
    const view = currentView()
    const query = search.value.trim()
    panel.replaceChildren(
      element('div', ...(query ? searchPanel(model, view, query) : panelOf(model, view, topOf(view)))),
    )
    panel.scrollTop = 0
  }
  const endSearch = (): void => {
    search.value = ''
    showPanel()
  }
  addEventListener('hashchange', () => {
    showMap()
    endSearch()
  })
  addEventListener('resize', showMap)
  addEventListener('keydown', ({ key }) => {
    if (key === 'Escape' && search.value === '') location.hash = hashOf(cleared(currentView()))
  })
  // A result may lead to the view that is already shown, which changes no address.
  panel.addEventListener('click', ({ target }) => {
    if (search.value !== '' && (target as Element).closest('a')) setTimeout(endSearch)
  })
  search.addEventListener('input', showPanel)
  search.addEventListener('keydown', ({ key }) => {
    if (key === 'Enter' && search.value.trim() !== '') panel.querySelector('a')?.click()
  })
  showPanel()
  showMap()
}

function panelOf(model: Model, view: View, top: Place): Child[] {
  const file = model.file(view.file) ?? model.file(top.path)
  if (file) return filePanel(model, view, file)
  if (model.findings.communities[Number(view.community)]) return communityPanel(model, view, Number(view.community))
  return top.path === '' ? overviewPanel(model, view) : folderPanel(model, view, top)
}

/** The three things to know first. */
function headlinesOf(model: Model, view: View): HTMLElement[] {
  const { hubs, hotSpots, bridges } = model.findings
  const all = model.place('', false)
  let parent = all
  while (isWrapper(parent) && parent.children[0].kind === 'folder') parent = parent.children[0]
  const [largest] = parent.children
  const headline = (label: string, subject: Child, figure: string): HTMLElement =>
    element('span', `${label} `, subject, ` (${figure})`)
  const linkTo = (path: string): HTMLElement =>
    model.file(path)
      ? link(selecting(view, path), model.shortNameOf(path))
      : link({ ...cleared(view), in: path }, `${path}/`)
  const [hub, hot, bridge] = [hubs.at(0), hotSpots.at(0), bridges.at(0)]
  return [
    parent.children.length > 1 &&
      headline('Largest:', linkTo(largest.path), `${percent(largest.lines / all.lines)} of lines`),
    hub && headline('Most used:', linkTo(hub.file), `by ${count(hub.dependents, 'file')}`),
    hot && headline('Hottest spot:', linkTo(hot.file), count(hot.commits, 'commit')),
    !hot && bridge && headline('Main bridge:', linkTo(bridge.file), `used by ${count(bridge.dependents, 'file')}`),
  ].filter((made) => made instanceof HTMLElement)
}

function trailTo({ path }: Place, view: View): HTMLElement {
  const names = path === '' ? [] : path.split('/')
  const steps = names.flatMap((name, index) => [
    ' / ',
    link({ ...view, in: names.slice(0, index + 1).join('/') }, name),
  ])
  return element('span.trail', link({ ...view, in: undefined }, 'All'), ...steps)
}

function controlsOf({ findings: { summary } }: Model, view: View): HTMLElement {
  const choice = (label: string, colour: View['colour']): HTMLElement => {
    const made = link({ ...cleared(view), colour }, label)
    if (view.colour === colour && !view.file) made.ariaCurrent = 'true'
    return made
  }
  const others = `${view.all ? 'Hide' : 'Show'} ${count(summary.otherFiles, 'test or other file')}`
  return element(
    'span.controls',
    'Colour by',
    element(
      'span.choices',
      choice('Community', undefined),
      choice('Use', 'use'),
      summary.commits > 0 && choice('Change', 'change'),
    ),
    summary.otherFiles > 0 && link({ ...view, all: view.all ? undefined : 'yes' }, others),
  )
}

function legendOf({ legend, isRinged }: Paint, hasCascade: boolean): HTMLElement[] {
  return [
    element('span', 'Area is lines of code.'),
    ...legend.map(([colour, meaning]) => element('span', swatch(colour), meaning)),
    ...(isRinged && hasCascade ? [element('span', element('span.swatch.ringed'), 'likely to change with it')] : []),
    element('span.hint', 'Click a folder to enter it, or a file for its ties.'),
  ]
}
