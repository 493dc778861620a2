/** The tools of `--all-tools`. Each answers as the command of the same name does. */

import { count, type Listing, renderListing } from '@codemap/disclose/internal'
import {
  type CallOptions,
  CodemapError,
  type CountTokens,
  type ExploreTool,
  findCallees,
  findHierarchy,
  loadTokenizer,
  type Repo,
  renderAnswer,
} from '@codemap/sdk'
import { callersIn, impactIn, pathsIn, testsIn } from '../../doubted-answers.js'
import { MOST_CHARACTERS } from './messages.js'

/** The arguments of all the tools. The server has checked them against the schema of the one that is called. */
interface Input {
  symbol: string
  from: string
  to: string
  paths: string[]
  focus?: string[]
  seeds?: string[]
  query?: string
  regex?: boolean
  full?: boolean
  direction?: 'in' | 'out' | 'both'
  depth?: number
  seen?: string
  repo?: string
  max_tokens?: number
}

interface Finer {
  description: string
  required?: (keyof Input)[]
  properties: Partial<Record<keyof Input, object>>
  answer(repo: Repo, input: Input, size: { budget: number; countTokens: CountTokens }): Answer | Promise<Answer>
}

type Answer = string | { text?: string }

export interface FinerTool {
  name: string
  description: string
  inputSchema: Record<string, unknown>
  execute(input: unknown, options: CallOptions): Promise<string>
}

const DEFAULT_TOKENS = 4000
const MOST_TOKENS = 10_000

const symbol = { type: 'string', description: 'A name such as Till.open, an id, or a place such as src/till.ts:42.' }
const seen = { type: 'string', description: 'The handle that ends an earlier answer, so that nothing is repeated.' }
const listOf = (description: string): object => ({ type: 'array', items: { type: 'string' }, description })
const seeds = listOf('The files or symbols that change. Default: the uncommitted changes.')
const ofSymbol = (description: string, answer: Finer['answer'], more: Finer['properties'] = {}): Finer => ({
  description,
  required: ['symbol'],
  properties: { symbol, ...more },
  answer,
})

const TOOLS: Record<string, Finer> = {
  map: {
    description: "The signatures of a repository's most important symbols, for a first look.",
    properties: {
      focus: listOf('Files, folders or symbols to rank from.'),
      query: { type: 'string', description: 'Words or names to rank by.' },
    },
    answer: (repo, { focus, query }, size) => repo.map({ focus, query, ...size }),
  },
  outline: {
    description: 'The signatures in some files or folders, with line numbers.',
    required: ['paths'],
    properties: { paths: { ...listOf('Files or folders.'), minItems: 1 } },
    answer: (repo, { paths }, size) => repo.outline(paths, size),
  },
  search: {
    description: 'Every line that has a name in any spelling, a phrase or a log line, in every kind of file.',
    required: ['query'],
    properties: {
      query: { type: 'string', description: 'A name, a key, a phrase or a regular expression.' },
      paths: listOf('Files or folders. Default: all.'),
      regex: { type: 'boolean', description: 'The query is a regular expression.' },
    },
    answer: (repo, { query = '', paths, regex }, size) => repo.search(query, { paths, regex, ...size }),
  },
  show: ofSymbol(
    "A symbol's numbered source.",
    (repo, input, size) => repo.show(input.symbol, { seen: input.seen, ...size }),
    {
      seen,
    },
  ),
  expand: ofSymbol(
    'The signatures of what a symbol uses and of what uses it, callbacks and events included.',
    (repo, { symbol, direction, depth, seen }, size) => repo.expand(symbol, { direction, depth, seen, ...size }),
    {
      direction: { type: 'string', enum: ['in', 'out', 'both'], description: 'out is what it uses. Default both.' },
      depth: { type: 'integer', minimum: 1, maximum: 2, description: 'Default 1.' },
      seen,
    },
  ),
  callers: ofSymbol('Every call of a symbol, with its line.', async (repo, { symbol }, size) =>
    renderAnswer('callers', await callersIn(repo, symbol), size),
  ),
  callees: ofSymbol('What a symbol calls.', ({ graph }, { symbol }, size) =>
    renderAnswer('callees', findCallees(graph, symbol), size),
  ),
  hierarchy: ofSymbol("A type's supertypes and subtypes, or a method's overrides.", ({ graph }, { symbol }, size) =>
    renderAnswer('hierarchy', findHierarchy(graph, symbol), size),
  ),
  path: {
    description: 'The shortest ways in which running one symbol leads to another.',
    required: ['from', 'to'],
    properties: { from: symbol, to: symbol },
    answer: async (repo, { from, to }, size) => renderAnswer('path', await pathsIn(repo, from, to), size),
  },
  impact: ofSymbol(
    'What may break when a symbol or file changes, by depth and risk.',
    async (repo, { symbol, depth, full }, size) =>
      renderAnswer('impact', await impactIn(repo, symbol, { depth }), { ...size, full }),
    {
      depth: { type: 'integer', minimum: 1, description: 'How many uses away to look. Default 3.' },
      full: { type: 'boolean', description: 'List every symbol, and not only the nearest.' },
    },
  ),
  tests: {
    description: 'The tests to run after a change, likeliest to fail first.',
    properties: { seeds },
    async answer(repo, input, size) {
      const starts = input.seeds?.length ? input.seeds : (await repo.changes()).symbols
      return starts.length > 0
        ? renderAnswer('tests', await testsIn(repo, starts), size)
        : renderListing(UNCHANGED, size)
    },
  },
  cascade: {
    description: 'The other files that are likely to need a change too, by the code and its history, with reasons.',
    properties: { seeds },
    async answer(repo, input, size) {
      const cascade = await repo.cascade(input.seeds?.length ? input.seeds : undefined, size)
      if (cascade.seeds.length === 0) return renderListing(UNCHANGED, size)
      return cascade.files.length > 0 ? cascade : renderAnswer('cascade', { files: [] }, size)
    },
  },
}

const UNCHANGED: Listing = { lines: ['No code differs from HEAD; name files or symbols in `seeds`.'] }

/** They share the repositories of `explore`, and its roots. */
export function finerTools(explore: ExploreTool): FinerTool[] {
  const { repo, max_tokens } = explore.inputSchema.properties
  return Object.entries(TOOLS).map(([name, { description, properties, required = [], answer }]) => ({
    name,
    description,
    inputSchema: {
      type: 'object',
      properties: { ...properties, repo, max_tokens: { ...max_tokens, minimum: 1 } },
      required,
      additionalProperties: false,
    },
    async execute(given, options) {
      const input = given as Input
      const budget = Math.min(input.max_tokens ?? DEFAULT_TOKENS, MOST_TOKENS)
      const tokensOf = await loadTokenizer()
      // Under this count, a text within the budget is within the characters too.
      const countTokens = (text: string): number => Math.max(tokensOf(text), (text.length * budget) / MOST_CHARACTERS)
      const size = { budget, countTokens }
      const result = await explore.withRepo(input.repo, (open) => answer(open, input, size), options)
      const text = typeof result === 'string' ? result : result.text
      if (text) return text
      throw new CodemapError(
        'invalid-argument',
        `nothing to show in ${count(budget, 'token')}; pass other paths, or a larger max_tokens`,
      )
    },
  }))
}
