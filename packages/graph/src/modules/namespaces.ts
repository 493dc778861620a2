/** Modules that are the packages that files declare themselves to be in, as Java's are. Folders do not matter. */
import { climb } from '../folders.js'
import type { Unit } from '../resolve/unit.js'
import { exportsOf, type Module, type ModuleSystem, type ModuleSystemInput } from './module-system.js'

export function namespaceModules({ units, note }: ModuleSystemInput): ModuleSystem {
  const packages = new Map<string, Module>()
  const existing = (name: string): Module | undefined => {
    note(name)
    return packages.get(name)
  }
  const packageNamed = (name: string): Module => {
    let found = packages.get(name)
    if (!found) {
      found = {
        parts: [],
        open: true,
        distance,
        child: (segment) => existing(name ? `${name}.${segment}` : segment),
        noteParts: () => note(`files of ${name}`),
      }
      packages.set(name, found)
      if (name.includes('.')) packageNamed(name.slice(0, name.lastIndexOf('.')))
    }
    return found
  }
  for (const unit of units) packageNamed(unit.layout.namespace ?? '').parts.push(exportsOf(unit))
  const top: Module = { parts: [], open: true, child: existing }

  return {
    resolve: (from, specifier) => (specifier === '.' ? packageNamed(from.layout.namespace ?? '') : top),
    global: (_, name) => existing(name),
    *describe() {
      for (const [name, { parts }] of packages) {
        yield [name, 'package']
        for (const { unit } of parts) yield [`files of ${name}`, unit.path]
      }
    },
  }
}

/** Two projects in one repository may declare the same class, and main code never sees a test's. */
function distance(from: Unit, to: Unit): number {
  return /(^|\/)src\/test\//.test(to.path) && /(^|\/)src\/main\//.test(from.path) ? Infinity : climb(from.path, to.path)
}
