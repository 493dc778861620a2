/** What the colours on the map mean, in each view. */
import type { PageFile } from '../page-data.js'
import { count, numeral } from '../wording.js'
import type { Model, Place } from './model.js'
import type { View } from './view.js'

export interface Paint {
  colourOf(place: Place): string
  /** A few words under a cell's name. */
  noteOf(place: Place): string
  /** Whether it is, or holds, a file that is likely to change with the selected one. */
  isRinged?(place: Place): boolean
  legend: [colour: string, meaning: string][]
}

const PALETTE = [
  '#9cc7ee',
  '#f7c08a',
  '#a5d9a1',
  '#f3a6ad',
  '#c9b4ea',
  '#efe08b',
  '#8fdad6',
  '#d9b79f',
  '#f2bfe3',
  '#c3d48a',
]
const [NEUTRAL, FAINT] = ['#dcdfe4', '#e9ebee']
const [SELECTED, DEPENDENT, DEPENDENCY] = ['#ffd84d', '#86b9ea', '#a9dba5']
const SYMBOL_KINDS: [colour: string, meaning: string, kinds: RegExp][] = [
  [PALETTE[0], 'functions', /^(function|method|constructor|macro)$/],
  [PALETTE[2], 'values', /^(property|field|variant|constant|variable)$/],
  [PALETTE[1], 'types and modules', /./],
]

export function colourOfCommunity(index: number | undefined): string {
  return PALETTE[index ?? -1] ?? NEUTRAL
}

export function paintOf(model: Model, view: View, top: Place): Paint {
  const selected = model.file(view.file)
  if (top.kind === 'file') return bySymbolKind(Number(view.line))
  if (selected) return byTies(model, selected)
  if (view.colour === 'use') return byAmount(top, ({ dependents }) => dependents.length, 212, 'dependent')
  if (view.colour === 'change') return byAmount(top, ({ commits }) => commits, 14, 'commit')
  return byCommunity(model, view.community === undefined ? undefined : Number(view.community))
}

function byCommunity({ findings }: Model, only: number | undefined): Paint {
  const coloured = Math.min(PALETTE.length, findings.communities.length)
  const colourOf = (index: number | undefined): string =>
    index !== undefined && index < coloured ? colourOfCommunity(index) : NEUTRAL
  return {
    colourOf({ files }) {
      const lines = new Map<number | undefined, number>()
      for (const file of files) lines.set(file.community, (lines.get(file.community) ?? 0) + Math.max(1, file.lines))
      const [community, own] =
        only === undefined ? [...lines].reduce((a, b) => (b[1] > a[1] ? b : a)) : [only, lines.get(only) ?? 0]
      return tint(
        colourOf(community),
        own,
        [...lines.values()].reduce((sum, part) => sum + part),
      )
    },
    noteOf: ({ kind, files: [file], files }) =>
      kind !== 'file'
        ? count(files.length, 'file')
        : file.dependents.length > 0
          ? `used by ${numeral(file.dependents.length)}`
          : '',
    legend:
      only === undefined
        ? [
            [
              `linear-gradient(90deg, ${PALETTE[0]} 33%, ${PALETTE[1]} 0 66%, ${PALETTE[2]} 0)`,
              'a community, paler where mixed',
            ],
            [NEUTRAL, 'in a smaller one, or in none'],
          ]
        : [[colourOf(only), 'in this community']],
  }
}

/** A folder takes the colour of its foremost file. */
function byAmount(top: Place, amountOf: (file: PageFile) => number, hue: number, noun: string): Paint {
  const mostIn = ({ files }: Place): number => files.reduce((most, file) => Math.max(most, amountOf(file)), 0)
  const most = Math.max(1, mostIn(top))
  const colourAt = (amount: number): string => `hsl(${hue} 85% ${97 - 35 * Math.sqrt(amount / most)}%)`
  return {
    colourOf: (place) => colourAt(mostIn(place)),
    noteOf: (place) => `${place.kind !== 'file' ? 'up to ' : ''}${count(mostIn(place), noun)}`,
    legend: [...new Set([0, Math.round(most / 4), most])].map((amount) => [colourAt(amount), count(amount, noun)]),
  }
}

function byTies(model: Model, selected: PageFile): Paint {
  const dependents = new Set(model.dependentsOf(selected).map(([file]) => file))
  for (const user of selected.otherDependents) dependents.add(model.files[user])
  const dependencies = new Set(model.dependenciesOf(selected).map(([file]) => file))
  const cascade = new Set(selected.cascade?.map(([path]) => path))
  const among = (files: PageFile[], set: Set<PageFile>): number => files.filter((file) => set.has(file)).length
  return {
    colourOf({ files }) {
      if (files.includes(selected)) return SELECTED
      const users = among(files, dependents)
      return users > 0
        ? tint(DEPENDENT, users, files.length)
        : tint(DEPENDENCY, among(files, dependencies), files.length)
    },
    noteOf({ kind, files }) {
      const users = among(files, dependents)
      return kind !== 'file' && users > 0 ? `${numeral(users)} of ${numeral(files.length)} use it` : ''
    },
    isRinged: ({ files }) => files.some(({ path }) => cascade.has(path)),
    legend: [
      [SELECTED, 'selected'],
      [DEPENDENT, 'uses it'],
      [DEPENDENCY, 'used by it'],
    ],
  }
}

function bySymbolKind(line: number): Paint {
  return {
    colourOf: ({ symbol }) =>
      symbol?.[2] === line
        ? SELECTED
        : (SYMBOL_KINDS.find(([, , kinds]) => kinds.test(symbol?.[1] ?? ''))?.[0] ?? NEUTRAL),
    noteOf: ({ symbol }) => `line ${symbol?.[2]}`,
    legend: SYMBOL_KINDS.map(([colour, meaning]) => [colour, meaning]),
  }
}

/** Stronger as more of a folder has the colour, and plain to see even for one of many. */
function tint(colour: string, some: number, all: number): string {
  return some === 0 ? FAINT : `color-mix(in srgb, ${colour} ${Math.round(35 + (65 * some) / all)}%, ${FAINT})`
}
