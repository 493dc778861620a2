/**
 * The map: nested rectangles whose areas are lines of code. No edge is ever drawn, and a folder is opened only if its
 * contents would be large enough to read, so a repository of any size comes to a few hundred cells.
 *
 * @module
 */
import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy'
import { count, numeral } from '../wording.js'
import { type Child, element, link, nameOf } from './elements.js'
import { isWrapper, largestFirst, type Place, symbolsOf } from './model.js'
import type { Paint } from './paint.js'
import { opening, selecting, type View } from './view.js'

interface Box {
  x: number
  y: number
  width: number
  height: number
}

/** In pixels: the title bar and the margin of an open folder, and a line of text. */
const [BAR, MARGIN, LINE] = [18, 3, 15]
/** The least width, height and area of an open folder. */
const OPEN = { width: 80, height: 60, area: 12_000 }
/** Deeper frames would leave more title bars than contents. One that only wraps another is not counted. */
const DEEPEST = 3
/** In square pixels. Inside a frame, the cells that are too small for a name are drawn as one. */
const LEAST_CELL = 1500
/** In pixels: the usual width of a letter in a name. */
const LETTER = 6.4

export function drawMap(canvas: HTMLElement, top: Place, view: View, paint: Paint): void {
  const cells = document.createDocumentFragment()
  const fill = (children: Place[], box: Box, depth: number): void => {
    for (const [place, own] of layOut(children, box)) {
      if (own.width < 1 || own.height < 1) continue
      const isOpen = depth < DEEPEST && hasRoom(place, own)
      const cell = isOpen ? frameOf(place, view, paint) : cellOf(place, own, view, paint)
      cell.title = describe(place)
      Object.assign(cell.style, { left: px(own.x), top: px(own.y), width: px(own.width), height: px(own.height) })
      cells.append(cell)
      if (isOpen) fill(legibleIn(place, insideOf(own)), insideOf(own), depth + (isWrapper(place) ? 0 : 1))
    }
  }
  const children = top.kind === 'file' ? symbolsOf(top.files[0]) : top.children
  fill(children, { x: 0, y: 0, width: canvas.clientWidth, height: canvas.clientHeight }, 0)
  canvas.replaceChildren(
    children.length > 0 ? cells : element('p.empty', `No ${top.kind === 'file' ? 'symbols' : 'files'} here.`),
  )
}

function layOut(children: Place[], { x, y, width, height }: Box): [Place, Box][] {
  type Item = { place?: Place; children?: Item[] }
  const root = hierarchy<Item>({ children: children.map((place) => ({ place })) }).sum(({ place }) => place?.lines ?? 0)
  // Cells that are wider than tall have room for a name, so the layout is made in a narrower box and stretched.
  const stretch = 1.7
  const laid = treemap<Item>()
    .tile(treemapSquarify.ratio(1))
    .size([width / stretch, height])(root)
  return (laid.children ?? []).map(({ data, x0, x1, y0, y1 }) => {
    const [left, right, top, bottom] = [x0 * stretch, x1 * stretch, y0, y1].map(Math.round)
    return [data.place as Place, { x: x + left, y: y + top, width: right - left, height: bottom - top }]
  })
}

/** A frame is worth its title bar if at least half of it goes to cells with a name. */
function hasRoom(place: Place, box: Box): boolean {
  const { width, height } = box
  if (place.children.length === 0 || width < OPEN.width || height < OPEN.height || width * height < OPEN.area)
    return false
  return legibleIn(place, insideOf(box)).every(({ kind, lines }) => kind !== 'rest' || 2 * lines <= place.lines)
}

function legibleIn(place: Place, { width, height }: Box): Place[] {
  const isSmall = ({ lines }: Place): boolean => (lines / place.lines) * width * height < LEAST_CELL
  const small = place.children.filter(isSmall)
  if (place.kind !== 'folder' || small.length < 2) return place.children
  const files = small.flatMap((child) => child.files)
  const lines = small.reduce((sum, child) => sum + child.lines, 0)
  const rest: Place = {
    name: `${numeral(files.length)} more`,
    path: place.path,
    lines,
    children: [],
    files,
    kind: 'rest',
  }
  return [...place.children.slice(0, -small.length), rest].sort(largestFirst)
}

function insideOf({ x, y, width, height }: Box): Box {
  return { x: x + MARGIN, y: y + BAR, width: width - 2 * MARGIN, height: height - BAR - MARGIN }
}

function frameOf(place: Place, view: View, paint: Paint): HTMLElement {
  const frame = link(targetOf(place, view), element('b', titleOf(place)))
  frame.className = 'frame'
  if (place.kind === 'symbol') frame.style.background = paint.colourOf(place)
  return frame
}

function cellOf(place: Place, { width, height }: Box, view: View, paint: Paint): HTMLElement {
  const title = titleOf(place)
  const isLarge = place.kind !== 'rest' && height >= 90 && width >= Math.max(130, 1.5 * LETTER * title.length)
  const rows = width < 30 ? 0 : Math.floor((height - (isLarge ? 13 : 2)) / LINE)
  // A long name takes the rows that it needs, up to three, and the notes get what is left.
  const titleRows = Math.min(rows, width < 48 ? 1 : 3, Math.ceil((title.length * LETTER) / (width - 4)))
  const name = element('b', ...(titleRows > 1 ? breakable(title) : [title]))
  name.classList.toggle('wrapped', titleRows > 1)
  name.style.webkitLineClamp = String(titleRows)
  const note = place.kind === 'rest' ? '' : paint.noteOf(place)
  const notes = [
    ...(note && width >= 60 ? [element('small', note)] : []),
    ...(width >= 75 ? leadingIn(place).map((leader) => element('i', leader)) : []),
  ]
  const cell = link(targetOf(place, view), rows > 0 && name, ...notes.slice(0, rows - titleRows))
  cell.classList.add('cell', place.kind)
  cell.classList.toggle('large', isLarge)
  cell.classList.toggle('ringed', paint.isRinged?.(place) === true)
  cell.style.background = paint.colourOf(place)
  // The panel lists everything, so a keyboard need not visit the cells that have no name.
  if (rows === 0) cell.tabIndex = -1
  return cell
}

function breakable(name: string): Child[] {
  return name.split(/(?<=[a-z])(?=[A-Z.])|(?<=[_/-])/).flatMap((word) => [word, element('wbr')])
}

/** The names of the most used symbols of a file, or files of a folder. */
function leadingIn({ kind, files }: Place): string[] {
  if (kind === 'symbol') return []
  if (kind === 'file') return files[0].leading
  return files
    .filter(({ leading }) => leading.length > 0)
    .sort((a, b) => b.dependents.length - a.dependents.length)
    .slice(0, 4)
    .map(({ path }) => nameOf(path))
}

/** A click enters a folder and selects a file. A second click opens the file. */
function targetOf({ kind, path, symbol }: Place, view: View): View {
  if (kind === 'folder' || kind === 'rest') return { ...view, in: path }
  return kind === 'symbol' || path === view.file ? opening(view, path, symbol?.[2]) : selecting(view, path)
}

function titleOf({ kind, name }: Place): string {
  return kind === 'folder' ? `${name}/` : name
}

function describe({ kind, name, path, lines, files, symbol }: Place): string {
  if (symbol) return `${symbol[1]} ${name}\n${count(lines, 'line')}, at line ${symbol[2]}`
  const more = kind !== 'file' ? count(files.length, 'file') : `used by ${count(files[0].dependents.length, 'file')}`
  return `${path}\n${count(lines, 'line')}, ${more}`
}

function px(length: number): string {
  return `${length}px`
}
