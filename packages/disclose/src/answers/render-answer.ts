import type {
  AffectedTests,
  Callees,
  Callers,
  ComplexFunctions,
  DeadCode,
  Dependencies,
  Hierarchy,
  Impact,
  Importers,
  Location,
  Paths,
  Routes,
} from '@codemap/core'
import { CodemapError } from '@codemap/core'
import { checkCall, requireChoice } from '@codemap/core/internal'
import {
  type CascadeAnswer,
  type CheckAnswer,
  cascade,
  check,
  type FromHistory,
  locate,
  type Rule,
  rules,
} from './change-answers.js'
import * as graphAnswers from './graph-answers.js'
import { impact } from './impact-answer.js'
import { type AnswerOptions, type Listing, renderListing } from './listing.js'

/** By the name of a command, the result that it prints. */
export interface Answers {
  callers: Callers
  callees: Callees
  importers: Importers
  dependencies: Dependencies
  hierarchy: Hierarchy
  path: Paths
  impact: Impact
  tests: AffectedTests
  routes: Routes
  'dead-code': DeadCode
  complexity: ComplexFunctions
  locate: Location & FromHistory
  cascade: CascadeAnswer
  check: CheckAnswer
  rules: { rules: Rule[] }
}

const { deadCode, paths, ...others } = graphAnswers
const LISTINGS: { [Command in keyof Answers]: (answer: Answers[Command], options: AnswerOptions) => Listing } = {
  ...others,
  impact,
  path: paths,
  'dead-code': deadCode,
  locate,
  cascade,
  check,
  rules,
}

/**
 * The text that the command of this name prints for a result: `renderAnswer('callers', findCallers(graph, 'open'))`.
 * Under a budget, entries are cut before the notes that say what may be missing.
 */
export function renderAnswer<Command extends keyof Answers>(
  command: Command,
  answer: Answers[Command],
  options: AnswerOptions = {},
): string {
  options = checkCall('renderAnswer', {}, options, ['budget', 'countTokens', 'encoding', 'full'])
  requireChoice('command', command, Object.keys(LISTINGS))
  try {
    return renderListing(LISTINGS[command](answer, options), options)
  } catch (cause) {
    // Each command's answer has a shape of its own, which only its listing knows.
    if (!(cause instanceof TypeError)) throw cause
    const message = `answer does not have the shape of one to ${command}; pass the result of that query as it is`
    throw new CodemapError('invalid-argument', message, { cause })
  }
}
