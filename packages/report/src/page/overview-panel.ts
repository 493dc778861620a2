/** What is beside the map when no file is selected: the findings, a folder's contents, or a community. */
import type { Community, Cycle } from '@codemap/graph'
import { count, numeral, percent, startingPoints } from '../wording.js'
import { type Child, element, link, nameOf, swatch } from './elements.js'
import { fileLink, fileRow, row, section } from './lists.js'
import type { Model, Place } from './model.js'
import { colourOfCommunity } from './paint.js'
import { cleared, opening, type View } from './view.js'

export function overviewPanel(model: Model, view: View): Child[] {
  const { summary, omitted, ...found } = model.findings
  const fromHistory = summary.commits > 0
  return [
    section('Communities', found.communities, (community, index) => communityRow(model, view, community, index), {
      lead: 'Files that use each other more than they use the rest.',
      first: 10,
      omitted: omitted.communities,
    }),
    section(
      'Hubs',
      found.hubs,
      ({ file, dependents }) => fileRow(model, view, file, `used by ${numeral(dependents)}`),
      {
        lead: 'The most used files.',
        first: 5,
        isRanking: true,
      },
    ),
    fromHistory &&
      section(
        'Hot spots',
        found.hotSpots,
        ({ file, commits }) => fileRow(model, view, file, count(commits, 'commit')),
        {
          lead: 'Changed often, and complex.',
          first: 5,
          isRanking: true,
        },
      ),
    ...startingPoints(found.entryPoints).map(({ title, nodes, omitted }) =>
      section(
        `Entry points: ${title.toLowerCase()}`,
        nodes,
        ({ id, kind, file, line }) =>
          kind === 'file'
            ? fileRow(model, view, file)
            : row([link(opening(view, file, line), id.slice(id.indexOf('#') + 1)), ' ', element('small', file)]),
        { first: 5, omitted },
      ),
    ),
    found.routes.length > 0 &&
      section(
        'Entry points: routes',
        found.routes,
        ({ method, path, handler, file }) => {
          const target = opening(view, handler?.file ?? file, handler?.line)
          return row([link(target, `${method} ${path}`), ' ', element('small', nameOf(handler?.file ?? file))])
        },
        { first: 5, omitted: omitted.routes },
      ),
    section(
      'Bridges',
      found.bridges,
      ({ file, betweenness }) => fileRow(model, view, file, `${percent(betweenness)} of pairs`),
      {
        lead: `On the most shortest chains of dependencies, among the ${numeral(summary.bridgesAmong)} best-connected files.`,
        first: 5,
        isRanking: true,
      },
    ),
    section('Cycles', found.cycles, (cycle) => cycleRow(model, view, cycle), {
      lead: 'Sets that all depend on each other, with one loop through each.',
      first: 3,
      omitted: omitted.cycles,
    }),
    fromHistory &&
      section(
        'Hidden couplings',
        found.hiddenCouplings,
        ({ file, partner, support }) =>
          row([fileLink(model, view, file), ' and ', fileLink(model, view, partner)], count(support, 'commit')),
        { lead: 'Changed together, with no edge between them.', first: 5, omitted: omitted.hiddenCouplings },
      ),
  ]
}

export function folderPanel(model: Model, view: View, { path, files, lines, children }: Place): Child[] {
  const used = files.filter(({ dependents }) => dependents.length > 0)
  return [
    element('h2', `${path}/`),
    element('p.lead', `${count(files.length, 'file')}, ${count(lines, 'line')}`),
    section(
      'Most used here',
      used.sort((a, b) => b.dependents.length - a.dependents.length),
      (file) => fileRow(model, view, file.path, `used by ${numeral(file.dependents.length)}`),
    ),
    section(
      'Contents',
      children,
      (child) => {
        const name =
          child.kind === 'file'
            ? fileLink(model, view, child.path)
            : link({ ...view, in: child.path }, `${child.name}/`)
        return row([name], count(child.lines, 'line'))
      },
      { first: 25 },
    ),
  ]
}

export function communityPanel(model: Model, view: View, index: number): Child[] {
  const community = model.findings.communities[index]
  return [
    link(cleared(view), '← Back'),
    element('h2', swatch(colourOfCommunity(index)), titleOf(model, community)),
    element('p.lead', `${percent(community.cohesion)} of its ties stay inside it.`),
    section('Files', community.files, (path) => fileRow(model, view, path), {
      lead: 'Those with the most ties to the others first.',
      first: 25,
    }),
  ]
}

export function communityRow(model: Model, view: View, community: Community, index: number): HTMLElement {
  const core = [...new Set(community.files.slice(0, 3).map(nameOf))].join(', ')
  const name = link({ all: view.all, community: String(index) }, titleOf(model, community))
  name.title = community.folders.map(({ folder, files }) => `${count(files, 'file')} in ${folder}`).join('\n')
  return row([swatch(colourOfCommunity(index)), name], count(community.files.length, 'file'), core)
}

/** Its folders, if they have a good part of it, and otherwise its leading file. */
function titleOf(model: Model, { folders, files }: Community): string {
  const named = folders.filter(({ folder }) => folder !== '.').slice(0, 2)
  if (3 * named.reduce((sum, folder) => sum + folder.files, 0) < files.length)
    return `around ${model.shortNameOf(files[0])}`
  return [...new Set(named.map(({ folder }) => `${model.shortNameOf(model.outerFolderOf(folder))}/`))].join(' + ')
}

function cycleRow(model: Model, view: View, { level, modules, loop }: Cycle): HTMLElement {
  const stepTo = (path: string): HTMLElement =>
    level === 'file' ? fileLink(model, view, path) : link({ ...view, in: path === '.' ? undefined : path }, `${path}/`)
  const steps = loop.slice(0, 8).flatMap((path, index) => [index > 0 && ' → ', stepTo(path)])
  return row([count(modules.length, level)], undefined, element('span', ...steps, loop.length > 8 && ' → …'))
}
