import { readers } from '@codemap/readers'
import { SAMPLES } from './samples.js'

/** What each reader that is for this path makes of the text. */
export async function readAll(path, text) {
  const readings = await Promise.all(readers.filter(({ files }) => files(path)).map(({ read }) => read({ path, text })))
  return readings.filter(Boolean)
}

export async function read(path, text = SAMPLES[path]) {
  return (await readAll(path, text))[0]
}

/** A reading as text: its format, its outline, and then its keys by line. `.` marks a member, and `()` a call. */
export async function show(path, text = SAMPLES[path]) {
  const { format, role, template, symbols = [], defines = [], uses = [] } = await read(path, text)
  const depths = []
  const outline = symbols.map(({ name, kind, parent, startLine, endLine, signature = name }, index) => {
    depths[index] = parent === undefined ? 0 : depths[parent] + 1
    return `${'  '.repeat(depths[index])}${startLine}-${endLine} ${kind} ${name}${signature === name ? '' : ` | ${signature}`}`
  })
  const byLine = (verb, keys) =>
    [...new Set(keys.map(({ line }) => line))].map((line) => {
      const spelled = keys
        .filter((each) => each.line === line)
        .map(({ space = 'string', key, member, call }) => `${space} ${member ? '.' : ''}${key}${call ? '()' : ''}`)
      return `${line} ${verb} ${spelled.join(', ')}`
    })
  const heading = [format, role, template && 'template'].filter(Boolean).join(' ')
  return [heading, ...outline, ...byLine('defines', defines), ...byLine('uses', uses)].join('\n')
}
