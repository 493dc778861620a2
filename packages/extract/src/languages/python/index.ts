import type { Language } from '../../lowering/language.js'
import { assignmentHandlers } from './assignments.js'
import { definitionHandlers } from './definitions.js'
import { expressionHandlers } from './expressions.js'
import { importHandlers, recordExports } from './imports.js'
import { prelude } from './prelude.js'
import { statementHandlers } from './statements.js'

export const python: Language = {
  name: 'python',
  grammar: { name: 'python' },
  traits: {
    modules: 'source-roots',
    dynamic: true,
    storingNames: ['append', 'appendleft', 'insert', 'add', 'setdefault', 'put', 'put_nowait'],
    constructorName: '__init__',
    callName: '__call__',
    rootType: 'object',
    tupleType: 'tuple',
    implicitCalls: '^_\\w+_$',
    mainNames: ['main'],
    inertAnnotations: [
      ...['staticmethod', 'classmethod', 'property', 'cached_property', 'setter', 'deleter', 'abstractmethod'],
      ...['overload', 'override', 'final', 'dataclass', 'contextmanager', 'wraps', 'cache', 'lru_cache'],
    ],
  },
  prelude,
  lowerRoot(root, at) {
    at.lowerChildren(root)
    recordExports(root, at)
  },
  handlers: {
    ...importHandlers,
    ...definitionHandlers,
    ...assignmentHandlers,
    ...statementHandlers,
    ...expressionHandlers,
  },
  // Python's documentation is in docstrings, so no comment counts.
  docOpener: /(?!)/,
  branches: new Set(['if', 'elif', 'for', 'while', 'except', 'case', 'and', 'or']),
  contextual: new Set(['lambda']),
}
