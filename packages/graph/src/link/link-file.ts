import type { FileRole } from '@codemap/core'
import type { Program } from '../resolve/program.js'
import type { Unit } from '../resolve/unit.js'
import { markEntryPoints } from './entry-points.js'
import { createGuesser } from './guess.js'
import { markHandedObjects } from './handed-objects.js'
import { linkImplicitConstruction } from './implicit-construction.js'
import { linkImports } from './imports.js'
import { Links } from './links.js'
import { linkImplicitInterfaces, linkOverrides } from './overrides.js'
import { linkReferences } from './references.js'

/** Finds all the links of one file. It must run as that file's task, so that what it reads of others is noted. */
export function linkFile(program: Program, unit: Unit, role: FileRole): Links {
  const links = new Links(unit.id)
  const references = unit.code.readReferences()
  const used = linkReferences(program, unit, references, links, createGuesser(program, unit, role))
  linkImports(program, unit, links, used)
  linkImplicitConstruction(program, unit, references, links)
  markEntryPoints(program, unit, role, links)
  if (role === 'source') markHandedObjects(program, unit, links)
  linkOverrides(program, unit, links)
  if (unit.dialect.traits.implicitInterfaces) linkImplicitInterfaces(program, unit, links)
  return links
}
