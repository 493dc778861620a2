/**
 * web-tree-sitter's `TreeCursor` copies its state into WebAssembly before every call and out again after it, which
 * costs a third of extraction. A walk that makes no other call can leave the state there and call the exports
 * directly. That leans on the internals of the pinned version, so the public cursor remains as the fallback.
 *
 * @module
 */
import type { Tree, TreeCursor } from 'web-tree-sitter'

/** The part of a cursor that copying a tree needs. */
export type Cursor = Pick<
  TreeCursor,
  | 'nodeTypeId'
  | 'currentFieldId'
  | 'startIndex'
  | 'endIndex'
  | 'nodeIsMissing'
  | 'gotoFirstChild'
  | 'gotoNextSibling'
  | 'gotoParent'
  | 'delete'
>

const EXPORTS = [
  'new',
  'delete',
  'current_node_type_id',
  'current_field_id',
  'start_index',
  'end_index',
  'current_node_is_missing',
  'goto_first_child',
  'goto_next_sibling',
  'goto_parent',
] as const

type Exports = Record<(typeof EXPORTS)[number], (tree: number) => number>

/** Passed to `Parser.init`, which fills it with the runtime's exports unless the host has started the runtime first. */
export const runtimeModule: Record<string, unknown> = {}

let direct: Exports | undefined

/** A cursor at the root. Until it is deleted, no other call may be made to web-tree-sitter. */
export function cursorAtRoot(tree: Tree): Cursor {
  const exportOf = (name: string): unknown => runtimeModule[`_ts_tree_cursor_${name}_wasm`]
  if (!direct && EXPORTS.every((name) => typeof exportOf(name) === 'function')) {
    direct = Object.fromEntries(EXPORTS.map((name) => [name, exportOf(name)])) as Exports
  }
  return direct ? new DirectCursor(direct, tree) : tree.walk()
}

class DirectCursor implements Cursor {
  private readonly address: number

  constructor(
    private readonly wasm: Exports,
    tree: Tree,
  ) {
    // Reading the root leaves that node in the transfer buffer, where the new cursor looks for it.
    this.address = (tree.rootNode.tree as unknown as number[])[0]
    wasm.new(this.address)
  }

  get nodeTypeId(): number {
    return this.wasm.current_node_type_id(this.address)
  }

  get currentFieldId(): number {
    return this.wasm.current_field_id(this.address)
  }

  get startIndex(): number {
    return this.wasm.start_index(this.address)
  }

  get endIndex(): number {
    return this.wasm.end_index(this.address)
  }

  get nodeIsMissing(): boolean {
    return this.wasm.current_node_is_missing(this.address) === 1
  }

  gotoFirstChild(): boolean {
    return this.wasm.goto_first_child(this.address) === 1
  }

  gotoNextSibling(): boolean {
    return this.wasm.goto_next_sibling(this.address) === 1
  }

  gotoParent(): boolean {
    return this.wasm.goto_parent(this.address) === 1
  }

  delete(): void {
    this.wasm.delete(this.address)
  }
}
