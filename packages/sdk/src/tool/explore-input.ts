/** What a model may pass to the tool. */
import { CodemapError, type ExploreTask } from '@codemap/core'

/** The arguments of the `explore` tool. */
export interface ExploreInput {
  /** A question, names, paths or a stack trace; or `show SYMBOL`, `expand SYMBOL` or `review [REF]`. */
  query: string
  /** Default: inferred from the query. */
  task?: ExploreTask
  /** A root's name, or the path of a repository under the roots. Default: the first root. */
  repo?: string
  /** Default 4,000. More than 10,000 counts as 10,000. */
  max_tokens?: number
  /** The handle that ends an earlier answer. */
  seen?: string
}

/** It keeps to the keywords that every model provider accepts. */
export type InputSchema = {
  type: 'object'
  properties: Record<keyof ExploreInput, { type: 'string' | 'integer'; description: string; enum?: string[] }>
  required: string[]
  additionalProperties: false
}

export const DEFAULT_TOKENS = 4000
const TASKS: ExploreTask[] = ['understand', 'locate', 'impact', 'debug', 'change']

export function inputSchema(): InputSchema {
  return {
    type: 'object',
    properties: {
      query: {
        type: 'string',
        description:
          'Symbol names, paths, a plain question or a stack trace. Or one step from the "Next:" line of an answer: "show SYMBOL" for its whole source, "expand SYMBOL" for what it uses and what uses it. Or "review", for what the uncommitted changes broke or forgot; "review main...HEAD" for a branch.',
      },
      task: {
        type: 'string',
        enum: [...TASKS],
        description:
          'understand: the flow and its code. locate: the likeliest files. impact: what a change affects, and the tests to run. debug: the frames of a trace, or the ways into a symbol. change: the files and lines that a task must touch. Default: inferred from the query.',
      },
      repo: {
        type: 'string',
        description:
          "The repository's name or path. Leave it out for the default, but in a git worktree pass that folder.",
      },
      max_tokens: { type: 'integer', description: `The size of the answer. Default ${DEFAULT_TOKENS}.` },
      seen: {
        type: 'string',
        description:
          'The handle on the last line of your previous answer, so that code you still have is not repeated.',
      },
    },
    required: ['query'],
    additionalProperties: false,
  }
}

/** Checks a model's arguments. Models write null or "" for one that they leave out, and numbers in quotes. */
export function readInput(given: unknown): ExploreInput {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw invalid('the arguments must be an object', given, '{ "query": "how are requests routed?" }')
  const names = Object.keys(inputSchema().properties)
  const stranger = Object.keys(given).find((name) => !names.includes(name))
  if (stranger !== undefined) throw invalid('there is no such argument', stranger, `only ${names.join(', ')}`)
  const { query, task, repo, max_tokens, seen }: Record<string, unknown> = Object.fromEntries(
    Object.entries(given).filter(([, value]) => value !== null && value !== ''),
  )
  if (typeof query !== 'string' || query.trim() === '')
    throw invalid('query must be some text', query, 'names, a question or a stack trace')
  const known = TASKS.find((each) => each === task)
  if (task !== known) throw invalid(`task must be one of ${TASKS.join(', ')}`, task, 'none to have it inferred')
  if (repo !== undefined && typeof repo !== 'string') throw invalid('repo must be a name or a path', repo, '"."')
  const tokens = typeof max_tokens === 'string' ? Number(max_tokens) : (max_tokens ?? DEFAULT_TOKENS)
  if (typeof tokens !== 'number' || !Number.isInteger(tokens) || tokens < 1)
    throw invalid('max_tokens must be a positive integer', max_tokens, String(DEFAULT_TOKENS))
  if (seen !== undefined && typeof seen !== 'string')
    throw invalid('seen must be a handle', seen, 'the one from an earlier answer')
  return { query, task: known, repo, max_tokens: tokens, seen: seen?.replace(/^seen:/, '').trim() }
}

function invalid(wanted: string, got: unknown, remedy: string): CodemapError {
  const shown = JSON.stringify(got)?.slice(0, 100) ?? 'nothing'
  return new CodemapError('invalid-argument', `${wanted}, got ${shown}; pass ${remedy}`)
}
