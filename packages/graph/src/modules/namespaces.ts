/** Modules that are the packages that files declare themselves to be in, as Java's are. Folders do not matter. */
import { climb } from '../folders.js'
import type { Unit } from '../resolve/program.js'
import { exportsOf, type Module, type ModuleSystem, type ModuleSystemInput } from './module-system.js'

export function namespaceModules({ units }: ModuleSystemInput): ModuleSystem {
  const packages = new Map<string, Module>()
  const packageNamed = (name: string): Module => {
    let found = packages.get(name)
    if (!found) {
      found = {
        parts: [],
        open: true,
        distance,
        child: (segment) => packages.get(name ? `${name}.${segment}` : segment),
      }
      packages.set(name, found)
      if (name.includes('.')) packageNamed(name.slice(0, name.lastIndexOf('.')))
    }
    return found
  }
  for (const unit of units) packageNamed(unit.lowered.namespace ?? '').parts.push(exportsOf(unit))
  const top: Module = { parts: [], open: true, child: (name) => packages.get(name) }

  return {
    resolve: (from, specifier) => (specifier === '.' ? packageNamed(from.lowered.namespace ?? '') : top),
    global: (_, name) => packages.get(name),
  }
}

/** Two projects in one repository may declare the same class, and main code never sees a test's. */
function distance(from: Unit, to: Unit): number {
  const isTest = (unit: Unit): boolean => /(^|\/)src\/test\//.test(unit.path)
  return isTest(to) && /(^|\/)src\/main\//.test(from.path) ? Infinity : climb(from.path, to.path)
}
