import type { PageFile, PageSymbol } from '../page-data.js'
import { type Child, element, link, nameOf } from './elements.js'
import { fileRow, row, section } from './lists.js'
import { type Model, qualifiedNameOf } from './model.js'
import { opening, type View } from './view.js'

interface Match {
  file: PageFile
  symbol?: PageSymbol
  /** 0 for the whole name, 1 for its start, 2 for a part of it, and 3 for a part of the path. */
  distance: number
}

/** The files and symbols that have the query in their path or name. `Till.open` finds a member. */
export function searchPanel(model: Model, view: View, query: string): Child[] {
  const wanted = query.toLowerCase()
  const path = wanted.replaceAll('\\', '/')
  const [, owner, member] = /^(.+)\.([^.]+)$/.exec(wanted.replaceAll('::', '.')) ?? []
  const [files, symbols]: Match[][] = [[], []]
  for (const file of model.files) {
    if (file.path.toLowerCase().includes(path)) {
      const name = nameOf(file.path)
      files.push({ file, distance: Math.min(distanceOf(name, path), distanceOf(name.replace(/\.\w+$/, ''), path)) })
    }
    for (const symbol of file.symbols) {
      let distance = distanceOf(symbol[0], wanted)
      if (distance === 3 && member && distanceOf(symbol[0], member) < 2) {
        const isMember = `.${qualifiedNameOf(file, symbol).toLowerCase()}`.includes(`.${owner}.${member}`)
        if (isMember) distance = distanceOf(symbol[0], member)
      }
      if (distance < 3) symbols.push({ file, symbol, distance })
    }
  }
  if (files.length + symbols.length === 0) return [element('p.lead', `No path or name has “${query}” in it.`)]
  return [
    files.length > 0 &&
      section('Files', files.sort(bestFirst), ({ file }) => fileRow(model, view, file.path), { first: 10 }),
    symbols.length > 0 && section('Symbols', symbols.sort(bestFirst), (match) => symbolRow(view, match), { first: 25 }),
  ]
}

function distanceOf(name: string, wanted: string): number {
  const at = name.toLowerCase().indexOf(wanted)
  return at < 0 ? 3 : at > 0 ? 2 : name.length > wanted.length ? 1 : 0
}

function bestFirst(a: Match, b: Match): number {
  return (
    a.distance - b.distance ||
    Number(b.file.isSource) - Number(a.file.isSource) ||
    b.file.dependents.length - a.file.dependents.length
  )
}

function symbolRow(view: View, match: Match): HTMLElement {
  const [file, symbol] = [match.file, match.symbol as PageSymbol]
  const name = link(opening(view, file.path, symbol[2]), qualifiedNameOf(file, symbol))
  return row([name, ' ', element('small', file.path)], symbol[1])
}
