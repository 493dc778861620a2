/** The symbols that libraries find by their name, their base or their folder, so that no code need mention them. */
import type { CodeNode } from '@codemap/core'

const PYTHON = /\.py$/
/** What the runners of Django, Alembic, Laravel and Rails load. */
const LOADED_FILE =
  /(^|\/)(migrations|alembic\/versions|db\/migrate|database\/(factories|seeds|seeders))\/.*\.(py|php|rb)$/
/** A module of settings is named in the environment, and its names are read from outside. */
const SETTINGS_FILE = /(^|[/_])(settings|conf|config|configuration)(_\w+|\/\w+)?\.py$/
const OPTIONS_CLASS = /Meta$|^(Config|Media|Arguments|Params)$/
const REGISTERING_BASE = /\(.*(Extension|Plugin)\b/

/** Whether a library may use `child` whenever `parent` is there. */
export function isFoundByConvention(
  { kind, name, file, signature = '', visibility }: CodeNode,
  parent: CodeNode,
): boolean {
  if (visibility !== 'public') return false
  // An interface in a file of declarations may add to a global one, such as `Window`.
  if (file.endsWith('.d.ts')) return kind === 'interface'
  if (parent.kind === 'file' && LOADED_FILE.test(file)) return true
  if (!PYTHON.test(file)) return false
  if (parent.kind === 'file')
    return kind === 'class' ? REGISTERING_BASE.test(signature) : SETTINGS_FILE.test(file) && /^[A-Z\d_]+$/.test(name)
  if (kind === 'class') return OPTIONS_CLASS.test(name)
  // A mixin's methods override those of the library class that it is mixed with.
  return kind === 'method' && (name.startsWith('test_') || parent.name.endsWith('Mixin'))
}
