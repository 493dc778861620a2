import { Language, Parser } from 'web-tree-sitter'
import { runtimeModule } from './cursor.js'
import { type Grammar, GrammarParser } from './grammar.js'
import { markStack } from './stack-pointer.js'

let runtime: Promise<void> | undefined

/** `source` is the grammar's bytes or address. Without `locateRuntime`, the runtime's own .wasm is beside this module. */
export async function createParser(
  grammar: Grammar,
  source: string | URL | Uint8Array,
  locateRuntime?: () => string,
): Promise<GrammarParser> {
  if (!runtime) {
    const path = locateRuntime?.()
    if (path !== undefined) runtimeModule.locateFile = () => path
    runtime = Parser.init(runtimeModule).then(markStack)
  }
  await runtime
  const unoptimised = grammar.isCostly && compileUnoptimised(source)
  return new GrammarParser(grammar, unoptimised ? Language.loadSync(unoptimised) : await Language.load(source))
}

const TIERING = ['wasm-dynamic-tiering', 'wasm-tier-up', 'wasm-lazy-compilation']

/**
 * On Node, compiles a grammar so that V8 never optimises it, which for Swift would take gigabytes and delay the exit by
 * seconds. A module keeps the flags that it was compiled under, so they are changed only for this synchronous step,
 * and not at all if the host has set any of its own.
 */
function compileUnoptimised(source: string | URL | Uint8Array): WebAssembly.Module | undefined {
  const host = globalThis.process
  if (!host?.getBuiltinModule || host.versions.bun || host.versions.deno) return undefined
  if (host.execArgv.some((flag) => /^--(no-?)?(liftoff|wasm[-_](dynamic|tier|lazy))/.test(flag))) return undefined
  const { setFlagsFromString } = host.getBuiltinModule('node:v8')
  const bytes = source instanceof Uint8Array ? source : host.getBuiltinModule('node:fs').readFileSync(source)
  for (const flag of TIERING) setFlagsFromString(`--no-${flag}`)
  try {
    return new WebAssembly.Module(bytes as BufferSource)
  } finally {
    for (const flag of TIERING) setFlagsFromString(`--${flag}`)
  }
}
