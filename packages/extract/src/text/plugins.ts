import { CodemapError, type Plugin } from '@codemap/core'

/** Checks a user's plugins, and gives them back. */
export function requirePlugins(plugins: readonly Plugin[] = []): readonly Plugin[] {
  if (!Array.isArray(plugins)) refuse('plugins must be a list; pass [plugin]')
  for (const plugin of plugins) {
    const { name, version, files, read, extend } = (plugin ?? {}) as Plugin
    if (typeof name !== 'string' || name === '') refuse('a plugin needs a name; pass { name, version, files, read }')
    if (typeof version !== 'string') refuse(`the plugin ${name} needs a version as a string; give it version: "1"`)
    if (
      ![read, extend].some(Boolean) ||
      ![read, extend].every((part) => part === undefined || typeof part === 'function')
    )
      refuse(`the plugin ${name} does nothing; give it a function \`read\` or \`extend\``)
    const isSelection =
      typeof files === 'function' ||
      (Array.isArray(files) && files.every((end) => typeof end === 'string' && end !== '' && !end.includes('*')))
    if (read && !isSelection)
      refuse(`the plugin ${name} must say which files it reads; give it files: [".${name}"], or a test of the path`)
  }
  return plugins
}

/** Whether a plugin is to read the file at `path`. A test that throws is left for `readText` to report. */
export function isReadBy({ files, read }: Plugin, path: string): boolean {
  try {
    return read !== undefined && selects(files, path)
  } catch {
    return true
  }
}

export function selects(files: Plugin['files'] = [], path: string): boolean {
  return typeof files === 'function' ? files(path) : files.some((end) => path.toLowerCase().endsWith(end.toLowerCase()))
}

function refuse(message: string): never {
  throw new CodemapError('invalid-argument', message)
}
