/**
 * When a grammar's scanner aborts, the exception passes over the C functions that would have popped their frames. All
 * parsers share one small stack, so after some dozens of such files it overflows, and every later parse fails or hangs.
 * The runtime does not export its stack pointer, but gives it to any module that it loads, such as the one here.
 *
 * @module
 */
import { runtimeModule } from './cursor.js'

type StackPointer = { get(): number; set(address: number): void }

const named = (name: string): number[] => [name.length, ...new TextEncoder().encode(name)]
const section = (id: number, ...bytes: number[]): number[] => [id, bytes.length, ...bytes]

const ACCESSORS = new Uint8Array([
  ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  // It needs no memory and no table.
  ...section(0, ...named('dylink.0'), 1, 4, 0, 0, 0, 0),
  // The types () → i32 and (i32) → ().
  ...section(1, 2, 0x60, 0, 1, 0x7f, 0x60, 1, 0x7f, 0),
  // It imports one mutable i32.
  ...section(2, 1, ...named('env'), ...named('__stack_pointer'), 3, 0x7f, 1),
  // It has a function of each type, and exports both.
  ...section(3, 2, 0, 1),
  ...section(7, 2, ...named('get'), 0, 0, ...named('set'), 0, 1),
  // Their bodies: `global.get 0`, and `local.get 0; global.set 0`.
  ...section(10, 2, 4, 0, 0x23, 0, 0x0b, 6, 0, 0x20, 0, 0x24, 0, 0x0b),
])

let empty: (() => void) | undefined

/** Notes where the stack starts. It does nothing if the host started the runtime first. */
export function markStack(): void {
  const load = runtimeModule.loadWebAssemblyModule as ((bytes: Uint8Array, flags: object) => StackPointer) | undefined
  const pointer = load?.(ACCESSORS, { loadAsync: false })
  const start = pointer?.get() ?? 0
  empty = () => pointer?.set(start)
}

/** No call into the runtime may be under way. */
export function emptyStack(): void {
  empty?.()
}
