/**
 * The routers that are made through the application's own class or function. A call's result is otherwise taken for
 * the function that gives it, which would make one router of all those that a subclass or a factory makes.
 *
 * @module
 */
import type { Cell } from '@codemap/core/internal'
import type { NotedFile } from './noted-file.js'
import type { NotedFiles } from './noted-files.js'

export interface Instance {
  file: NotedFile
  /** That of the call. */
  cell: Cell
  /** The position of the class or the function, if it is in the repository. */
  maker?: number
  prefix: string
}

const ROUTER = /(Router|Blueprint|FastAPI|Flask|Hono|Koa)$/

export function instancesIn(all: NotedFiles): Instance[] {
  return all.noted.flatMap((file) =>
    (file.notes.instances ?? []).flatMap(([cell, written]): Instance[] => {
      const node = file.nodeOf(cell)
      const instance = { file, cell, prefix: all.textOf(file, written) }
      if (node === undefined || !all.symbolAt(node))
        return ROUTER.test(file.references[Number(cell.slice(1))].name) ? [instance] : []
      const maker = all.symbolAt(node)?.kind === 'constructor' ? all.parentOf(node) : node
      const isFresh =
        all.symbolAt(maker)?.kind === 'class'
          ? all.baseNamesOf(maker).some((name) => ROUTER.test(name))
          : makesRouter(maker, all.around(maker))
      return isFresh ? [{ ...instance, maker }] : []
    }),
  )
}

/** Whether a function returns a router that it makes, and that it does not mount itself. */
function makesRouter(node: number, { notes, first, code }: NotedFile): boolean {
  const { same = [], routers = [], mounts = [] } = notes
  const result = same.find(([cell]) => cell === `n${node - first}`)?.[1]
  const holders = same.filter(([, cell]) => cell === result)
  const isShared = holders.length > 1 || !/^(function|method)$/.test(code.symbols.at(node - first - 1)?.kind)
  return routers.some(([cell]) => cell === result) && !isShared && !mounts.some(({ child }) => child === result)
}
