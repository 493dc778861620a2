import type { PageFile } from '../page-data.js'
import { count, percent } from '../wording.js'
import { type Child, element, folderOf, link, nameOf } from './elements.js'
import { fileRow, row, section } from './lists.js'
import { type Model, qualifiedNameOf } from './model.js'
import { communityRow } from './overview-panel.js'
import { cleared, opening, type View } from './view.js'

/** What is beside the map when a file is selected. */
export function filePanel(model: Model, view: View, file: PageFile): Child[] {
  const { path, lines, commits, role, symbols, community = -1 } = file
  const facts = [role !== 'source' && role, count(lines, 'line'), commits > 0 && count(commits, 'commit')]
  const chosen = symbols.find(([, , line]) => line === Number(view.line))
  const group = model.findings.communities[community]
  const usesRow = ([other, uses]: [PageFile, number]): HTMLElement =>
    fileRow(model, view, other.path, count(uses, 'use'))
  const isOpen = view.in === path
  return [
    link({ ...cleared(view), in: isOpen ? folderOf(path) : view.in }, '← Back'),
    element('h2', nameOf(path)),
    element('p.lead', path.includes('/') && element('span', path, element('br')), facts.filter(Boolean).join(', ')),
    chosen && element('p.chosen', `${chosen[1]} ${qualifiedNameOf(file, chosen)}, at line ${chosen[2]}`),
    element(
      'p',
      isOpen
        ? link({ ...view, in: undefined }, 'Show its ties on the map')
        : link(opening(view, path), 'Show its symbols on the map'),
    ),
    group && element('ul', communityRow(model, view, group, community)),
    file.isSource &&
      section('Dependents', model.dependentsOf(file), usesRow, { lead: 'The source files that use it.' }),
    cascadeOf(model, view, file),
    file.isSource &&
      section('Dependencies', model.dependenciesOf(file), usesRow, { lead: 'The source files that it uses.' }),
    (file.otherDependents.length > 0 || !file.isSource) &&
      section(file.isSource ? 'Tests and other users' : 'Dependents', file.otherDependents, (user) =>
        fileRow(model, view, model.files[user].path),
      ),
    section(
      'Symbols',
      symbols,
      (symbol) =>
        row(
          [link(opening(view, path, symbol[2]), qualifiedNameOf(file, symbol)), ' ', element('small', symbol[1])],
          `line ${symbol[2]}`,
        ),
      { first: 12 },
    ),
  ]
}

function cascadeOf(model: Model, view: View, file: PageFile): HTMLElement {
  if (file.cascade) {
    return section(
      'Cascade',
      file.cascade,
      ([path, score, reason]) => fileRow(model, view, path, percent(score), reason),
      {
        lead: 'What is likely to change when it does.',
        first: 5,
      },
    )
  }
  const lead = element(
    'span',
    'Its cascade is not in this page; ',
    element('code', 'codemap cascade'),
    ' predicts it. These files are tied to it most tightly by use.',
  )
  return section('Closest ties', model.closestTo(file).slice(0, 10), ({ path }) => fileRow(model, view, path), {
    lead,
    first: 5,
  })
}
