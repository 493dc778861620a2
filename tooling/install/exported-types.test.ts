import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { packageNames } from '../../scripts/workspace.mjs'
import { projectRoot } from '../folders.js'

test('each package exports the types that its functions take, so that it can be installed alone', () => {
  const { config } = ts.readConfigFile(join(projectRoot, 'tsconfig.json'), (path) => readFileSync(path, 'utf8'))
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, projectRoot)
  const names = packageNames.filter((name) => name !== 'cli')
  const entries = names.map((name) => join(projectRoot, 'packages', name, 'src/index.ts'))
  const program = ts.createProgram(entries, options)
  const checker = program.getTypeChecker()
  const original = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
  const missing = names.flatMap((name, index) => {
    const entry = checker.getSymbolAtLocation(program.getSourceFile(entries[index]))
    const exported = new Set(checker.getExportsOfModule(entry).map(original))
    const lacking = new Set()
    const visit = (node) => {
      const type = ts.isTypeReferenceNode(node) && original(checker.getSymbolAtLocation(node.typeName))
      const isOurs = type && !type.declarations?.some((each) => each.getSourceFile().isDeclarationFile)
      if (isOurs && !(type.flags & ts.SymbolFlags.TypeParameter) && !exported.has(type)) lacking.add(type.name)
      ts.forEachChild(node, visit)
    }
    for (const declaration of [...exported].flatMap(({ declarations = [] }) => declarations))
      if (ts.isFunctionDeclaration(declaration)) for (const { type } of declaration.parameters) if (type) visit(type)
    return lacking.size > 0 ? `${name}: ${[...lacking].sort().join(', ')}` : []
  })
  expect(missing).toEqual([])
})
