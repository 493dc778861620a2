import type { Language } from '../../lowering/language.js'
import { offerToPackages, recordPublicSymbols } from '../../lowering/packages.js'
import { callHandlers } from './calls.js'
import { constantHandlers } from './constants.js'
import { methodHandlers, STATIC } from './methods.js'
import { prelude } from './prelude.js'
import { variableHandlers } from './variables.js'

export const ruby: Language = {
  name: 'ruby',
  grammar: { name: 'ruby', isCostly: true },
  traits: {
    modules: 'namespaces',
    family: 'ruby',
    dynamic: true,
    storingNames: ['push', 'unshift', 'append', 'prepend', 'store'],
    openTypes: true,
    staticPrefix: STATIC,
    constructorName: 'initialize',
    rootType: 'Object',
    tupleType: 'Array',
    implicitCalls:
      '^(\\W.*|to_\\w+|each|call|inspect|hash|eql\\?|method_missing|respond_to_missing\\?|initialize_copy|included|extended|inherited|prepended)$',
  },
  prelude,
  lowerRoot(root, at) {
    offerToPackages(at, [''])
    at.block()
      .with({ self: at.draft.builtin('Object') })
      .lowerChildren(root)
    recordPublicSymbols(at)
  },
  handlers: { ...constantHandlers, ...methodHandlers, ...callHandlers, ...variableHandlers },
  docOpener: /^#(?!!|\s*(frozen_string_literal|rubocop|typed|encoding):)/,
  branches: new Set([
    'if_modifier',
    'unless_modifier',
    'while_modifier',
    'then',
    'do',
    '&&',
    '||',
    'and',
    'or',
    'conditional',
  ]),
  contextual: new Set(),
}
