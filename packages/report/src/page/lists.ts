/** The parts that every panel is made of. */
import { numeral } from '../wording.js'
import { type Child, element, folderOf, link, nameOf } from './elements.js'
import type { Model } from './model.js'
import { selecting, type View } from './view.js'

interface SectionOptions {
  lead?: Child
  /** How many rows to show before the button for more. */
  first?: number
  /** How many more items there are than the page holds. */
  omitted?: number
  /** The list is the top of a ranking of all files, so that its length says nothing. */
  isRanking?: boolean
}

/** Rows are added this many at a time, since a file may have thousands of dependents. */
const MORE = 200

export function section<Item>(
  title: string,
  items: Item[],
  rowOf: (item: Item, index: number) => HTMLElement,
  { lead, first = 6, omitted = 0, isRanking }: SectionOptions = {},
): HTMLElement {
  const [list, button] = [element('ul'), element('button')]
  const rest = element('p.lead', `and ${numeral(omitted)} more`)
  const show = (count: number): void => {
    const start = list.children.length
    for (const [index, item] of items.slice(start, start + count).entries()) list.append(rowOf(item, start + index))
    const left = items.length - list.children.length
    button.textContent = `Show ${numeral(Math.min(left, MORE))} more`
    button.hidden = left === 0
    rest.hidden = left > 0 || omitted === 0
  }
  button.addEventListener('click', () => show(MORE))
  show(first)
  const heading = element('h3', title, ' ', !isRanking && element('span.total', numeral(items.length + omitted)))
  return element('section', heading, lead && element('p.lead', lead), list, button, rest)
}

export function row(subject: Child[], figure?: string, detail?: Child): HTMLElement {
  const line = element('div.row', element('span.subject', ...subject), figure && element('span.figure', figure))
  return element('li', line, detail && element('div.detail', detail))
}

/** A link, unless the file is not code. */
export function fileLink(model: Model, view: View, path: string): HTMLElement {
  const made = model.file(path) ? link(selecting(view, path), nameOf(path)) : element('span', nameOf(path))
  made.title = path
  return made
}

export function fileRow(model: Model, view: View, path: string, figure?: string, detail?: Child): HTMLElement {
  return row([fileLink(model, view, path), ' ', element('small', folderOf(path))], figure, detail)
}
