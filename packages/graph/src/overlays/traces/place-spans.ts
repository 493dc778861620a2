/** Finds the function that a span stands for. Its path is often from another machine, or from compiled output. */
import { type CodeGraph, type CodeNode, parseId } from '@codemap/core'
import { appendTo, normalizePath } from '@codemap/core/internal'
import type { TraceSpan } from './read-spans.js'

const RUNS = new Set(['function', 'method', 'constructor', 'property', 'constant', 'variable', 'field'])
const FUNCTIONS = new Set(['function', 'method', 'constructor'])
/** Parts of a name that stand for a function with none: `<lambda>`, Go's `func1`, Rust's `{{closure}}`. */
const UNNAMED = /^(<.*>|\{.*\}|func\d+|\d+|lambda|anonymous)$/
/** Go writes `[...]` after the name of a generic function or type, and its tools the arguments themselves. */
const TYPE_ARGUMENTS = /(?<=\w)\[(?:[^[\]]|\[[^[\]]*\])*\]/g
/** `Till.open`, `Shop::open`, or Go's `example.com/shop.(*Till).Open`. */
const LIKE_CODE = /^[\w$]+((\.|::|#)[\w$]+)*$|^(\w[\w.-]*\/)*\w+(\.\(\*\w+\))?(\.\w+)+$/
const INSTALLED = /(^|\/)(node_modules|site-packages|dist-packages|vendor|gems|pkg\/mod|registry\/src)\//

export class SpanPlacer {
  /** By their names without the extension. */
  private readonly files = new Map<string, string[]>()
  private readonly known = new Map<string, CodeNode | undefined>()

  constructor(private readonly graph: CodeGraph) {
    for (const { file } of graph.files()) appendTo(this.files, segmentsOf(file)[0], file)
  }

  /** It never picks among several. */
  place({ name, attributes }: TraceSpan): CodeNode | undefined {
    const [namespace, own] = [attributes.get('code.namespace'), attributes.get('code.function')]
    const full = attributes.get('code.function.name') ?? (own && [namespace ?? '', own].join('.'))
    const path = attributes.get('code.file.path') ?? attributes.get('code.filepath')
    const line = Number(attributes.get('code.line.number') ?? attributes.get('code.lineno'))
    // A span's own name counts only if it looks like code, as `Till.open` does and `GET /till` does not.
    const named =
      full ?? (path === undefined && LIKE_CODE.test(name.slice(-500).replace(TYPE_ARGUMENTS, '')) ? name : '')
    const key = `${named}\n${path}\n${line}\n${full === undefined}`
    if (!this.known.has(key)) this.known.set(key, this.find(partsOf(named), path, line, full !== undefined))
    return this.known.get(key)
  }

  private find(parts: string[], path: string | undefined, line: number, isCode: boolean): CodeNode | undefined {
    const files = path === undefined ? [] : this.filesLike(normalizePath(path))
    const holdsLine = ({ startLine, endLine }: CodeNode): boolean => startLine <= line && line <= endLine
    if (parts.length === 0) {
      // Lines of compiled output say nothing of the source.
      if (files.length !== 1 || !path?.endsWith(files[0].slice(files[0].lastIndexOf('.')))) return undefined
      const around = this.graph.symbolsIn(files[0]).filter((node) => RUNS.has(node.kind) && holdsLine(node))
      return around.findLast(({ kind }) => FUNCTIONS.has(kind)) ?? around.at(-1)
    }
    const owner = parts.at(-2)
    const isOwned = ({ id, file }: CodeNode): boolean =>
      (partsOf(parseId(id).qualifiedName ?? '').at(-2) ?? '') === owner ||
      (this.graph.node(id)?.parent === parseId(id).file &&
        segmentsOf(file)
          .slice(0, 2)
          .includes(owner ?? ''))
    const namesakes = this.graph.symbolsNamed(parts[parts.length - 1]).filter(({ kind }) => RUNS.has(kind))
    let found = namesakes.filter(({ file }) => files.includes(file))
    if (found.length === 0 && !INSTALLED.test(normalizePath(path ?? ''))) {
      // With no file to go by, a name must be qualified, or be a function's and more than a plain word.
      const isTelling = ({ kind, name }: CodeNode): boolean =>
        path === undefined && FUNCTIONS.has(kind) && (isCode || /[a-z][A-Z_]/.test(name))
      found = namesakes.filter(owner === undefined ? isTelling : isOwned)
    }
    const isInModule = ({ file }: CodeNode): boolean =>
      segmentsOf(file)
        .slice(0, 2)
        .includes(parts.at(-3) ?? '')
    for (const test of [isOwned, isInModule, holdsLine, ({ role }: CodeNode) => role === 'source'])
      if (found.some(test)) found = found.filter(test)
    return found.length === 1 ? found[0] : undefined
  }

  /** The files that share the longest end with a path. An installed package must share a folder too. */
  private filesLike(path: string): string[] {
    const installed = path.split(INSTALLED).at(-1) as string
    const segments = segmentsOf(installed)
    const least = installed === path ? 1 : segments.length
    const shared = (this.files.get(segments[0]) ?? []).map((file): [string, number] => {
      const own = segmentsOf(file)
      const differs = own.findIndex((segment, index) => segment !== segments[index])
      // A whole path beats the same end of a longer one.
      return [file, differs < 0 ? own.length + 0.5 : differs]
    })
    const most = shared.reduce((best, [, length]) => Math.max(best, length), least)
    return shared.flatMap(([file, length]) => (length === most ? file : []))
  }
}

/** Last first, and without the extension. */
function segmentsOf(path: string): string[] {
  return path
    .replace(/\.\w+$/, '')
    .split('/')
    .reverse()
}

/** The names in `shop.(*Till).Open.func1`, `Shop\Till::open` or `shop.Till$Drawer.open(int)`. */
function partsOf(name: string): string[] {
  return name
    .slice(-500)
    .replace(TYPE_ARGUMENTS, '')
    .replace(/(?<=\w)\([^()]*\)|~\d+/g, '')
    .split(/[.:#/\\()*\s]+|(?<=\w)\$(?=\w)/)
    .filter((part) => part !== '' && !UNNAMED.test(part))
}
