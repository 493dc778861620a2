import type { Language } from '../../lowering/language.js'
import { declarationHandlers } from './declarations.js'
import { expressionHandlers } from './expressions.js'
import { lowerProgram } from './names.js'
import { prelude } from './prelude.js'
import { statementHandlers } from './statements.js'

export const php: Language = {
  name: 'php',
  grammar: { name: 'php' },
  traits: {
    modules: 'namespaces',
    family: 'php',
    dynamic: true,
    constructorName: '__construct',
    callName: '__invoke',
    implicitCalls: '^__\\w+$',
    inertAnnotations: ['Override', 'Deprecated', 'ReturnTypeWillChange', 'AllowDynamicProperties', 'Attribute'],
  },
  prelude,
  lowerRoot: lowerProgram,
  handlers: { ...declarationHandlers, ...statementHandlers, ...expressionHandlers },
  docOpener: /^\/\*\*/,
  branches: new Set([
    'if',
    'elseif',
    'for',
    'foreach',
    'while',
    'case',
    'catch',
    '&&',
    '||',
    '??',
    'conditional_expression',
    'match_conditional_expression',
  ]),
  contextual: new Set(['anonymous_function', 'arrow_function']),
}
