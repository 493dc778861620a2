import { appendTo, type Orientation, printable } from '@codemap/core/internal'
import { fitBudget } from '../fit-budget.js'
import type { TokenizerOptions } from '../tokenizer.js'
import { count } from './listing.js'

/** The lines that open a small map. Under a budget, the smallest parts go first. It ends in an empty line. */
export function renderOrientation(
  { parts, starts, routes, routeFolders, models }: Orientation,
  options: TokenizerOptions & { budget: number },
): string {
  const byFolder = new Map<string, string[]>()
  for (const { file, name } of models) appendTo(byFolder, file.replace(/[^/]*$/, '') || './', name)
  const facts = [
    starts.length > 0 && `Starts in ${starts.join(', ')}`,
    routes > 0 &&
      `${count(routes, 'route')}, most of them in ${routeFolders.map((folder) => folder || './').join(', ')}`,
    models.length > 0 &&
      `Models: ${Array.from(byFolder, ([folder, names]) => `${names.join(', ')} (${folder})`).join('; ')}`,
  ].filter((fact) => fact !== false)
  const rows = parts.map(
    ({ folder, files, extension, inside }) =>
      `${folder} ${count(files, 'file')}, mostly ${extension}${inside.length > 0 ? `: ${inside.join(', ')}` : ''}`,
  )
  const render = (shown: string[]): string => {
    const lines = [...rows, ...facts].filter((line) => shown.includes(line))
    return lines.length > 0 ? `${lines.map(printable).join('\n')}\n\n` : ''
  }
  return fitBudget([...rows.slice(0, 3), ...facts, ...rows.slice(3)], { ...options, render }).text
}
