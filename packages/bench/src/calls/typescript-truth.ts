import { existsSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { checkCall } from '@codemap/sdk/internal'
import ts from 'typescript'
import type { CallSite } from './call-site.js'

/**
 * Asks the TypeScript compiler where each call in `files` leads. Paths are relative to `root`, whose tsconfig.json
 * gives the options if it has one.
 */
export function typescriptCallTruth(root: string, files: string[]): CallSite[] {
  checkCall('typescriptCallTruth', { root, paths: files })
  files = [files].flat()
  const folder = resolve(root)
  const configPath = join(folder, 'tsconfig.json')
  const config = existsSync(configPath) ? ts.readConfigFile(configPath, ts.sys.readFile).config : {}
  const options: ts.CompilerOptions = {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    ...ts.parseJsonConfigFileContent(config, ts.sys, folder).options,
    allowJs: true,
    noEmit: true,
  }
  const program = ts.createProgram(
    files.map((file) => join(folder, file)),
    options,
  )
  const checker = program.getTypeChecker()
  const judged = new Set(files)
  const positionOf = (node: ts.Node): { file: string; line: number } => {
    const source = node.getSourceFile()
    return {
      file: relative(folder, source.fileName).replaceAll('\\', '/'),
      line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1,
    }
  }

  const sites: CallSite[] = []
  const visit = (node: ts.Node): void => {
    ts.forEachChild(node, visit)
    if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return
    const name = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression
    if (!ts.isIdentifier(name) && !ts.isPrivateIdentifier(name)) return
    const all = declarationsOf(checker, name)
    const inside = all.filter((declaration) => judged.has(positionOf(declaration).file))
    const makers = inside.flatMap((declaration) =>
      ts.isClassLike(declaration) ? declaration.members.filter(ts.isConstructorDeclaration) : [],
    )
    const reach =
      all.length === 0 ? 'unknown' : inside.length === 0 ? 'outside' : inside.every(holdsValue) ? 'local' : 'inside'
    const declarations = [...inside, ...makers].map((declaration) =>
      positionOf(ts.getNameOfDeclaration(declaration) ?? declaration),
    )
    const form = name === node.expression ? 'bare' : 'member'
    sites.push({
      ...positionOf(name),
      startLine: positionOf(node).line,
      name: name.text,
      reach,
      declarations,
      form,
      kind: ts.isNewExpression(node) ? 'ctor' : 'call',
    })
  }
  for (const source of program.getSourceFiles()) if (judged.has(positionOf(source).file)) visit(source)
  return sites
}

/** Follows imports, and shorthand properties such as `{ open }`, to what they stand for. */
function declarationsOf(checker: ts.TypeChecker, name: ts.Node): ts.Declaration[] {
  const unalias = (symbol: ts.Symbol | undefined): ts.Declaration[] =>
    (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? []
  return unalias(checker.getSymbolAtLocation(name)).flatMap((declaration) => {
    if (ts.isShorthandPropertyAssignment(declaration))
      return unalias(checker.getShorthandAssignmentValueSymbol(declaration))
    const isAlias = ts.isPropertyAssignment(declaration) && ts.isIdentifier(declaration.initializer)
    return isAlias ? unalias(checker.getSymbolAtLocation(declaration.initializer)) : [declaration]
  })
}

/** Parameters, local variables and properties of function type hold a function; they do not define one. */
function holdsValue(declaration: ts.Declaration): boolean {
  if (ts.isParameter(declaration)) return !ts.isParameterPropertyDeclaration(declaration, declaration.parent)
  if (ts.isPropertySignature(declaration) || ts.isBindingElement(declaration)) return true
  if (!ts.isVariableDeclaration(declaration) && !ts.isPropertyAssignment(declaration)) return false
  if (declaration.initializer && ts.isFunctionLike(declaration.initializer)) return false
  return ts.isPropertyAssignment(declaration) || !ts.isSourceFile(declaration.parent.parent.parent)
}
