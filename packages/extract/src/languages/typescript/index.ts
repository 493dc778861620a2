import type { Language } from '../../lowering/language.js'
import { blank } from '../../syntax/grammar.js'
import { classHandlers } from './classes.js'
import { lowerAllComponentOptions } from './component-options.js'
import { componentPrelude } from './component-prelude.js'
import { expressionHandlers } from './expressions.js'
import { functionHandlers } from './functions.js'
import { offerGlobals } from './globals.js'
import { settleLoads } from './loaders.js'
import { markExported, moduleHandlers } from './modules.js'
import { objectHandlers } from './objects.js'
import { prelude } from './prelude.js'
import { statementHandlers } from './statements.js'
import { withoutTagArguments } from './tag-arguments.js'
import { readToolSettings } from './tool-settings.js'
import { typeHandlers } from './types.js'
import { variableHandlers } from './variables.js'

export const typescript: Language = {
  name: 'typescript',
  grammar: { name: 'typescript', respell },
  traits: {
    modules: 'paths',
    dynamic: true,
    storingNames: ['push', 'unshift', 'add', 'set'],
    constructorName: 'constructor',
    callName: '$call',
    callingNames: ['call', 'apply'],
    indexName: '$index',
    rootType: 'Object',
    tupleType: 'Array',
    implicitCalls: '^(toString|toJSON|valueOf|then|\\[.*)$',
  },
  prelude: prelude + componentPrelude,
  lowerRoot(root, at) {
    at.draft.lowered.exported = at.draft.addScope(-1)
    at.lowerChildren(root)
    markExported(root, at)
    lowerAllComponentOptions(at)
    offerGlobals(root, at)
    settleLoads(root, at)
    const settings = readToolSettings(root, at.draft)
    if (settings) at.draft.lowered.settings = settings
  },
  handlers: {
    ...moduleHandlers,
    ...functionHandlers,
    ...classHandlers,
    ...variableHandlers,
    ...statementHandlers,
    ...expressionHandlers,
    ...objectHandlers,
    ...typeHandlers,
  },
  docOpener: /^\/\*\*/,
  branches: new Set(['if', 'for', 'while', 'case', 'catch', '&&', '||', '??', 'ternary_expression']),
  contextual: new Set(['arrow_function', 'function_expression', 'object', 'array']),
}

export const tsx: Language = { ...typescript, name: 'tsx', grammar: { name: 'tsx', respell } }

export const javascript: Language = {
  ...typescript,
  name: 'javascript',
  grammar: { name: 'javascript' },
  preludeGrammar: typescript.grammar,
}

/** The grammar lacks `export type *`, and the `in` and `out` that give a type parameter's variance. */
function respell(text: string): string {
  return withoutTagArguments(text)
    .replace(/(?<=\bexport )type(?= \*)/g, blank)
    .replace(
      /\b(?:in out|in|out)(?= [A-Za-z_$][\w$]*\s*(?:[,>=]|extends\b))(?<=[<,]\s{0,80}(?:const )?(?:in out|in|out))/g,
      blank,
    )
}
