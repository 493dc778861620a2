import { CodemapError } from '@codemap/core'
import { checkCall } from '@codemap/core/internal'
import { loadTokenizer } from '@codemap/disclose'
import type { Repo } from '../repo.js'
import { describeTool } from './describe-tool.js'
import { DEFAULT_TOKENS, type ExploreInput, type InputSchema, inputSchema, readInput } from './explore-input.js'
import { type CallOptions, OpenRepos, type SharedOptions } from './open-repos.js'
import { Roots } from './roots.js'

/** Options of `exploreTool`. With `cacheDir`, each repository but the first root gets a folder inside it. */
export interface ExploreToolOptions extends SharedOptions {
  /** The folders that it may read: repositories, or folders of them. The first is the default. Default `['.']`. */
  roots?: readonly string[]
}

/** A tool definition for any agent framework. Its functions need no `this`. */
export interface ExploreTool {
  name: 'explore'
  /** For the model: when to use the tool, and how many calls a repository of this size should need. */
  description: string
  /** The JSON Schema of `execute`'s input. */
  inputSchema: InputSchema
  /**
   * The answer, in under 24,000 characters, from the files as they are now. The input is checked here, and a bad one
   * rejects with a `CodemapError` whose message tells the model what to pass.
   */
  execute(input: ExploreInput, options?: CallOptions): Promise<string>
  /** Runs `use` on the repository that `repo` names, once it is up to date: for tools of your own, or to index early. */
  withRepo<Result>(
    repo: string | undefined,
    use: (repo: Repo) => Result | Promise<Result>,
    options?: CallOptions,
  ): Promise<Result>
  /** Stops any indexing and releases the indexes. Any later call rejects. */
  close(): Promise<void>
}

/** Hosts cut longer results, or divert them to a file. */
const MOST_CHARACTERS = 23_999
const MOST_TOKENS = 10_000
const MOST_CHOICES = 30
/** What the last lines of an answer suggest. A path may have spaces in it, and a name has none. */
const FOLLOW_UP = /^(show|expand) ([^;\n]+:\d+(?:-\d+)?|\S+)$/
/** One of several things to show: a place, or a name that no sentence would have. */
const TARGET = /:\d+(-\d+)?$|\w[.#_]\w|[a-z][A-Z]/

const REVIEW = /^review(?: --diff)?(?: (\S+))?$/

/** A phrase needs its quotes, since a question may start with the same word. */
const SEARCH = /^search (?:([^\s"]+)|"(.+)")$/
/** Keeps the answer of a search within the characters. */
const MOST_SEARCHED = 4000

/** The one tool that `codemap mcp` serves. It indexes nothing until it is first called. */
export async function exploreTool(options: ExploreToolOptions = {}): Promise<ExploreTool> {
  options = checkCall('exploreTool', {}, options, [
    'cache',
    'cacheDir',
    'exclude',
    'include',
    'languages',
    'plugins',
    'roots',
  ])
  const roots = new Roots(options.roots ?? ['.'])
  const repos = new OpenRepos(roots.first, options)
  const withRepo: ExploreTool['withRepo'] = async (name, use, call = {}) => {
    call = checkCall('withRepo', { name: name ?? '', use }, call, ['onProgress', 'signal'])
    return repos.use(roots.resolve(name ?? undefined), use, call)
  }
  return {
    name: 'explore',
    description: await describeTool(roots),
    inputSchema: inputSchema(),
    async execute(given, call = {}) {
      // A framework passes its own context here, of which only our options are taken.
      call = checkCall('execute', {}, { signal: call?.signal, onProgress: call?.onProgress }, ['onProgress', 'signal'])
      const input = readInput(given)
      const answerFrom = (repo: Repo): Promise<string> => {
        if (repo.graph.nodeCount > 0) return answer(repo, input)
        throw new CodemapError(
          'invalid-root',
          `no source files that codemap can read in ${repo.root}; ${roots.remedy(repo.root)}`,
        )
      }
      return withRepo(input.repo, answerFrom, call)
    },
    withRepo,
    close: () => repos.close(),
  }
}

async function answer(repo: Repo, { query, task, max_tokens = DEFAULT_TOKENS, seen }: ExploreInput): Promise<string> {
  const budget = Math.min(max_tokens, MOST_TOKENS)
  const [, word, phrase] = SEARCH.exec(query.trim()) ?? []
  const [first, ...targets] = query.trim().split(/,?\s+/)
  const isList = first === 'show' && targets.length > 1 && targets.every((target) => TARGET.test(target))
  const [, verb, symbol = ''] = isList ? ([query, first, targets] as const) : (FOLLOW_UP.exec(query.trim()) ?? [])
  const { text } =
    (word ?? phrase) !== undefined
      ? await repo.search(
          word ?? phrase,
          max_tokens === DEFAULT_TOKENS ? {} : { budget: Math.min(budget, MOST_SEARCHED) },
        )
      : verb === 'show' || verb === 'expand'
        ? await followUp(repo, verb, symbol, { budget, seen })
        : ((await reviewIfAsked(repo, { query, task }, budget)) ??
          (await repo.explore(query, { task, budget, seen, maxCharacters: MOST_CHARACTERS })))
  if (text !== '') return text
  throw new CodemapError(
    'invalid-argument',
    `max_tokens ${budget} has no room for even one line; pass ${DEFAULT_TOKENS}`,
  )
}

/** Answers `show X` and `expand X`, so that one tool is enough to follow an answer's advice. */
async function followUp(
  repo: Repo,
  verb: 'show' | 'expand',
  symbol: string | string[],
  { budget, seen }: { budget: number; seen?: string },
): Promise<{ text: string }> {
  const countTokens = await counterWithin(budget)
  try {
    const options = { budget, seen, countTokens }
    return await (typeof symbol === 'string' ? repo[verb](symbol, options) : repo.show(symbol, options))
  } catch (error) {
    if (!(error instanceof CodemapError) || !['unknown-symbol', 'ambiguous-symbol'].includes(error.code)) throw error
    // A framework gives the model the message alone, so the candidates go into it.
    const { code, candidates, message } = error
    const [name] = /^"[^"]*"/.exec(message) ?? [JSON.stringify(symbol)]
    const problem = code === 'unknown-symbol' ? 'names no symbol' : `has ${candidates.length} definitions`
    const choice = candidates.length > 0 ? `${verb} one of ${candidates.slice(0, MOST_CHOICES).join(', ')}; or ` : ''
    throw new CodemapError(code, `${name} ${problem}; ${choice}leave out "${verb}" to search for it`)
  }
}

/** Answers `review` and `review REF`. With a task, or a word that names no commit, it is a question about reviews. */
async function reviewIfAsked(
  repo: Repo,
  { query, task }: ExploreInput,
  budget: number,
): Promise<{ text: string } | undefined> {
  const [asked, diff] = REVIEW.exec(query.trim()) ?? []
  if (!asked || (task !== undefined && task !== 'impact')) return undefined
  return repo.review({ diff, budget, countTokens: await counterWithin(budget) }).catch((error) => {
    if (error?.code === 'invalid-argument' && /^[A-Za-z]+$/.test(diff ?? '')) return undefined
    throw error
  })
}

/** Under this count, a text within the budget is within the characters too. */
async function counterWithin(budget: number): Promise<(text: string) => number> {
  const count = await loadTokenizer()
  return (text) => Math.max(count(text), (text.length * budget) / MOST_CHARACTERS)
}
